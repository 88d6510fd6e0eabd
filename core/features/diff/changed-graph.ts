import type { Agent } from '../../model/agent';
import { edgeIdOf, graphOf, nodeIdOf } from '../graph/agent-graph';
import { subgraph, type Graph } from '../graph/graph';
import type { Mark } from '../graph/mermaid';
import type { Change } from './change';

export interface ChangedGraph extends Graph {
  /** By the ids of nodes and edges. */
  readonly marks: ReadonlyMap<string, Mark>;
}

const MARKS: Partial<Record<Change['kind'], Mark>> = {
  'state-added': 'added',
  'state-removed': 'removed',
  'edge-added': 'added',
  'edge-removed': 'removed',
};

/** The states that changed or that a changed edge touches. */
export function changedGraph(
  before: Agent,
  after: Agent,
  changes: readonly Change[],
): ChangedGraph {
  const whole = markedGraph(before, after, changes);
  return { ...subgraph(whole, whole.touched), marks: whole.marks };
}

/** The whole graph, with what was removed drawn back in. `touched` holds ids of nodes. */
export function markedGraph(
  before: Agent,
  after: Agent,
  changes: readonly Change[],
): ChangedGraph & { readonly touched: ReadonlySet<string> } {
  const old = graphOf(before).graph;
  const current = graphOf(after).graph;
  const oldNodes = old.nodes.map((node) => ({ ...node, isStart: false }));
  const nodes = new Map([...oldNodes, ...current.nodes].map((node) => [node.id, node]));
  const edges = new Map(current.edges.map((edge) => [edge.id, edge]));
  const oldEdges = new Map(old.edges.map((edge) => [edge.id, edge]));
  const oldIds = new Map(
    changes.flatMap((change) =>
      change.kind === 'state-renamed' ? [[nodeIdOf(change.to), nodeIdOf(change.from)]] : [],
    ),
  );
  const marks = new Map<string, Mark>();
  const touched = new Set<string>();

  const touch = (name: string): string => {
    touched.add(nodeIdOf(name));
    return nodeIdOf(name);
  };
  const touchEdge = (from: string, to: string): string => {
    const id = edgeIdOf(from, to);
    const gone = oldEdges.get(edgeIdOf(oldIds.get(from) ?? from, oldIds.get(to) ?? to));
    edges.set(id, edges.get(id) ?? { condition: '', values: [], ...gone, id, from, to });
    return id;
  };

  for (const change of changes) {
    const state = change.kind === 'starting-state-changed' ? change.to : change.state;
    if (typeof state === 'string') {
      const id =
        change.destination === undefined
          ? touch(state)
          : touchEdge(touch(state), touch(change.destination));
      const mark = MARKS[change.kind];
      marks.set(id, mark ?? marks.get(id) ?? 'changed');
    }
  }
  const present = new Set([...current.nodes.map(({ id }) => id), ...touched]);
  const whole = subgraph({ nodes: [...nodes.values()], edges: [...edges.values()] }, present);
  return { ...whole, marks, touched };
}
