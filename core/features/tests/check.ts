import type { Config } from '../../config/config';
import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import type { Finding } from '../../rules/rule';
import type { Inputs } from '../../symbols/variables/origins';
import { isIntact } from '../../syntax/json-tree';
import type { Refusal } from '../../syntax/refusal';
import { compareSpans } from '../../syntax/span';
import { allProblemsOf, type TestFile } from '../../testfiles/test-file';
import { TEST_RULES } from './rules';
import { unknownNames } from './unknown-names';

export interface TestCheckOptions {
  /** The file that `agent` leads to, or why it cannot be had. Absent if there is no telling. */
  readonly agentFile: AgentFile | Refusal | undefined;
  /** From the agent's config. */
  readonly inputs: Inputs;
  /** From the test file's config. */
  readonly levels: Config['rules'];
  /** Whether someone else reports what the test file's schema finds. */
  readonly isSchemaChecked?: boolean;
  /** Whether the agent's own findings are shown too, among which are its broken guarantees. */
  readonly isAgentChecked?: boolean;
}

export function checkTestFile(file: TestFile, options: TestCheckOptions): Finding[] {
  const isReadable = isIntact(file.tree) && !file.tree.refusal;
  const agent = isReadable && file.agent ? agentIn(options.agentFile) : undefined;
  const context = {
    file,
    problems: allProblemsOf(file).filter(
      ({ isBeyondSchema }) => isBeyondSchema || !options.isSchemaChecked,
    ),
    agent,
    inputs: options.inputs,
    isAgentChecked: options.isAgentChecked === true,
    unknownNames: agent && !('reason' in agent) ? unknownNames(file, agent, options.inputs) : [],
  };
  return TEST_RULES.flatMap((rule): Finding[] => {
    // A file that cannot be read must never pass as clean, whatever the config turns off.
    const severity = (isReadable ? options.levels[rule.id] : undefined) ?? rule.severity;
    return severity === 'off'
      ? []
      : rule.check(context).map((report) => ({ rule: rule.id, ...report, severity }));
  }).sort((first, second) => compareSpans(first.span, second.span));
}

function agentIn(agentFile: TestCheckOptions['agentFile']): Agent | Refusal | undefined {
  if (!agentFile || 'reason' in agentFile) {
    return agentFile;
  }
  // While the agent is half typed, the finding in its own file is the one that helps.
  return isHalfTyped(agentFile) ? undefined : soundAgentOf(agentFile);
}

function isHalfTyped({ tree }: AgentFile): boolean {
  return tree.root !== undefined && !tree.refusal && !isIntact(tree);
}
