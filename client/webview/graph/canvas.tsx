import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { View } from '../../../core/features/graph/arrange';
import { isFlowGraph } from '../../../core/features/graph/graph';
import type { Picture } from '../../../core/features/graph/report';
import { search } from '../../../core/features/graph/search';
import { withTraffic } from '../../../core/features/graph/traffic';
import type { Content, MenuContext } from '../../graph/protocol';
import { Notices, Toolbar } from './bars';
import { BreachNotice, useBreach } from './breach';
import { isFar, onScreen } from './camera';
import { useControls } from './controls';
import { Details } from './details';
import { FarNames } from './far-names';
import { Figures, standingOf } from './figures';
import { useGestures } from './gestures';
import { Minimap } from './minimap';
import type { PageProps } from './props';
import { useScene } from './scene';
import { SearchBox } from './search-box';
import { TrafficNotice } from './traffic';
import { useViewport } from './viewport';

interface CanvasProps extends PageProps {
  readonly content: Content;
  readonly picture: Picture;
}

export function Canvas(props: CanvasProps) {
  const { content, picture, preferences } = props;
  const traffic = preferences.hidesTraffic ? undefined : props.marks.traffic;
  const graph = useMemo(
    () => (traffic ? withTraffic(picture.graph, traffic) : picture.graph),
    [picture, traffic],
  );
  const choice = useBreach(picture.breaches);
  const breach = choice.isDrawn ? choice.breach?.ids : undefined;
  const marks = useMemo(() => ({ ...props.marks, breach }), [props.marks, breach]);
  const view = viewOf(props);
  const scene = useScene({ graph, notes: picture.notes }, preferences.isCompact, view);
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
  // A card can be taller than the screen, so the row that the cursor is in comes first.
  const row = figureOf(marks.cursor[1]);
  const followed = row?.kind === 'exit' ? row : atCursor;
  useEffect(() => viewport.show(followed?.box), [followed?.id]);
  useEffect(() => viewport.show(live?.box), [live?.id]);

  const { surface, focus, goTo } = useControls({
    ...props,
    ...{ graph, view, scene, stage, viewport, setFocusedId, setPointedId },
    startId: start?.id,
    tabStopId: tabStop?.id,
    subjectId: subject?.id,
  });

  const menu: MenuContext = {
    webviewSection: 'canvas',
    uri: content.uri,
    isFlow: isFlowGraph(graph),
  };
  const showsNames = (menu.isFlow || traffic !== undefined) && isFar(viewport.camera);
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
          {...surface}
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
      <Notices {...props} view={view}>
        <BreachNotice {...choice} />
        <TrafficNotice {...props} />
      </Notices>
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
