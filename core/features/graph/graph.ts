/** A state machine as plain data. Ids are opaque: compare them, but never take them apart. */
export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

export interface GraphNode {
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
}

export interface GraphTool {
  readonly name: string;
  readonly endsCall: boolean;
}

export interface GraphEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  /** When the edge is taken, on one line. Empty if the file does not say. */
  readonly condition: string;
  /** The names of the values that are passed along it. */
  readonly values: readonly string[];
}

/** The nodes with these ids, and the edges between them. */
export function subgraph({ nodes, edges }: Graph, ids: ReadonlySet<string>): Graph {
  return {
    nodes: nodes.filter((node) => ids.has(node.id)),
    edges: edges.filter((edge) => ids.has(edge.from) && ids.has(edge.to)),
  };
}

/** The edges by the id of the node at one of their ends, each list in the order given. */
export function edgesBy(end: 'from' | 'to', edges: readonly GraphEdge[]): Map<string, GraphEdge[]> {
  const lists = new Map<string, GraphEdge[]>();
  for (const edge of edges) {
    const list = lists.get(edge[end]) ?? [];
    list.push(edge);
    lists.set(edge[end], list);
  }
  return lists;
}
