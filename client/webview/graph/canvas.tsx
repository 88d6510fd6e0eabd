import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { View } from '../../../core/features/graph/arrange';
import { isFlowGraph } from '../../../core/features/graph/graph';
import type { Picture } from '../../../core/features/graph/report';
import { search } from '../../../core/features/graph/search';
import type { Content, MenuContext } from '../../graph/protocol';
import { Notices, Toolbar } from './bars';
import { isFar, onScreen } from './camera';
import { Details } from './details';
import { Figures, standingOf } from './figures';
import { useGestures } from './gestures';
import { DIRECTIONS, figureNextTo } from './keyboard';
import { Minimap } from './minimap';
import { FarNames } from './far-names';
import type { PageProps } from './props';
import { useScene } from './scene';
import { SearchBox } from './search-box';
import { useViewport } from './viewport';

interface CanvasProps extends PageProps {
  readonly content: Content;
  readonly picture: Picture;
}

const PAN_STEP = 80;

export function Canvas(props: CanvasProps) {
  const { content, picture, marks, preferences, prefer, post } = props;
  const { graph } = picture;
  const view = viewOf(props);
  const scene = useScene(picture, preferences.isCompact, view);
  const figureOf = (id: string | undefined) => scene.figures.find((figure) => figure.id === id);
  const [focusedId, setFocusedId] = useState<string>();
  const [pointedId, setPointedId] = useState<string>();
  const [query, setQuery] = useState('');
  const matches = useMemo(
    () => search({ ...graph, nodes: [...graph.nodes, ...picture.leftOut] }, query),
    [picture, query],
  );

  const start = figureOf(graph.nodes.find((node) => node.isStart)?.id);
  const atCursor = figureOf(marks.cursor[0]);
  const live = figureOf(marks.route?.current);
  const chosen = figureOf(view.neighboursOf ?? preferences.chosenId);
  const subject =
    chosen ?? atCursor ?? live ?? start ?? scene.figures.find(({ kind }) => kind === 'node');
  const tabStop = figureOf(focusedId) ?? subject;
  const pointed = figureOf(pointedId);
  const description = pointed && scene.descriptions.get(pointed.id);

  const stage = useRef<HTMLDivElement>(null);
  const part = picture.isPartial ? graph.nodes.map(({ id }) => id) : [];
  const pictureKey = JSON.stringify([view, part]);
  const viewport = useViewport(stage, scene.layout, subject?.box, pictureKey, props);
  const gestures = useGestures(viewport.camera, viewport.moveTo);
  useEffect(() => viewport.show(atCursor?.box), [atCursor?.id]);
  useEffect(() => viewport.show(live?.box), [live?.id]);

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
  const goTo = (id: string | undefined): void => {
    const box = figureOf(id)?.box;
    prefer({ chosenId: id ?? preferences.chosenId });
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
      return () => focus((from ? figureNextTo(from, direction, scene.figures) : tabStop)?.id);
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
      Home: () => focus(start?.id),
      Escape: () => setPointedId(undefined),
      '+': () => viewport.zoom(1),
      '=': () => viewport.zoom(1),
      '-': () => viewport.zoom(-1),
      '0': viewport.fit,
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

  const menu: MenuContext = {
    webviewSection: 'canvas',
    uri: content.uri,
    isFlow: isFlowGraph(graph),
  };
  const showsNames = menu.isFlow && isFar(viewport.camera);
  const { x, y, scale } = viewport.camera;
  return (
    <main
      class="graph"
      data-vscode-context={JSON.stringify({ ...menu, preventDefaultContextMenuItems: true })}
    >
      <Toolbar {...props} view={view} zoom={viewport.zoom} fit={viewport.fit}>
        <SearchBox {...{ query, setQuery, matches }} pick={goTo} leave={() => focus(tabStop?.id)} />
      </Toolbar>
      <div class="stage" ref={stage}>
        <svg
          class={content.problem ? 'picture is-stale' : 'picture'}
          role="application"
          aria-label={`${menu.isFlow ? 'Nodes' : 'States'} and edges. The arrow keys move between them, and Enter opens one.`}
          tabindex={-1}
          {...gestures}
          onKeyDown={onKeyDown}
          onFocusIn={onFocusIn}
          onFocusOut={() => setPointedId(undefined)}
          onPointerOver={(event) => setPointedId(figureIdOf(event))}
          onPointerLeave={() => setPointedId(undefined)}
          onContextMenu={() => setPointedId(undefined)}
          onClick={onClick}
        >
          <g
            class={showsNames ? 'camera is-far' : 'camera'}
            transform={`translate(${x} ${y}) scale(${scale})`}
          >
            <Figures
              {...{ scene, graph, content, marks, matches }}
              tabStop={tabStop?.id}
              pointedAt={pointed?.id}
            />
            {showsNames && <FarNames layout={scene.layout} notes={picture.notes} />}
          </g>
        </svg>
        <Minimap layout={scene.layout} chosenId={subject?.id} {...{ matches, viewport }} />
        {description && (
          <Details
            key={pointed.id}
            description={description}
            standing={standingOf(pointed.id, marks)}
            beside={onScreen(viewport.camera, pointed.box)}
            screen={viewport.screen}
          />
        )}
      </div>
      <Notices {...props} view={view} />
    </main>
  );
}

function viewOf({ picture: { graph }, preferences }: CanvasProps): View {
  const { nodes } = graph;
  const centre =
    nodes.find(({ id }) => id === preferences.chosenId) ??
    nodes.find((node) => node.isStart) ??
    nodes[0];
  return {
    asDashboard: preferences.asDashboard === true && nodes.some((node) => node.position),
    neighboursOf: preferences.showsNeighbours ? centre?.id : undefined,
  };
}

function figureIdOf({ target }: Event): string | undefined {
  return target instanceof Element ? target.closest<SVGElement>('.figure')?.dataset.id : undefined;
}
