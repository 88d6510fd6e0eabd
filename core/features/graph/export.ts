import type { Agent } from '../../model/agent';
import type { Refusal } from '../../syntax/refusal';
import { counted } from '../../syntax/wording';
import { loadCounter } from '../../tokens/load-counter';
import { graphOf } from './agent-graph';
import type { View } from './arrange';
import { toMermaid } from './mermaid';
import { isDrawnWhole, MAX_DRAWN, neighbourhood, neighbours } from './neighbourhood';
import { notesOn } from './notes';

export const EXPORT_FORMATS = ['mermaid', 'svg', 'json'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A file's text with the whole graph, the nodes nearest to the id `around`, or what `view` shows. */
export async function exportGraph(
  agent: Agent,
  format: ExportFormat,
  around?: string,
  view: View = {},
): Promise<string | Refusal> {
  const whole = graphOf(agent);
  const near = around === undefined ? whole.graph : neighbourhood(whole.graph, around);
  const { neighboursOf } = view;
  const graph = neighboursOf === undefined ? near : neighbours(whole.graph, neighboursOf);
  if (format === 'mermaid') {
    return toMermaid(graph);
  }
  if (format === 'json') {
    return `${JSON.stringify(graph, null, 2)}\n`;
  }
  if (graph === whole.graph && !isDrawnWhole(graph)) {
    const most = `${counted(MAX_DRAWN.nodes, agent.dialect.stageNoun)} and ${counted(MAX_DRAWN.edges, 'edge')}`;
    return { reason: `An SVG picture holds at most ${most}, and this agent has more.` };
  }
  const [{ toSvg }, count] = await Promise.all([import('./svg'), loadCounter()]);
  // A picture is made to be shared, and findings are for the author.
  return toSvg(graph, notesOn(graph, whole, { agent, findings: [], count }), view);
}
