import type { Config } from '../config/config';
import type { Agent, Stage } from '../model/agent';
import { namelessBasisOf, stageBasisOf } from '../symbols/bases';
import { originOf } from '../syntax/moved';
import { shifted } from '../syntax/span';
import { moveAlongEdit, revive, withoutFixes, type Found, type Move } from './kept-findings';
import { afterRenaming, isSpelledIn, renamingBetween, type Renaming } from './renaming';
import type { AgentRule, Finding, RuleContext } from './rule';
import { GRAPH_RULES, runAgentRule, STAGE_RULES } from './run-rules';
import { TokenGauge } from './token-gauge';

export interface CheckResult {
  readonly findings: Finding[];
  /** False if the check stopped where it needed the tokenizer, and is to be run again with that. */
  readonly isComplete: boolean;
}

/** The last check of a document. A part is absent if it had to wait for the tokenizer. */
interface Memory {
  readonly agent: Agent;
  readonly text: string;
  readonly config: string;
  readonly graph: readonly Found[];
  readonly general: readonly Found[] | undefined;
  readonly stages: readonly (readonly Found[] | undefined)[];
}

/** What was found in a part for which no other rule can have begun to find something. */
interface Kept {
  readonly found: readonly Found[];
  readonly move: Move;
  readonly renaming: Renaming;
}

/** By lineage. */
const memories = new WeakMap<object, Memory>();

/** Runs the rules whose findings an edit may have changed, and moves those of the others. */
export function checkAgent(agent: Agent, text: string, config: Config): CheckResult {
  const gauge = new TokenGauge(agent);
  const context: RuleContext = { agent, text, config, costIfOver: gauge.costIfOver };
  const kept = recall(context);
  const checkUnlessWaiting = (stage: Stage | undefined, known: Kept | undefined) => {
    const found = gauge.needsTokenizer ? undefined : checkPart(context, STAGE_RULES, stage, known);
    return gauge.needsTokenizer ? undefined : found;
  };

  const graph = checkPart(context, GRAPH_RULES, undefined, kept?.graph);
  const general = checkUnlessWaiting(undefined, kept?.general);
  const stages = agent.stages.map((stage, index) => checkUnlessWaiting(stage, kept?.stages[index]));

  memories.set(agent.lineage, {
    agent,
    text,
    config: JSON.stringify(config),
    graph: withoutFixes(graph),
    general: general && withoutFixes(general),
    stages: stages.map((found) => found && withoutFixes(found)),
  });
  const findings = [graph, general, ...stages].flat().flatMap((found) => found?.findings ?? []);
  return { findings, isComplete: !gauge.needsTokenizer };
}

function checkPart(
  context: RuleContext,
  rules: readonly AgentRule[],
  stage: Stage | undefined,
  kept: Kept | undefined,
): Found[] {
  const run = (rule: AgentRule) => runAgentRule(rule, context, stage);
  if (!kept) {
    return rules
      .map((rule) => ({ rule, findings: run(rule) }))
      .filter(({ findings }) => findings.length > 0);
  }
  return kept.found.map((found) => {
    const { rule } = found;
    const reworded = afterRenaming(found, context.agent, kept.renaming);
    const findings = reworded && revive(reworded, kept.move, () => run(rule));
    return { rule, findings: findings ?? run(rule) };
  });
}

/** For each part of the agent, what the last check can still tell of it. */
function recall({ agent, text, config }: RuleContext) {
  const memory = memories.get(agent.lineage);
  if (memory?.config !== JSON.stringify(config)) {
    return undefined;
  }
  const isSameGraph = namelessBasisOf(memory.agent) === namelessBasisOf(agent);
  const isSameBasis = stageBasisOf(memory.agent) === stageBasisOf(agent);
  const renaming = (isSameGraph || isSameBasis) && renamingBetween(memory.agent, agent);
  if (!renaming) {
    return undefined;
  }
  const alongEdit = moveAlongEdit(memory.text, text);
  const keep = (found: Memory['general'], stage: Stage | undefined, move: Move) =>
    found && isSameBasis && !isSpelledIn(agent, stage, renaming)
      ? { found, move, renaming }
      : undefined;
  return {
    graph:
      isSameGraph && renaming.keepsRoutes
        ? { found: memory.graph, move: alongEdit, renaming }
        : undefined,
    general: renaming.keepsRoutes ? keep(memory.general, undefined, alongEdit) : undefined,
    stages: agent.stages.map((stage, index) => {
      const move = moveBetween(memory.agent.stages[index], stage);
      return move && keep(memory.stages[index], stage, move);
    }),
  };
}

/** Nothing if the stage's text has changed. */
function moveBetween(before: Stage | undefined, { node }: Stage): Move | undefined {
  if (!before || originOf(before.node) !== originOf(node)) {
    return undefined;
  }
  const shift = node.span.start - before.node.span.start;
  return (span) => shifted(span, shift);
}
