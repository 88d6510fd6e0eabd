import type { Agent } from '../../../model/agent';
import { toolRunBy } from '../../../model/stages';
import type { Report } from '../../../rules/rule';
import { stringAt } from '../../../syntax/json-node';
import { parseJson } from '../../../syntax/json-tree';
import { quoteList } from '../../../syntax/wording';
import { stageMockedAs, toolsByTestName } from '../../../testfiles/agent-names';
import type { WrittenMock } from '../../../testfiles/test-file';
import { exampleWithMock } from './examples';
import type { TestRule } from './test-rule';

export const testBrokenMock: TestRule = {
  id: 'test-broken-mock',
  severity: 'warning',
  reason: "A mock's output that is broken JSON sets none of its tool's response variables.",
  bad: exampleWithMock('find_slot', '{time: noon}'),
  good: exampleWithMock('find_slot', '{"time":"noon"}'),
  check({ file, agent }) {
    if (!agent || 'reason' in agent) {
      return [];
    }
    return [file.shared, ...file.scenarios]
      .flatMap(({ mocks }) => mocks)
      .flatMap((mock) => reportOn(mock, agent) ?? []);
  },
};

function reportOn({ node, toolName }: WrittenMock, agent: Agent): Report | undefined {
  const output = stringAt(node, 'output');
  const name = toolName?.value ?? '';
  const stage = stageMockedAs(agent, name);
  const tools = stage ? [toolRunBy(agent, stage)] : toolsByTestName(agent).get(name);
  const variables = tools?.flatMap((tool) => tool?.responseVariables ?? []) ?? [];
  // Plain text is a fair way to mock a failure.
  if (!output?.value.trimStart().startsWith('{') || variables.length === 0) {
    return undefined;
  }
  const [problem] = parseJson(output.value).problems;
  const names = quoteList([...new Set(variables.map(({ name }) => name.value))]);
  return (
    problem && {
      span: output.span,
      message: `This output is not valid JSON, so it cannot set ${names}. ${problem.message}`,
    }
  );
}
