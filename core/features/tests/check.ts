import type { Config } from '../../config/config';
import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import type { Finding } from '../../rules/rule';
import type { Inputs } from '../../symbols/variables/origins';
import { isIntact } from '../../syntax/json-tree';
import type { Refusal } from '../../syntax/refusal';
import { compareSpans } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import type { TestFile, TestProblem } from '../../testfiles/test-file';
import { brokenMocks } from './broken-mocks';
import { TEST_RULES } from './rules';
import { unknownNames, type TestReport } from './unknown-names';

export interface TestCheckOptions {
  /** The file that `agent` leads to, or why it cannot be had. Absent if there is no telling. */
  readonly agentFile: AgentFile | Refusal | undefined;
  /** From the agent's config. */
  readonly inputs: Inputs;
  /** From the test file's config. */
  readonly levels: Config['rules'];
  /** Whether someone else reports what the test file's schema finds. */
  readonly isSchemaChecked?: boolean;
}

export function checkTestFile(file: TestFile, options: TestCheckOptions): Finding[] {
  const problems = [...file.problems, ...file.scenarios.flatMap((scenario) => scenario.problems)];
  const isReadable = isIntact(file.tree) && !file.tree.refusal;
  return [
    ...problems.filter((each) => each.isBeyondSchema || !options.isSchemaChecked).map(toReport),
    ...(isReadable ? checkAgainstAgent(file, options) : []),
  ]
    .flatMap((report) => {
      // A file that cannot be read must never pass as clean, whatever the config turns off.
      const level = isReadable ? options.levels[report.rule] : undefined;
      const severity = level ?? TEST_RULES[report.rule].severity;
      return severity === 'off' ? [] : { ...report, severity };
    })
    .sort((first, second) => compareSpans(first.span, second.span));
}

function toReport({ span, message, expectsNothing }: TestProblem): TestReport {
  return { rule: expectsNothing ? 'test-expects-nothing' : 'invalid-test', span, message };
}

function checkAgainstAgent(file: TestFile, { agentFile, inputs }: TestCheckOptions): TestReport[] {
  if (!file.agent || !agentFile) {
    return [];
  }
  // While the agent is half typed, the finding in its own file is the one that helps.
  if ('tree' in agentFile && isHalfTyped(agentFile)) {
    return [];
  }
  const agent = 'reason' in agentFile ? agentFile : soundAgentOf(agentFile);
  if ('reason' in agent) {
    const message = `There is no agent to test at ${quote(file.agent.value)}. ${agent.reason}`;
    return [{ rule: 'test-missing-agent', span: file.agent.span, message }];
  }
  return [...unknownNames(file, agent, inputs), ...brokenMocks(file, agent)];
}

function isHalfTyped({ tree }: AgentFile): boolean {
  return tree.root !== undefined && !tree.refusal && !isIntact(tree);
}
