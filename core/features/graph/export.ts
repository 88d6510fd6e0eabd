import type { Agent } from '../../model/agent';
import type { Refusal } from '../../syntax/refusal';
import { counted } from '../../syntax/wording';
import { loadCounter } from '../../tokens/load-counter';
import { graphOf } from './agent-graph';
import { toMermaid } from './mermaid';
import { isDrawnWhole, MAX_DRAWN, neighbourhood } from './neighbourhood';
import { notesOn } from './notes';

export const EXPORT_FORMATS = ['mermaid', 'svg', 'json'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The whole graph as a file's text, or the neighbourhood of the node with the id `around`. */
export async function exportGraph(
  agent: Agent,
  format: ExportFormat,
  around?: string,
): Promise<string | Refusal> {
  const whole = graphOf(agent);
  const graph = around === undefined ? whole.graph : neighbourhood(whole.graph, around);
  if (format === 'mermaid') {
    return toMermaid(graph);
  }
  if (format === 'json') {
    return `${JSON.stringify(graph, null, 2)}\n`;
  }
  if (around === undefined && !isDrawnWhole(graph)) {
    const most = `${counted(MAX_DRAWN.nodes, 'state')} and ${counted(MAX_DRAWN.edges, 'edge')}`;
    return { reason: `An SVG picture holds at most ${most}, and this agent has more.` };
  }
  const [{ toSvg }, count] = await Promise.all([import('./svg'), loadCounter()]);
  // A picture is made to be shared, and findings are for the author.
  return toSvg(graph, notesOn(graph, whole, { agent, findings: [], count }));
}
