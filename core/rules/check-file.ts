import { DEFAULT_CONFIG, SEVERITIES, type Config, type Severity } from '../config/config';
import { wrongRootOf, type AgentFile } from '../dialects/agent-file';
import { isIntact } from '../syntax/json-tree';
import { compareSpans } from '../syntax/span';
import { loadCounter } from '../tokens/load-counter';
import { RULES } from './all-rules';
import { FILE_RULES } from './file';
import { movedFindings, promptEditBetween } from './prompt-edit';
import type { Finding, Report, Rule } from './rule';
import { SAVE_RULES } from './save';
import { invalidShape } from './save/invalid-shape';
import { TokenGauge } from './token-gauge';

export interface CheckResult {
  readonly findings: Finding[];
  /** False if the file is to be checked again once the tokenizer is loaded. */
  readonly isComplete: boolean;
  /** What a check of the file's next version can start from. */
  readonly basis?: Basis;
}

interface Basis {
  readonly file: AgentFile;
  readonly config: Config;
  readonly byRule: ReadonlyMap<Rule, readonly Finding[]>;
}

/**
 * The findings that can be had without waiting. The `previous` check of the same document makes
 * this one faster, and never changes its result.
 */
export function checkFile(
  file: AgentFile,
  config = DEFAULT_CONFIG,
  previous?: CheckResult,
): CheckResult {
  return checkWith(RULES, file, config, previous);
}

/** Whether the platform would take the file, prompts aside. It is far quicker than all rules. */
export function checkStructure(
  file: AgentFile,
  config: Config,
  previous?: CheckResult,
): CheckResult {
  const rules = [...FILE_RULES, ...SAVE_RULES].filter((rule) => rule.ignoresPrompts);
  return { ...checkWith(rules, file, config, previous), isComplete: false };
}

/** All findings. The tokenizer is loaded only for a file that is large enough to need it. */
export async function checkFileFully(file: AgentFile, config = DEFAULT_CONFIG): Promise<Finding[]> {
  const first = checkFile(file, config);
  if (first.isComplete) {
    return first.findings;
  }
  await loadCounter();
  return checkFile(file, config, first).findings;
}

function checkWith(
  rules: readonly Rule[],
  file: AgentFile,
  config: Config,
  previous: CheckResult | undefined,
): CheckResult {
  const gauge = new TokenGauge(file);
  const isConfigSame = JSON.stringify(previous?.basis?.config) === JSON.stringify(config);
  const earlier = isConfigSame ? previous?.basis : undefined;
  const edit = earlier && promptEditBetween(earlier.file, file);

  const byRule = new Map<Rule, readonly Finding[]>();
  for (const rule of file.isServed ? rules : []) {
    // A closure made here would keep this whole scope, and so every earlier version, in memory.
    const run = runRule.bind(undefined, rule, file, config, gauge);
    const known = rule.ignoresPrompts && earlier?.byRule.get(rule);
    byRule.set(rule, edit && known ? movedFindings(known, edit, run) : run());
  }
  const findings = [...byRule.values()].flat();
  findings.sort((first, second) => compareSpans(first.span, second.span));
  return { findings, isComplete: !gauge.needsTokenizer, basis: { file, config, byRule } };
}

function runRule(rule: Rule, file: AgentFile, config: Config, gauge: TokenGauge): Finding[] {
  const { agent, tree } = file;
  // A file that cannot be read must never pass as clean, whatever the config turns off.
  const level = isIntact(tree) && !tree.refusal ? config.rules[rule.id] : undefined;
  if (level === 'off') {
    return [];
  }
  const toFindings = (usual: Severity, reports: readonly Report[]): Finding[] =>
    reports.map((report) => ({
      ...report,
      rule: rule.id,
      severity: weigh(report.severity ?? usual, usual, level),
    }));

  if ('checkFile' in rule) {
    return toFindings(rule.severity, rule.checkFile(file));
  }
  const wrongRoot = rule === invalidShape && wrongRootOf(file);
  if (wrongRoot) {
    const message = 'An agent file must hold one object. Write the agent as { … }.';
    return toFindings('error', [{ span: wrongRoot, message }]);
  }
  // One missing brace can hide half of the states, and every finding about them would be noise.
  if (!agent || !isIntact(tree)) {
    return [];
  }
  const usual = typeof rule.severity === 'string' ? rule.severity : rule.severity(agent.dialect);
  const context = { agent, text: tree.text, config, costIfOver: gauge.costIfOver };
  return usual ? toFindings(usual, rule.check(context)) : [];
}

/** A configured level replaces the rule's, but never raises a case that the rule holds milder. */
function weigh(own: Severity, usual: Severity, configured: Severity | undefined): Severity {
  const isMilderThan = (other: Severity): boolean =>
    SEVERITIES.indexOf(own) > SEVERITIES.indexOf(other);
  return !configured || (isMilderThan(usual) && isMilderThan(configured)) ? own : configured;
}
