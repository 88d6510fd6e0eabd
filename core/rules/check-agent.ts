import type { Config } from '../config/config';
import type { Agent, Stage } from '../model/agent';
import { graphBasisOf, stageBasisOf } from '../symbols/bases';
import { cachedPer } from '../syntax/cached';
import { originOf } from '../syntax/moved';
import { shifted } from '../syntax/span';
import { followEdit, keep, revive, type FindingsInText, type KeptFinding } from './kept-findings';
import type { Finding, RuleContext } from './rule';
import { runGraphRules, runStageRules } from './run-rules';
import { TokenGauge } from './token-gauge';

export interface CheckResult {
  readonly findings: Finding[];
  /** False if the check stopped where it needed the tokenizer, and is to be run again with that. */
  readonly isComplete: boolean;
}

/** What was found on one basis, under one config. */
interface Memory {
  /** The findings that lie in no one stage. */
  spread?: FindingsInText;
  /** By a stage's content, with offsets that count from its start. */
  readonly byStage: WeakMap<object, readonly KeptFinding[]>;
}

/** Runs the rules whose findings an edit may have changed, and moves those of the others. */
export function checkAgent(agent: Agent, text: string, config: Config): CheckResult {
  const gauge = new TokenGauge(agent);
  const context: RuleContext = { agent, text, config, costIfOver: gauge.costIfOver };
  const ofGraph = memoryOn(graphBasisOf(agent), config);
  const ofStages = memoryOn(stageBasisOf(agent), config);

  const findings = [
    spreadFindings(ofGraph, text, () => runGraphRules(context)),
    spreadFindings(ofStages, text, () => runStageRules(context, undefined)),
    ...agent.stages.map((stage) =>
      gauge.needsTokenizer ? [] : stageFindings(ofStages, context, stage),
    ),
  ].flat();
  if (gauge.needsTokenizer) {
    memoriesOn(stageBasisOf(agent)).clear();
  }
  return { findings, isComplete: !gauge.needsTokenizer };
}

const memoriesOn = cachedPer<object, Map<string, Memory>>(() => new Map());

function memoryOn(basis: object, config: Config): Memory {
  const memories = memoriesOn(basis);
  const key = JSON.stringify(config);
  const memory = memories.get(key) ?? { byStage: new WeakMap() };
  memories.set(key, memory);
  return memory;
}

function spreadFindings(memory: Memory, text: string, check: () => Finding[]): Finding[] {
  const kept = memory.spread && followEdit(memory.spread, text);
  const findings = kept ? revive(kept, check) : check();
  memory.spread = { text, findings: kept ?? findings.map((each) => keep(each)) };
  return findings;
}

function stageFindings({ byStage }: Memory, context: RuleContext, stage: Stage): Finding[] {
  const { start } = stage.node.span;
  const content = originOf(stage.node);
  const check = () => runStageRules(context, stage);
  const kept = byStage.get(content);
  if (kept) {
    return revive(kept, check, (span) => shifted(span, start));
  }
  const findings = check();
  byStage.set(
    content,
    findings.map((each) => keep(each, (span) => shifted(span, -start))),
  );
  return findings;
}
