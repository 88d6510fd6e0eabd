import { DEFAULT_CONFIG, type Config } from '../config/config';
import { wrongRootOf, type AgentFile } from '../dialects/agent-file';
import { isIntact } from '../syntax/json-tree';
import { compareSpans } from '../syntax/span';
import { loadCounter } from '../tokens/load-counter';
import { RULES } from './all-rules';
import { checkAgent, type CheckResult } from './check-agent';
import type { Finding } from './rule';
import { runFileRules, runRule } from './run-rules';
import { invalidShape } from './save/invalid-shape';

export type { CheckResult };

const RULE_ORDER = new Map(RULES.map(({ id }, index) => [id, index]));

/** The findings in the file's order. They are not all if a rule would have to wait for the tokenizer. */
export function checkFile(file: AgentFile, config = DEFAULT_CONFIG): CheckResult {
  const { agent, tree, isServed } = file;
  if (!isServed) {
    return { findings: [], isComplete: true };
  }
  // One missing brace can hide half of the states, and every finding about them would be noise.
  const { findings, isComplete } =
    agent && isIntact(tree)
      ? checkAgent(agent, tree.text, config)
      : { findings: wrongRootFindings(file, config), isComplete: true };
  return { findings: runFileRules(file, config).concat(findings).sort(inOrder), isComplete };
}

/** All findings. The tokenizer is loaded only for a file that is large enough to need it. */
export async function checkFileFully(file: AgentFile, config = DEFAULT_CONFIG): Promise<Finding[]> {
  const first = checkFile(file, config);
  if (first.isComplete) {
    return first.findings;
  }
  await loadCounter();
  return checkFile(file, config).findings;
}

function wrongRootFindings(file: AgentFile, config: Config): Finding[] {
  const span = wrongRootOf(file);
  const message = 'An agent file must hold one object. Write the agent as { … }.';
  return span ? runRule(invalidShape, 'error', config.rules, () => [{ span, message }]) : [];
}

function inOrder(first: Finding, second: Finding): number {
  const rankOf = ({ rule }: Finding): number => RULE_ORDER.get(rule) ?? 0;
  return compareSpans(first.span, second.span) || rankOf(first) - rankOf(second);
}
