import { edgesBy, isConnected, type ConnectedEdge, type Graph } from './graph';

/**
 * How an edge is shown. Lines all run down the page. The others would cross the whole picture, so
 * they are rows on their node's card: `back` closes a loop, and `jump` leads far ahead. In
 * a picture that runs from left to right every edge is a row, and a `cable` joins some to their ends.
 */
export type EdgeForm = 'line' | 'back' | 'jump' | 'cable';

/** The more ways lead into a node, the shorter its lines must be: at most this, in levels × ways. */
const MAX_REACH = 8;
/** A line between two nodes that both have more edges than this adds to a tangle. */
const MAX_FAN = 5;
/** So few lines can all be followed, however long they are. */
const FEW_LINES = 12;
/** Of more lines than this, only one into each node is drawn, so that none cross. */
const MANY_LINES = 60;

/** The form of each connected edge, by its id, in a picture that runs down the page. */
export function edgeForms(graph: Graph): Map<string, EdgeForm> {
  const { nodes } = graph;
  const edges = graph.edges.filter(isConnected);
  const outside = new Set(nodes.filter((node) => node.isOutside).map((node) => node.id));
  const start = nodes.find((node) => node.isStart)?.id;
  const forms = new Map<string, EdgeForm>(
    edges.map(({ id, to }) => [id, outside.has(to) && to !== start ? 'jump' : 'back']),
  );
  const candidates = edges.filter(({ to }) => to !== start && !outside.has(to));
  const roots = [...nodes.filter((node) => node.isStart), ...nodes].map((node) => node.id);
  const tree = firstArrivals(roots, candidates);
  const onward = withoutLoops(tree, candidates);

  const isLine =
    onward.length > MANY_LINES
      ? (edge: ConnectedEdge) => tree.has(edge)
      : canBeFollowed(onward, tree);
  for (const edge of onward) {
    forms.set(edge.id, onward.length <= FEW_LINES || isLine(edge) ? 'line' : 'jump');
  }
  return forms;
}

function canBeFollowed(
  onward: readonly ConnectedEdge[],
  tree: ReadonlySet<ConnectedEdge>,
): (edge: ConnectedEdge) => boolean {
  const into = edgesBy('to', onward);
  const outOf = edgesBy('from', onward);
  const levelOf = levelsBy(into);
  return (edge) => {
    const drop = levelOf(edge.to) - levelOf(edge.from);
    const waysIn = into.get(edge.to)?.length ?? 0;
    const waysOut = outOf.get(edge.from)?.length ?? 0;
    const isTooLong = drop > 1 && drop * waysIn > MAX_REACH;
    const isTangled = drop === 1 && Math.min(waysIn, waysOut) > MAX_FAN && !tree.has(edge);
    return !isTooLong && !isTangled;
  };
}

/** For each node, the edge by which a breadth-first walk first gets to it. */
function firstArrivals(
  roots: readonly string[],
  edges: readonly ConnectedEdge[],
): Set<ConnectedEdge> {
  const outOf = edgesBy('from', edges);
  const seen = new Set<string>();
  const arrivals = new Set<ConnectedEdge>();
  for (const root of roots) {
    const queue = seen.has(root) ? [] : [root];
    seen.add(root);
    for (const id of queue) {
      for (const edge of outOf.get(id) ?? []) {
        if (!seen.has(edge.to)) {
          seen.add(edge.to);
          queue.push(edge.to);
          arrivals.add(edge);
        }
      }
    }
  }
  return arrivals;
}

/** The tree, and each other edge that closes no loop with those before it. */
function withoutLoops(
  tree: ReadonlySet<ConnectedEdge>,
  edges: readonly ConnectedEdge[],
): ConnectedEdge[] {
  const kept = new Set(tree);
  const outOf = edgesBy('from', [...tree]);
  for (const edge of edges) {
    if (!kept.has(edge) && !leadsTo(outOf, edge.to, edge.from)) {
      kept.add(edge);
      outOf.set(edge.from, [...(outOf.get(edge.from) ?? []), edge]);
    }
  }
  return edges.filter((edge) => kept.has(edge));
}

function leadsTo(outOf: ReadonlyMap<string, ConnectedEdge[]>, from: string, to: string): boolean {
  const reached = new Set([from]);
  for (const id of reached) {
    outOf.get(id)?.forEach((edge) => reached.add(edge.to));
  }
  return reached.has(to);
}

/** The length of the longest way to a node, in a graph without loops. */
function levelsBy(into: ReadonlyMap<string, ConnectedEdge[]>): (id: string) => number {
  const levels = new Map<string, number>();
  const levelOf = (id: string): number => {
    const level =
      levels.get(id) ?? Math.max(0, ...(into.get(id) ?? []).map(({ from }) => levelOf(from) + 1));
    levels.set(id, level);
    return level;
  };
  return levelOf;
}
