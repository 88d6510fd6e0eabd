import type { TextOptions } from './cards';
import { layOutInColumns, layOutNeighbours } from './columns';
import { layOutAsDashboard } from './dashboard-layout';
import { partsOf, sideBySide } from './frames';
import { isFlowGraph, type Graph } from './graph';
import { layOut, type Layout } from './layout';

/** How a person has asked to see a graph. */
export interface View {
  /** Whether nodes stand where the dashboard shows them. */
  readonly asDashboard?: boolean;
  /** The id of a node to show with only its neighbours. */
  readonly neighboursOf?: string;
}

/** A flow with more edges than this is too wide to be followed down the page. */
const MAX_EDGES_DOWNWARD = 40;

/** Places a graph within `MAX_DRAWN`, with each component in a frame of its own. */
export function arrange(graph: Graph, view: View, options: TextOptions): Layout {
  const centre = graph.nodes.find(({ id }) => id === view.neighboursOf);
  if (centre) {
    return layOutNeighbours(graph, centre, options);
  }
  const parts = partsOf(graph).map(({ title, graph: part }) => ({
    title,
    layout: layoutFor(part, view)(part, options),
  }));
  return sideBySide(parts, options.measure);
}

function layoutFor(graph: Graph, { asDashboard }: View): typeof layOut {
  if (asDashboard && graph.nodes.some((node) => node.position)) {
    return layOutAsDashboard;
  }
  return isFlowGraph(graph) && graph.edges.length > MAX_EDGES_DOWNWARD ? layOutInColumns : layOut;
}
