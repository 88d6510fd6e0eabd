import { maskSecrets } from '../../dialects/secrets';
import type { Severity } from '../../config/config';
import type { Agent } from '../../model/agent';
import type { Finding } from '../../rules/rule';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import { encloses, type Span } from '../../syntax/span';
import { costOfStage } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import type { AgentGraph } from './agent-graph';
import type { Graph } from './graph';

/** What is known of a node or an edge besides its shape. A change to it needs no new layout. */
export interface Note {
  readonly id: string;
  /** About how many tokens the model sees in a stage where it talks. */
  readonly tokens?: number;
  /** The gravest first. A state's include those of its edges. */
  readonly findings: readonly GraphFinding[];
}

export interface GraphFinding {
  readonly severity: Exclude<Severity, 'hint'>;
  readonly message: string;
}

const ORDER = ['error', 'warning', 'info'];

/** Notes for the part of an agent's graph that is shown. Hints are too slight to be drawn. */
export function notesOn(
  shown: Graph,
  { stateById, edgeById }: AgentGraph,
  { agent, findings, count }: { agent: Agent; findings: readonly Finding[]; count: CountTokens },
): Note[] {
  const findingsIn = (span: Span | undefined): GraphFinding[] =>
    (span ? within(span, findings) : [])
      .flatMap(({ severity, message }) =>
        severity === 'hint' ? [] : [{ severity, message: maskSecrets(message) }],
      )
      .sort((first, second) => ORDER.indexOf(first.severity) - ORDER.indexOf(second.severity));

  const ofNodes = shown.nodes
    .filter((node) => !node.isOutside)
    .map(({ id, isStart }): Note => {
      const stage = stateById.get(id);
      return {
        id,
        tokens: stage?.work.kind === 'talk' ? costOfStage(agent, stage, count).total : undefined,
        findings: findingsIn(stage?.node.span ?? (isStart ? agent.start?.span : undefined)),
      };
    });
  const ofEdges = shown.edges
    .map(({ id }) => ({ id, findings: findingsIn(edgeById.get(id)?.node.span) }))
    .filter((note) => note.findings.length > 0);
  return [...ofNodes, ...ofEdges];
}

/** Findings come sorted by where they start. */
function within(span: Span, findings: readonly Finding[]): Finding[] {
  const after = (offset: number): number =>
    lastIndexAtMost(findings, offset, (finding) => finding.span.start) + 1;
  return findings
    .slice(after(span.start - 1), after(span.end))
    .filter((finding) => encloses(span, finding.span));
}
