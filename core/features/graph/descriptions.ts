import { counted, formatCount } from '../../syntax/wording';
import { conditionOf, looseEndOf } from './edge-words';
import type { Graph, GraphEdge, GraphNode, Load, NodeTraffic } from './graph';
import { NODE_KINDS } from './kinds';
import type { GraphFinding, Note } from './notes';
import { callsText, endedText } from './traffic';

/** All there is to say of a node or an edge, of which its figure may show only a part. */
export interface Description {
  readonly title: string;
  readonly lines: readonly string[];
  readonly findings: readonly GraphFinding[];
}

/** By the id of the node or edge. */
export function describeAll(graph: Graph, notes: readonly Note[]): Map<string, Description> {
  const noteOn = new Map(notes.map((note) => [note.id, note]));
  const labels = new Map(graph.nodes.map((node) => [node.id, node.label]));
  const entry = (id: string, title: string, lines: string[]): [string, Description] => [
    id,
    { title, lines: lines.filter(Boolean), findings: noteOn.get(id)?.findings ?? [] },
  ];
  return new Map([
    ...graph.nodes.map((node) => entry(node.id, node.label, nodeLines(node, noteOn.get(node.id)))),
    ...graph.edges.map((edge) => {
      const end = edge.to === undefined ? looseEndOf(edge) : labels.get(edge.to);
      const title = [labels.get(edge.from), end].join(' → ');
      return entry(edge.id, title, edgeLines(edge));
    }),
  ]);
}

export function asText({ title, lines, findings }: Description): string {
  const messages = findings.map(({ severity, message }) => `${severity}: ${message}`);
  return [title, ...lines, ...messages].join('\n');
}

function nodeLines(node: GraphNode, note: Note | undefined): string[] {
  return [
    node.isMissing ? `The file has no such ${node.kind ? 'node' : 'state'}.` : kindLine(node),
    node.component ? `Part of the component ${node.component.label}.` : '',
    node.globalCondition === undefined ? '' : `Reached from anywhere: ${node.globalCondition}`,
    node.isStart ? 'Calls start here.' : '',
    node.isEnding ? 'Calls can end here.' : '',
    note?.tokens === undefined ? '' : `The model sees about ${counted(note.tokens, 'token')}.`,
    node.tools.length > 0 ? `Tools: ${node.tools.map((tool) => tool.name).join(', ')}` : '',
    node.sets?.length ? `Sets: ${node.sets.join(', ')}` : '',
    ...(node.traffic ? trafficLines(node.traffic) : []),
  ];
}

function trafficLines(traffic: NodeTraffic): string[] {
  const reasons = traffic.endings.map(({ name, calls }) => `${name} (${formatCount(calls)})`);
  return [
    loadLine(traffic),
    traffic.endedHere > 0 ? `${endedText(traffic)}: ${reasons.join(', ')}` : '',
    ...traffic.unknownMoves.map(
      (move) => `${callsText(move)} went to ${move.name}, a move that the file lacks.`,
    ),
  ];
}

function loadLine(load: Load): string {
  const percent = load.share < 0.01 ? 'under 1' : Math.round(100 * load.share);
  return `${callsText(load)} came this way${load.calls > 0 ? `, ${percent}% of all` : ''}.`;
}

function kindLine({ kind, key }: GraphNode): string {
  return [kind && NODE_KINDS[kind].name, key].filter(Boolean).join(' · ');
}

function edgeLines(edge: GraphEdge): string[] {
  const { values, traffic } = edge;
  return [
    conditionOf(edge).text || 'No description.',
    values.length > 0 ? `Passes: ${values.join(', ')}` : '',
    traffic ? loadLine(traffic) : '',
    traffic?.isShared ? 'Another edge has the same ends, and logs do not tell them apart.' : '',
  ];
}
