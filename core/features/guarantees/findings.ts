import type { Config } from '../../config/config';
import type { AgentFile } from '../../dialects/agent-file';
import { prove } from '../../guarantees/prove';
import { nameOf, sitesIn } from '../../guarantees/sites';
import type { Breach, Leg } from '../../guarantees/verdict';
import { describeBreach, nameOfGuarantee, titleFor } from '../../guarantees/wording';
import type { Agent } from '../../model/agent';
import type { Guarantee } from '../../model/guarantee';
import { stageById } from '../../model/stages';
import type { Finding } from '../../rules/rule';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import { isIntact } from '../../syntax/json-tree';
import { compareSpans, type Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';

export const BROKEN_GUARANTEE = 'broken-guarantee';

export interface BreachFinding extends Finding {
  readonly route: readonly Leg[];
}

const MAX_RELATED = 12;

/** The file's other findings with those of its guarantees, in the file's order. */
export function withBreaches(
  findings: readonly Finding[],
  { agent, tree }: AgentFile,
  guarantees: readonly Guarantee[],
  config: Config,
): Finding[] {
  const breaches =
    agent && isIntact(tree)
      ? guarantees.flatMap((each) => breachOf(agent, each, config) ?? [])
      : [];
  return [...findings, ...breaches].sort((first, second) => compareSpans(first.span, second.span));
}

/** On the edge or the tool of the agent that breaks the guarantee, if one does. */
export function breachOf(
  agent: Agent,
  guarantee: Guarantee,
  { rules, inputs }: Config,
): BreachFinding | undefined {
  const severity = rules[BROKEN_GUARANTEE] ?? 'error';
  const verdict = prove(agent, guarantee, inputs);
  if (severity === 'off' || verdict.status !== 'broken') {
    return undefined;
  }
  const { route, culprit } = verdict;
  const end = stageById(agent, route.at(-1)?.to);
  const cause = culprit
    ? causeOf(agent, culprit)
    : sitesIn(agent, end, guarantee.subject)[0]?.cause;
  const moves = route.slice(1);
  const related = moves.slice(0, MAX_RELATED).map((leg, index) => ({
    span: spanOf(agent, causeOf(agent, leg)),
    message: `Move ${index + 1} of ${moves.length} leads to ${quote(titleFor(agent, leg.to))}.`,
  }));
  const message = breachMessage(agent, guarantee, verdict);
  return { rule: BROKEN_GUARANTEE, severity, span: spanOf(agent, cause), message, related, route };
}

export function breachMessage(agent: Agent, guarantee: Guarantee, breach: Breach): string {
  return `The guarantee ${quote(nameOfGuarantee(agent, guarantee))} is broken. ${describeBreach(agent, breach)}`;
}

export function isBreach(finding: Finding): finding is BreachFinding {
  return 'route' in finding;
}

/** The edge that a leg goes by or, for a move without one, the stage that it leads to. */
function causeOf(agent: Agent, { from, exit: id, to }: Leg): JsonString | undefined {
  const exit = stageById(agent, from)?.exits.find(
    (each) => each.id === id && (each.goesBack || each.to === to),
  );
  const stage = stageById(agent, to);
  return exit?.destination ?? exit?.key ?? (stage && nameOf(stage));
}

function spanOf({ node: { span } }: Agent, cause: JsonString | undefined): Span {
  return cause ? contentSpan(cause) : { start: span.start, end: span.start + 1 };
}
