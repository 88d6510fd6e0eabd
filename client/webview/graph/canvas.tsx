import { useEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../../../core/features/graph/report';
import type { Content, MenuContext } from '../../graph/protocol';
import { Notices, Toolbar } from './bars';
import { onScreen } from './camera';
import { Details } from './details';
import { Figures, standingOf } from './figures';
import { useGestures } from './gestures';
import { DIRECTIONS, figureNextTo } from './keyboard';
import type { PageProps } from './page';
import { useScene } from './scene';
import { useViewport } from './viewport';

interface CanvasProps extends PageProps {
  readonly content: Content;
  readonly picture: Picture;
}

const PAN_STEP = 80;

export function Canvas(props: CanvasProps) {
  const { content, picture, marks, preferences, post } = props;
  const scene = useScene(picture, preferences.isCompact);
  const figureOf = (id: string | undefined) => scene.figures.find((figure) => figure.id === id);
  const [focusedId, setFocusedId] = useState<string>();
  const [pointedId, setPointedId] = useState<string>();

  const start = figureOf(picture.graph.nodes.find((node) => node.isStart)?.id);
  const atCursor = figureOf(marks.cursor[0]);
  const live = figureOf(marks.route?.current);
  const subject = atCursor ?? live ?? start ?? scene.figures.find(({ kind }) => kind === 'node');
  const tabStop = figureOf(focusedId) ?? subject;
  const pointed = figureOf(pointedId);
  const description = pointed && scene.descriptions.get(pointed.id);

  const stage = useRef<HTMLDivElement>(null);
  const view = useViewport(stage, scene.layout, subject?.box, props);
  const gestures = useGestures(view.camera, view.moveTo);
  useEffect(() => view.show(atCursor?.box), [atCursor?.id]);
  useEffect(() => view.show(live?.box), [live?.id]);

  const focus = (id: string | undefined): void => {
    const elements = stage.current?.querySelectorAll<SVGElement>('.figure') ?? [];
    const element = Array.from(elements).find(({ dataset }) => dataset.id === id);
    element?.focus({ preventScroll: true });
  };
  const reveal = (id: string | undefined, takesFocus: boolean): void => {
    if (id !== undefined) {
      post({ type: 'reveal', id, takesFocus });
    }
  };
  const onFocusIn = (event: FocusEvent): void => {
    const id = figureIdOf(event);
    setFocusedId(id);
    if (event.target instanceof Element && event.target.matches('.figure:focus-visible')) {
      setPointedId(id);
      view.show(figureOf(id)?.box);
    }
  };

  const actionFor = (event: KeyboardEvent): (() => void) | undefined => {
    const from = figureOf(figureIdOf(event));
    const direction = DIRECTIONS[event.key];
    if (direction && event.shiftKey) {
      return () => view.pan({ x: -direction.x * PAN_STEP, y: -direction.y * PAN_STEP });
    }
    if (direction) {
      return () => focus((from ? figureNextTo(from, direction, scene.figures) : tabStop)?.id);
    }
    return {
      Enter: () => reveal(from?.id, true),
      ' ': () => reveal(from?.id, false),
      F2: () => from && post({ type: 'rename', id: from.id }),
      Home: () => focus(start?.id),
      Escape: () => setPointedId(undefined),
      '+': () => view.zoom(1),
      '=': () => view.zoom(1),
      '-': () => view.zoom(-1),
      '0': view.fit,
    }[event.key];
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };

  const menu: MenuContext = { webviewSection: 'canvas', uri: content.uri };
  const { x, y, scale } = view.camera;
  return (
    <main
      class="graph"
      data-vscode-context={JSON.stringify({ ...menu, preventDefaultContextMenuItems: true })}
    >
      <Toolbar {...props} zoom={view.zoom} fit={view.fit} />
      <div class="stage" ref={stage}>
        <svg
          class={content.problem ? 'is-stale' : undefined}
          role="application"
          aria-label="States and edges. The arrow keys move between them, and Enter opens one."
          tabindex={-1}
          {...gestures}
          onKeyDown={onKeyDown}
          onFocusIn={onFocusIn}
          onFocusOut={() => setPointedId(undefined)}
          onPointerOver={(event) => setPointedId(figureIdOf(event))}
          onPointerLeave={() => setPointedId(undefined)}
          onContextMenu={() => setPointedId(undefined)}
          onClick={(event) => reveal(figureIdOf(event), event.detail > 1)}
        >
          <g class="camera" transform={`translate(${x} ${y}) scale(${scale})`}>
            <Figures
              {...{ scene, content, marks }}
              graph={picture.graph}
              tabStop={tabStop?.id}
              pointedAt={pointed?.id}
            />
          </g>
        </svg>
        {description && (
          <Details
            key={pointed.id}
            description={description}
            standing={standingOf(pointed.id, marks)}
            beside={onScreen(view.camera, pointed.box)}
            screen={view.screen}
          />
        )}
      </div>
      <Notices {...props} />
    </main>
  );
}

function figureIdOf({ target }: Event): string | undefined {
  return target instanceof Element ? target.closest<SVGElement>('.figure')?.dataset.id : undefined;
}
