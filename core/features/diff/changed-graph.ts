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

/** The states that changed or that a changed edge touches, with what was removed drawn back in. */
export function changedGraph(
  before: Agent,
  after: Agent,
  changes: readonly Change[],
): ChangedGraph {
  const old = graphOf(before).graph;
  const current = graphOf(after).graph;
  const oldNodes = old.nodes.map((node) => ({ ...node, isStart: false }));
  const nodes = new Map([...oldNodes, ...current.nodes].map((node) => [node.id, node]));
  const edges = new Map(current.edges.map((edge) => [edge.id, edge]));
  const marks = new Map<string, Mark>();
  const shown = new Set<string>();

  const show = (name: string): string => {
    shown.add(nodeIdOf(name));
    return nodeIdOf(name);
  };
  const showEdge = (from: string, to: string): string => {
    const id = edgeIdOf(from, to);
    edges.set(id, edges.get(id) ?? { id, from, to, condition: '', values: [] });
    return id;
  };

  for (const change of changes) {
    const state = change.kind === 'starting-state-changed' ? change.to : change.state;
    if (typeof state === 'string') {
      const id =
        change.destination === undefined
          ? show(state)
          : showEdge(show(state), show(change.destination));
      marks.set(id, marks.get(id) ?? MARKS[change.kind] ?? 'changed');
    }
  }
  const part = subgraph({ nodes: [...nodes.values()], edges: [...edges.values()] }, shown);
  return { ...part, marks };
}
