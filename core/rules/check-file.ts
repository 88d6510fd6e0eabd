import type { AgentFile } from '../dialects/agent-file';
import { isIntact } from '../syntax/json-tree';
import { compareSpans } from '../syntax/span';
import type { CountTokens } from '../tokens/counter';
import { counterIfLoaded, loadCounter } from '../tokens/load-counter';
import { RULES } from './all-rules';
import type { Finding, Report, Rule, Severity } from './rule';

export interface CheckResult {
  readonly findings: Finding[];
  /** False if a rule needed the tokenizer before it was loaded. */
  readonly isComplete: boolean;
}

/** The findings that can be had without waiting. */
export function checkFile(file: AgentFile): CheckResult {
  let isComplete = true;
  const countNothing: CountTokens = () => {
    isComplete = false;
    return 0;
  };
  const count = counterIfLoaded() ?? countNothing;
  const findings = file.isServed ? RULES.flatMap((rule) => runRule(rule, file, count)) : [];
  findings.sort((first, second) => compareSpans(first.span, second.span));
  return { findings, isComplete };
}

/** All findings. The tokenizer is loaded only for a file that is large enough to need it. */
export async function checkFileFully(file: AgentFile): Promise<Finding[]> {
  const { findings, isComplete } = checkFile(file);
  if (isComplete) {
    return findings;
  }
  await loadCounter();
  return checkFile(file).findings;
}

function runRule(rule: Rule, file: AgentFile, count: CountTokens): Finding[] {
  if ('checkFile' in rule) {
    return toFindings(rule, rule.severity, rule.checkFile(file));
  }
  const { agent, tree } = file;
  // One missing brace can hide half of the states, and every finding about them would be noise.
  if (!agent || !isIntact(tree)) {
    return [];
  }
  const severity = typeof rule.severity === 'string' ? rule.severity : rule.severity(agent.dialect);
  return severity ? toFindings(rule, severity, rule.check({ agent, text: tree.text, count })) : [];
}

function toFindings(rule: Rule, severity: Severity, reports: readonly Report[]): Finding[] {
  return reports.map((report) => ({
    ...report,
    rule: rule.id,
    severity: report.severity ?? severity,
  }));
}
