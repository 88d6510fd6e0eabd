import type { CountTokens } from '../../tokens/counter';
import type { Change } from '../diff/change';
import { markedGraph } from '../diff/changed-graph';
import { graphOf, nodeIdOf } from '../graph/agent-graph';
import { subgraph, type Graph } from '../graph/graph';
import { isDrawnWhole } from '../graph/neighbourhood';
import { notesOn } from '../graph/notes';
import type { Sides } from './items';
import { placeOfState, selectionOf } from './places';
import type { ChangePicture, FigureMark, Link } from './review';

/** Among more nodes than this, the changed ones are hard to find. */
const MOST_SHOWN_UNCHANGED = 10;

/** The graph with its changes marked. Of a large one, only the part that changed. */
export function pictureOf(
  edits: readonly Change[],
  { before, after: { agent }, mask }: Sides,
  count: CountTokens,
): { picture?: ChangePicture; links: Link[] } {
  const whole = markedGraph(before.agent, agent, edits);
  if (whole.marks.size === 0) {
    return { links: [] };
  }
  const isSmall = whole.nodes.length <= MOST_SHOWN_UNCHANGED;
  const part = isSmall ? whole : subgraph(whole, whole.touched);
  const leftOut = whole.nodes.length - part.nodes.length;
  if (!isDrawnWhole(part)) {
    return { picture: { notes: [], marks: [], leftOut }, links: [] };
  }

  const oldLabels = labelsBefore(graphOf(before.agent).graph, edits);
  const nodes = part.nodes.map((node) => {
    const oldLabel = oldLabels.get(node.id);
    return oldLabel === undefined ? node : { ...node, label: `${oldLabel} → ${node.label}` };
  });
  const marks = [...whole.marks].map(([id, mark]): { id: string; mark: FigureMark } => ({
    id,
    mark: oldLabels.has(id) ? 'renamed' : mark,
  }));
  const edges = part.edges.map((edge) => ({ ...edge, condition: mask(edge.condition) }));
  const graph = { nodes, edges };
  const current = graphOf(agent);
  const notes = notesOn(graph, current, { agent, findings: [], count });

  const placeOfNode = (id: string) => placeOfState(agent, current.stateById.get(id)?.id ?? '');
  const links = [
    ...nodes.map(({ id }) => ({ id, target: placeOfNode(id) })),
    ...graph.edges.map(({ id, from }) => {
      const exit = current.edgeById.get(id);
      const name = exit?.destination ?? exit?.key;
      return { id, target: name ? selectionOf(name) : placeOfNode(from) };
    }),
  ];
  return { picture: { graph, notes, marks, leftOut }, links };
}

/** By the id that a renamed node has now. */
function labelsBefore(old: Graph, edits: readonly Change[]): Map<string, string | undefined> {
  const labels = new Map(old.nodes.map(({ id, label }) => [id, label]));
  const renames = edits.flatMap((edit) => {
    if (edit.kind === 'state-renamed' && edit.label === undefined) {
      return [[edit.to, edit.from] as const];
    }
    const { kind, state } = edit;
    return kind === 'label-changed' && state !== undefined ? [[state, state] as const] : [];
  });
  return new Map(renames.map(([to, from]) => [nodeIdOf(to), labels.get(nodeIdOf(from))]));
}
