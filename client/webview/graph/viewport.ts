import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Point } from '../../../core/features/graph/graph';
import type { Box, Layout } from '../../../core/features/graph/layout';
import type { Camera } from '../../graph/protocol';
import { centredOn, centreOf, fitted, opening, panned, reading, zoomed } from './camera';
import { useSize } from './gestures';
import type { PageProps } from './props';

const ZOOM_STEP = 1.25;

export type Viewport = ReturnType<typeof useViewport>;

/** What part of the layout the stage shows. Until it is moved, it keeps `subject` in view. */
export function useViewport(
  stage: RefObject<Element>,
  layout: Layout,
  subject: Box | undefined,
  /** Changes when the layout becomes another picture, in which the old position means nothing. */
  pictureKey: string,
  { preferences, prefer }: PageProps,
) {
  const screen = useSize(stage);
  const automatic = useMemo(() => opening(layout, screen, subject), [layout, screen]);
  const camera = preferences.camera ?? automatic;
  const moveTo = (next: Camera): void => prefer({ camera: next });

  const lastKey = useRef(pictureKey);
  useLayoutEffect(() => {
    if (pictureKey !== lastKey.current) {
      prefer({ camera: undefined });
    }
    lastKey.current = pictureKey;
  }, [pictureKey]);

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
    centreOn: (box: Box) => moveTo(centredOn(box, camera, screen)),
    show: (box: Box | undefined): void => {
      const next = box ? reading(camera, box, screen) : camera;
      if (next !== camera) {
        moveTo(next);
      }
    },
  };
}
