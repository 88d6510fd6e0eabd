import { groupedBy } from '../../syntax/grouped';
import type { EdgeKind, NodeKind } from './kinds';

/** A state machine as plain data. Ids are opaque: compare them, but never take them apart. */
export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

export interface GraphNode extends Partial<FlowTraits> {
  readonly id: string;
  readonly label: string;
  readonly isStart: boolean;
  /** Whether calls are meant to end here. */
  readonly isEnding: boolean;
  /** Whether something leads here although the file has no such state. */
  readonly isMissing: boolean;
  /** In a part of a graph: whether it is there only as the far end of an edge. */
  readonly isOutside?: boolean;
  readonly tools: readonly GraphTool[];
  /** Only on a map of real calls. */
  readonly traffic?: NodeTraffic;
}

/** The real calls that came through a node or along an edge. */
export interface Load {
  readonly calls: number;
  /** Of all calls, from 0 to 1. */
  readonly share: number;
  /** Whether another edge has the same ends. A log does not tell which of them a call took. */
  readonly isShared?: boolean;
}

export interface NodeTraffic extends Load {
  readonly endedHere: number;
  /** Whether calls are meant to end here, or it was most often the agent that ended them. */
  readonly endsByDesign: boolean;
  /** Why they ended, the commonest reason first. */
  readonly endings: readonly NamedCount[];
  /** Where calls went from here although the file has no such move. */
  readonly unknownMoves: readonly NamedCount[];
}

export interface NamedCount {
  readonly name: string;
  readonly calls: number;
}

/** What only a node of a conversation flow has. */
export interface FlowTraits {
  readonly kind: NodeKind;
  /** Its id in the file. */
  readonly key: string | undefined;
  /** The variables that it sets. */
  readonly sets: readonly string[];
  /** For a global node, when a call jumps to it from anywhere. */
  readonly globalCondition: string | undefined;
  /** The component that it is part of. */
  readonly component: GraphComponent | undefined;
  /** Where the dashboard shows it. Each component has a canvas of its own. */
  readonly position: Point | undefined;
}

export interface GraphComponent {
  readonly id: string;
  readonly label: string;
  readonly startsHere: boolean;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface GraphTool {
  readonly name: string;
  readonly endsCall: boolean;
}

export interface GraphEdge {
  readonly id: string;
  readonly from: string;
  /** Absent for a flow's edge that is unconnected, or goes back. */
  readonly to?: string;
  /** When the edge is taken, on one line. Empty if the file does not say. */
  readonly condition: string;
  /** The names of the values that are passed along it. */
  readonly values: readonly string[];
  /** Only in a flow. */
  readonly kind?: EdgeKind;
  /** Whether it leads from a global node back to wherever the call was. */
  readonly goesBack?: boolean;
  /** Only on a map of real calls. */
  readonly traffic?: Load;
}

export interface ConnectedEdge extends GraphEdge {
  readonly to: string;
}

export function isConnected(edge: GraphEdge): edge is ConnectedEdge {
  return edge.to !== undefined;
}

export function isFlowGraph({ nodes }: Graph): boolean {
  return nodes.some((node) => node.kind);
}

/** What people call the graph's nodes. */
export function nounFor(graph: Graph): 'node' | 'state' {
  return isFlowGraph(graph) ? 'node' : 'state';
}

/** The nodes with these ids, and their edges that lead to no other node. */
export function subgraph({ nodes, edges }: Graph, ids: ReadonlySet<string>): Graph {
  return {
    nodes: nodes.filter((node) => ids.has(node.id)),
    edges: edges.filter(({ from, to = from }) => ids.has(from) && ids.has(to)),
  };
}

/** The edges by the id of the node at one of their ends, each list in the order given. */
export function edgesBy<End extends 'from' | 'to', Edge extends Record<End, string>>(
  end: End,
  edges: readonly Edge[],
): Map<string, Edge[]> {
  return groupedBy(edges, (edge) => edge[end]);
}
