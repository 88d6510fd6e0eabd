import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Box, Layout, Point } from '../../../core/features/graph/layout';
import type { Picture } from '../../../core/features/graph/report';
import type { Camera } from '../../graph/protocol';
import { centreOf, fitted, opening, panned, reading, zoomed } from './camera';
import { useSize } from './gestures';
import type { PageProps } from './page';

const ZOOM_STEP = 1.25;

/** What part of the layout the stage shows. Until it is moved, it keeps `subject` in view. */
export function useViewport(
  stage: RefObject<Element>,
  layout: Layout,
  subject: Box | undefined,
  { picture, preferences, prefer }: PageProps & { readonly picture: Picture },
) {
  const screen = useSize(stage);
  const automatic = useMemo(() => opening(layout, screen, subject), [layout, screen]);
  const camera = preferences.camera ?? automatic;
  const moveTo = (next: Camera): void => prefer({ camera: next });

  // Another neighbourhood is another picture, in which the old position means nothing.
  const lastLayout = useRef(layout);
  useLayoutEffect(() => {
    if (picture.isPartial && layout !== lastLayout.current) {
      prefer({ camera: undefined });
    }
    lastLayout.current = layout;
  }, [layout]);

  return {
    screen,
    camera,
    moveTo,
    pan: (by: Point) => moveTo(panned(camera, by)),
    zoom: (steps: number): void => {
      const { width, height } = screen;
      moveTo(zoomed(camera, ZOOM_STEP ** steps, centreOf({ x: 0, y: 0, width, height })));
    },
    fit: (): void => {
      // Where the automatic camera shows everything, it takes over again, and keeps doing so.
      const whole = fitted(layout, screen);
      prefer({ camera: whole.scale === automatic.scale ? undefined : whole });
    },
    show: (box: Box | undefined): void => {
      const next = box ? reading(camera, box, screen) : camera;
      if (next !== camera) {
        moveTo(next);
      }
    },
  };
}
