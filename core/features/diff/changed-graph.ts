import type { Agent, ExitId, StageId } from '../../model/agent';
import { edgeIdFor, graphOf, nodeIdOf } from '../graph/agent-graph';
import { subgraph, type Graph, type GraphEdge } from '../graph/graph';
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
      change.kind === 'state-renamed' ? [[change.to, change.from]] : [],
    ),
  );
  const marks = new Map<string, Mark>();
  const touched = new Set<string>();

  const touch = (stage: string): string => {
    touched.add(nodeIdOf(stage));
    return nodeIdOf(stage);
  };
  const oldId = (stage: string): string => oldIds.get(stage) ?? stage;
  /** Draws an edge of the old version between the nodes that its ends are now. */
  const drawBack = (id: string, state: string, destination: string, exit?: ExitId): string => {
    const gone = oldEdges.get(edgeId(oldId(state), oldId(destination), exit));
    const to = exit !== undefined && destination === '' ? undefined : touch(destination);
    const edge: GraphEdge = { condition: '', values: [], ...gone, id, from: touch(state), to };
    edges.set(id, edges.get(id) ?? edge);
    return id;
  };
  const touchEdge = (change: Change, state: string, destination: string): string => {
    const { kind, exit } = change;
    const id = edgeId(state, destination, exit);
    // Another edge of a flow may have taken the id of one that is gone.
    const idOfGone = exit === undefined ? id : `${id} before`;
    if (kind === 'edge-redirected' && change.from !== null) {
      marks.set(drawBack(idOfGone, state, change.from, exit), 'removed');
    }
    return drawBack(kind === 'edge-removed' ? idOfGone : id, state, destination, exit);
  };

  for (const change of changes) {
    const state = change.kind === 'starting-state-changed' ? change.to : change.state;
    if (typeof state === 'string') {
      const { destination } = change;
      const id = destination === undefined ? touch(state) : touchEdge(change, state, destination);
      marks.set(id, MARKS[change.kind] ?? marks.get(id) ?? 'changed');
    }
  }
  const present = new Set([...current.nodes.map(({ id }) => id), ...touched]);
  const whole = subgraph({ nodes: [...nodes.values()], edges: [...edges.values()] }, present);
  return { ...whole, marks, touched };
}

/** A state's edge has no id but its destination. */
function edgeId(stage: string, destination: string, exit: ExitId | undefined): string {
  return edgeIdFor(stage as StageId, exit ?? (destination as ExitId));
}
