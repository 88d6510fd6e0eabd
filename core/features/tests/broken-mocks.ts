import type { Agent } from '../../model/agent';
import { toolsNamed } from '../../symbols/mentions/names';
import { stringAt } from '../../syntax/json-node';
import { parseJson } from '../../syntax/json-tree';
import { quoteList } from '../../syntax/wording';
import type { TestFile, WrittenMock } from '../../testfiles/test-file';
import type { TestReport } from './unknown-names';

/** Outputs that set out to be JSON and are not, for tools that take variables from their result. */
export function brokenMocks(file: TestFile, agent: Agent): TestReport[] {
  return file.scenarios
    .flatMap(({ mocks }) => mocks)
    .flatMap((mock) => reportOn(mock, agent) ?? []);
}

function reportOn({ node, toolName }: WrittenMock, agent: Agent): TestReport | undefined {
  const output = stringAt(node, 'output');
  const variables = toolsNamed(agent, toolName?.value ?? '').flatMap(
    (tool) => tool.responseVariables,
  );
  // Plain text is a fair way to mock a failure.
  if (!output?.value.trimStart().startsWith('{') || variables.length === 0) {
    return undefined;
  }
  const [problem] = parseJson(output.value).problems;
  const names = quoteList([...new Set(variables.map(({ name }) => name.value))]);
  return (
    problem && {
      rule: 'test-broken-mock',
      span: output.span,
      message: `This output is not valid JSON, so it cannot set ${names}. ${problem.message}`,
    }
  );
}
