import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { View } from '../../../core/features/graph/arrange';
import type { Graph } from '../../../core/features/graph/graph';
import { DIRECTIONS, figureNextTo } from './keyboard';
import type { PageProps } from './props';
import type { Scene } from './scene';
import type { Viewport } from './viewport';

interface Controlled extends PageProps {
  readonly graph: Graph;
  readonly view: View;
  readonly scene: Scene;
  readonly stage: RefObject<Element>;
  readonly viewport: Viewport;
  readonly startId: string | undefined;
  readonly tabStopId: string | undefined;
  /** The node that the picture is about. */
  readonly subjectId: string | undefined;
  readonly setFocusedId: (id: string | undefined) => void;
  readonly setPointedId: (id: string | undefined) => void;
}

const PAN_STEP = 80;

/** What clicks and keys do to the figures. `surface` holds the handlers for the picture's element. */
export function useControls(controlled: Controlled) {
  const { graph, view, scene, stage, viewport, preferences, prefer, post } = controlled;
  const { startId, tabStopId, subjectId, setFocusedId, setPointedId } = controlled;
  const figureOf = (id: string | undefined) => scene.figures.find((figure) => figure.id === id);
  const pictureElement = () => stage.current?.querySelector<SVGElement>('.picture');

  const focus = (id: string | undefined): void => {
    const elements = stage.current?.querySelectorAll<SVGElement>('.figure') ?? [];
    const element = Array.from(elements).find(({ dataset }) => dataset.id === id);
    (element ?? pictureElement())?.focus({ preventScroll: true });
  };
  const reveal = (id: string | undefined, takesFocus: boolean): void => {
    if (id !== undefined) {
      post({ type: 'reveal', id, takesFocus });
    }
  };
  const goTo = (id: string | undefined): void => {
    if (id === undefined) {
      return;
    }
    const box = figureOf(id)?.box;
    prefer({ chosenId: id });
    reveal(id, false);
    focus(id);
    if (box && view.neighboursOf === undefined) {
      viewport.centreOn(box);
    }
  };
  const destinationOf = (id: string | undefined) => graph.edges.find((edge) => edge.id === id)?.to;
  // The first click of two may bring another picture under the pointer.
  const clickedId = useRef<string>();
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1) {
      reveal(clickedId.current, true);
    } else if (event.target instanceof Element && event.target.closest('.follow')) {
      clickedId.current = destinationOf(figureIdOf(event));
      goTo(clickedId.current);
    } else {
      clickedId.current = figureIdOf(event);
      if (figureOf(clickedId.current)?.kind === 'node') {
        prefer({ chosenId: clickedId.current });
      }
      reveal(clickedId.current, false);
    }
  };
  const onFocusIn = (event: FocusEvent): void => {
    const id = figureIdOf(event);
    setFocusedId(id);
    if (event.target instanceof Element && event.target.matches('.figure:focus-visible')) {
      setPointedId(id);
      viewport.show(figureOf(id)?.box);
    }
  };

  const actionFor = (event: KeyboardEvent): (() => void) | undefined => {
    const from = figureOf(figureIdOf(event));
    const direction = DIRECTIONS[event.key];
    if (direction && event.shiftKey) {
      return () => viewport.pan({ x: -direction.x * PAN_STEP, y: -direction.y * PAN_STEP });
    }
    if (direction) {
      const next = from ? (figureNextTo(from, direction, scene.figures) ?? from).id : tabStopId;
      return () => focus(next);
    }
    return {
      Enter: () => reveal(from?.id, true),
      ' ': () => reveal(from?.id, false),
      F2: () => from && post({ type: 'rename', id: from.id }),
      f: () => goTo(destinationOf(from?.id)),
      n: () =>
        prefer({
          showsNeighbours: !preferences.showsNeighbours,
          chosenId: from?.kind === 'node' ? from.id : preferences.chosenId,
        }),
      Home: () => focus(startId),
      Escape: () => setPointedId(undefined),
      '+': () => viewport.zoom(1),
      '=': () => viewport.zoom(1),
      '-': () => viewport.zoom(-1),
      '0': viewport.fit,
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };

  // Other neighbours are other elements, and the keys must go on working among them.
  useEffect(() => {
    const { activeElement, body } = document;
    const isAdrift = activeElement === body || activeElement === pictureElement();
    if (document.hasFocus() && isAdrift) {
      focus(subjectId);
    }
  }, [view.neighboursOf]);

  const stopPointing = (): void => setPointedId(undefined);
  const surface = {
    onClick,
    onKeyDown,
    onFocusIn,
    onFocusOut: stopPointing,
    onPointerOver: (event: PointerEvent) => setPointedId(figureIdOf(event)),
    onPointerLeave: stopPointing,
    onContextMenu: stopPointing,
  };
  return { surface, focus, goTo };
}

function figureIdOf({ target }: Event): string | undefined {
  return target instanceof Element ? target.closest<SVGElement>('.figure')?.dataset.id : undefined;
}
