import type { ToolMock } from '../model/tool-mock';
import { parseMocks } from '../runtime/tools/mock-text';
import { isAbsentOrNull, valueAt } from '../syntax/json-node';
import { Lines } from '../syntax/lines';
import type { Refusal } from '../syntax/refusal';
import { TEST_KEYS } from '../testfiles/keys';
import { readTestFile } from '../testfiles/read-test-file';
import type { Shared } from '../testfiles/test-file';
import { describeArguments } from './expected-calls';

/** The file in which the chat remembers an agent's mocks. */
export interface AgentMocks {
  readonly fileName: string;
  readonly text: string;
  /** A fault counts only against a scenario that needs the file. */
  readonly mocks: readonly ToolMock[] | Refusal;
}

export function mocksOf(parts: readonly Shared[]): ToolMock[] {
  return parts.flatMap(({ mocks }) => mocks).flatMap(({ mock }) => mock ?? []);
}

/** Those of a mocks file, or of a test file: the ones at its top, and then each scenario's. */
export function parseAnyMocks(text: string): ToolMock[] | Refusal {
  const { shared, scenarios, tree, problems } = readTestFile(text);
  if (
    [TEST_KEYS.scenarios, TEST_KEYS.guarantees].every((key) =>
      isAbsentOrNull(valueAt(tree.root, key)),
    )
  ) {
    return parseMocks(text);
  }
  // With live tools, a mock that was passed over would let the real call through.
  const problem = [...problems, ...scenarios.flatMap((each) => each.problems)].find(
    ({ expectsNothing }) => !expectsNothing,
  );
  return problem
    ? { reason: `Line ${new Lines(text).placeOf(problem.span.start).line}: ${problem.message}` }
    : mocksOf([shared, ...scenarios]);
}

export function usableMocks(file: AgentMocks | undefined): readonly ToolMock[] {
  return file && !('reason' in file.mocks) ? file.mocks : [];
}

/** Follows "but", and ends the sentence. */
export function whyUnanswered(
  name: string,
  mocksOfTest: readonly ToolMock[],
  file: AgentMocks | undefined,
): string {
  const mocks = [...mocksOfTest, ...usableMocks(file)].filter((mock) => mock.tool_name === name);
  const rule = mocks.find(({ output }) => output.trim() !== '')?.input_match_rule;
  let lack = `it has no mock in "tool_mocks"`;
  if (rule?.type === 'partial_match') {
    lack = `none of its mocks matches. The first is for ${describeArguments(rule.args)}`;
  } else if (mocks.length > 0) {
    lack = 'none of its mocks has an "output"';
  }
  return file && 'reason' in file.mocks
    ? `${lack}. ${file.fileName} cannot be used. ${file.mocks.reason}`
    : `${lack}.`;
}
