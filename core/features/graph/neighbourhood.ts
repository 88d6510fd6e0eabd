import { edgesBy, isConnected, type Graph } from './graph';

/** The largest graph that is drawn whole. The time for a layout grows faster than its size. */
export const MAX_DRAWN = { nodes: 150, edges: 500 };

/** Even with an edge between every two of them, so many nodes are within `MAX_DRAWN`. */
const NEIGHBOURHOOD_SIZE = 20;

export function isDrawnWhole({ nodes, edges }: Graph): boolean {
  return nodes.length <= MAX_DRAWN.nodes && edges.length <= MAX_DRAWN.edges;
}

/** The nodes nearest to one, or to the start if there is none such, with every edge out of them. */
export function neighbourhood(graph: Graph, centreId: string | undefined): Graph {
  const near = nearestIds(graph, centreId);
  const edges = graph.edges.filter((edge) => near.has(edge.from));
  const destinations = new Set(edges.map((edge) => edge.to));
  const nodes = graph.nodes
    .filter((node) => near.has(node.id) || destinations.has(node.id))
    .map((node) => (near.has(node.id) ? node : { ...node, isOutside: true }));
  return { nodes, edges };
}

/** One node, those that an edge joins it to, and only those edges. */
export function neighbours(graph: Graph, centreId: string): Graph {
  const edges = graph.edges.filter(({ from, to }) => from === centreId || to === centreId);
  const ids = new Set([centreId, ...edges.flatMap(({ from, to }) => [from, to])]);
  return { nodes: graph.nodes.filter(({ id }) => ids.has(id)), edges };
}

function nearestIds({ nodes, edges }: Graph, centreId: string | undefined): Set<string> {
  const start = nodes.find((node) => node.isStart);
  const centre = nodes.find((node) => node.id === centreId) ?? start ?? nodes[0];
  // By its ways back, every node would be next to the start.
  const onward = edges.filter(isConnected).filter((edge) => edge.to !== start?.id);
  const outOf = edgesBy('from', onward);
  const into = edgesBy('to', onward);

  const near = new Set(centre && [centre.id]);
  for (const id of near) {
    const before = (into.get(id) ?? []).map((edge) => edge.from);
    const after = (outOf.get(id) ?? []).map((edge) => edge.to);
    // One way in comes first, so that many ways out cannot crowd it out.
    for (const neighbour of [...before.slice(0, 1), ...after, ...before]) {
      if (near.size === NEIGHBOURHOOD_SIZE) {
        return near;
      }
      near.add(neighbour);
    }
  }
  return near;
}
