import { DEFAULT_CONFIG, SEVERITIES, type Config, type Severity } from '../config/config';
import { wrongRootOf, type AgentFile } from '../dialects/agent-file';
import { isIntact } from '../syntax/json-tree';
import { compareSpans } from '../syntax/span';
import type { CountTokens } from '../tokens/counter';
import { counterIfLoaded, loadCounter } from '../tokens/load-counter';
import { RULES } from './all-rules';
import type { Finding, Report, Rule } from './rule';
import { invalidShape } from './save/invalid-shape';

export interface CheckResult {
  readonly findings: Finding[];
  /** False if a rule needed the tokenizer before it was loaded. */
  readonly isComplete: boolean;
}

/** The findings that can be had without waiting. */
export function checkFile(file: AgentFile, config = DEFAULT_CONFIG): CheckResult {
  let isComplete = true;
  const countNothing: CountTokens = () => {
    isComplete = false;
    return 0;
  };
  const count = counterIfLoaded() ?? countNothing;
  const findings = file.isServed ? RULES.flatMap((rule) => runRule(rule, file, config, count)) : [];
  findings.sort((first, second) => compareSpans(first.span, second.span));
  return { findings, isComplete };
}

/** All findings. The tokenizer is loaded only for a file that is large enough to need it. */
export async function checkFileFully(file: AgentFile, config = DEFAULT_CONFIG): Promise<Finding[]> {
  const { findings, isComplete } = checkFile(file, config);
  if (isComplete) {
    return findings;
  }
  await loadCounter();
  return checkFile(file, config).findings;
}

function runRule(rule: Rule, file: AgentFile, config: Config, count: CountTokens): Finding[] {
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
  return usual ? toFindings(usual, rule.check({ agent, text: tree.text, count, config })) : [];
}

/** A configured level replaces the rule's, but never raises a case that the rule holds milder. */
function weigh(own: Severity, usual: Severity, configured: Severity | undefined): Severity {
  const isMilderThan = (other: Severity): boolean =>
    SEVERITIES.indexOf(own) > SEVERITIES.indexOf(other);
  return !configured || (isMilderThan(usual) && isMilderThan(configured)) ? own : configured;
}
