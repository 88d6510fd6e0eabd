import { SEVERITIES, type Config, type Severity } from '../config/config';
import type { AgentFile } from '../dialects/agent-file';
import type { Stage } from '../model/agent';
import { isIntact } from '../syntax/json-tree';
import { RULES } from './all-rules';
import type { AgentRule, Finding, Report, Rule, RuleContext } from './rule';

const FILE_RULES = RULES.filter((rule) => 'checkFile' in rule);
export const STAGE_RULES = RULES.filter((rule) => 'checkStage' in rule);
export const GRAPH_RULES = RULES.filter((rule) => 'checkGraph' in rule);

export function runFileRules(file: AgentFile, config: Config): Finding[] {
  // A file that cannot be read must never pass as clean, whatever the config turns off.
  const levels = isIntact(file.tree) && !file.tree.refusal ? config.rules : {};
  return FILE_RULES.flatMap((rule) =>
    runRule(rule, rule.severity, levels, () => rule.checkFile(file)),
  );
}

export function runAgentRule(
  rule: AgentRule,
  context: RuleContext,
  stage: Stage | undefined,
): Finding[] {
  const { dialect } = context.agent;
  if (rule.only && rule.only !== dialect.kind) {
    return [];
  }
  const usual = typeof rule.severity === 'string' ? rule.severity : rule.severity(dialect);
  return runRule(rule, usual, context.config.rules, () =>
    'checkStage' in rule ? rule.checkStage(context, stage) : rule.checkGraph(context),
  );
}

export function runRule(
  { id }: Rule,
  usual: Severity | undefined,
  levels: Config['rules'],
  check: () => readonly Report[],
): Finding[] {
  const level = levels[id];
  if (!usual || level === 'off') {
    return [];
  }
  return check().map((report) => ({
    ...report,
    rule: id,
    severity: weigh(report.severity ?? usual, usual, level),
  }));
}

/** A configured level replaces the rule's, but never raises a case that the rule holds milder. */
function weigh(own: Severity, usual: Severity, configured: Severity | undefined): Severity {
  const isMilderThan = (other: Severity): boolean =>
    SEVERITIES.indexOf(own) > SEVERITIES.indexOf(other);
  return !configured || (isMilderThan(usual) && isMilderThan(configured)) ? own : configured;
}
