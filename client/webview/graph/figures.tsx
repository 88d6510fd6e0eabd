import { useMemo } from 'preact/hooks';
import { nodeIdOf } from '../../../core/features/graph/agent-graph';
import { asText } from '../../../core/features/graph/descriptions';
import type { Figure } from '../../../core/features/graph/draw';
import { isConnected, type Graph, type GraphEdge } from '../../../core/features/graph/graph';
import type { Match } from '../../../core/features/graph/search';
import { isUntravelled } from '../../../core/features/graph/traffic';
import type { Content, Marks, MenuContext } from '../../graph/protocol';
import { Backdrop, elementsOf } from './layers';
import type { Scene } from './scene';

interface FiguresProps {
  readonly scene: Scene;
  readonly graph: Graph;
  readonly content: Content;
  readonly marks: Marks;
  readonly matches: readonly Match[];
  /** The one figure that Tab stops at. */
  readonly tabStop: string | undefined;
  readonly pointedAt: string | undefined;
}

/** Events are handled above, by the `data-id` of the figure that they come from. */
export function Figures(props: FiguresProps) {
  const { scene, graph, content, marks, matches, tabStop, pointedAt } = props;
  const drawn = useMemo(() => scene.figures.map(({ shapes }) => elementsOf(shapes)), [scene]);
  // Panning and zooming change none of this, and Preact skips what it has seen before.
  return useMemo(() => {
    const classesOf = classifier(props);
    const connected = new Set(graph.edges.filter(isConnected).map(({ id }) => id));
    const isTraced = ({ id, from, to }: GraphEdge): boolean =>
      [id, from, to].includes(pointedAt ?? '') ||
      [marks.route?.taken, marks.breach].some((ids) => ids?.includes(id));
    const visited = new Set(marks.traffic?.stages.map(({ id }) => nodeIdOf(id)));
    const editable = new Set(content.editable);
    return (
      <>
        <Backdrop scene={scene} isTraced={isTraced} classesOf={(id) => classesOf(id).join(' ')} />
        {scene.figures.map((figure, index) => {
          const { id } = figure;
          const description = scene.descriptions.get(id);
          const isLive = id === marks.route?.current;
          const menu: Partial<MenuContext> = {
            webviewSection: figure.kind === 'node' ? 'state' : 'edge',
            id,
            hasCalls: visited.has(id),
          };
          return (
            <g
              key={id}
              class={['figure', figure.kind, ...classesOf(id)].join(' ')}
              role="button"
              tabindex={id === tabStop ? 0 : -1}
              aria-label={[description && asText(description), ...standingOf(id, marks)].join('\n')}
              aria-current={marks.cursor.includes(id)}
              data-id={id}
              data-vscode-context={editable.has(id) ? JSON.stringify(menu) : undefined}
            >
              {figure.kind === 'node' && <Halo figure={figure} />}
              {drawn[index]}
              {figure.kind === 'exit' && connected.has(id) && <FollowButton figure={figure} />}
              {isLive && <LiveTag figure={figure} />}
            </g>
          );
        })}
      </>
    );
  }, [drawn, content, marks, matches, tabStop, pointedAt]);
}

/** What the overlays say of a figure, in words. */
export function standingOf(id: string, { route, covered, breach }: Marks): string[] {
  return [
    ...(breach?.includes(id) ? ['A route that breaks a guarantee comes this way.'] : []),
    ...(route?.current === id ? ['The chat is here.'] : []),
    ...(route?.current !== id && route?.taken.includes(id) ? ['The chat came this way.'] : []),
    ...(covered ? [covered.includes(id) ? 'A test gets here.' : 'No test gets here.'] : []),
  ];
}

function classifier({ graph, marks, matches, pointedAt }: FiguresProps) {
  const { cursor, route, covered } = marks;
  const related = graph.edges.flatMap(({ id, from, to }) => {
    if (id === pointedAt) {
      return [id, to];
    }
    return pointedAt !== undefined && [from, to].includes(pointedAt) ? [id, from, to] : [];
  });
  const idsByClass = Object.entries({
    'is-at-cursor': new Set(cursor),
    'is-related': new Set(related),
    'is-taken': new Set(route?.taken),
    'is-breach': new Set(marks.breach),
    'is-live': new Set([route?.current]),
    'is-covered': new Set(covered),
    'is-untravelled': new Set(
      [...graph.nodes, ...graph.edges].filter(isUntravelled).map(({ id }) => id),
    ),
    'is-match': new Set(matches.map(({ node }) => node.id)),
  });
  return (id: string): string[] => {
    const names = idsByClass.filter(([, ids]) => ids.has(id)).map(([name]) => name);
    const isUncovered = covered && !names.includes('is-covered');
    return isUncovered ? [...names, 'is-uncovered'] : names;
  };
}

function Halo({ figure: { box } }: { figure: Figure }) {
  const { x, y, width, height } = box;
  return <rect class="halo" x={x - 4} y={y - 4} width={width + 8} height={height + 8} rx={11} />;
}

function FollowButton({ figure: { box } }: { figure: Figure }) {
  return (
    <g class="follow" transform={`translate(${box.x + box.width - 25} ${box.y + 3})`}>
      <title>Follow (F)</title>
      <rect width={21} height={18} rx={4} />
      <path d="M6 9H15M11.5 5.5L15 9L11.5 12.5" />
    </g>
  );
}

function LiveTag({ figure: { box } }: { figure: Figure }) {
  return (
    <g class="live-tag" transform={`translate(${box.x - 6} ${box.y - 11})`}>
      <rect width={38} height={16} rx={8} />
      <text x={19} y={11.5}>
        chat
      </text>
    </g>
  );
}
