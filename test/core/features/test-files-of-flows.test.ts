import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { PLAIN_TEXT } from '../../../core/features/output/markup';
import { checkTestFile } from '../../../core/features/tests/check';
import { completeInTest } from '../../../core/features/tests/complete';
import { applyEdits } from '../../../core/syntax/text-edit';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { phoneMenu } from '../scenarios/flows';
import { mock } from '../scenarios/rig';

const agentFile = readAgentFile(JSON.stringify(phoneMenu()));

const fileWith = (fields) =>
  JSON.stringify({
    agent: 'a',
    scenarios: [{ name: 'one', turns: [], expect: { ended: true }, ...fields }],
  });
const check = (fields) =>
  checkTestFile(readTestFile(fileWith(fields)), { agentFile, inputs: undefined, levels: {} });

function complete(fields) {
  const marked = fileWith(fields);
  const options = { occasion: 'request', inputs: undefined, markup: PLAIN_TEXT };
  const file = readTestFile(marked.replace('$0', ''));
  const { proposals } = completeInTest(file, agentFile.agent, marked.indexOf('$0'), options);
  return proposals.map(({ label, edit }) => `${label}: ${edit.text}`);
}

test.each([
  { starting_state: 'Which plan', expect: { path: ['n2', 'n3', 'Bye'] } },
  { expect: { called: ['send_sms', 'end_call'], never_visits: ['Welcome'] } },
  { tool_mocks: [mock('n5', ''), mock('send_sms', '')], dynamic_variables: { plan: 'gold' } },
])('ids, unique names and the tools of nodes are known: %j', (fields) => {
  expect(check(fields)).toEqual([]);
});

test('a slip gets the nearest name, and its fix writes the id', () => {
  const fields = { expect: { state: 'Welcom' } };
  const [{ message, fixes }] = check(fields);
  expect(message).toBe(
    'The agent has no node "Welcom", so this could never hold. Did you mean "Welcome"?',
  );
  expect(applyEdits(fileWith(fields), fixes()[0].edits)).toBe(
    fileWith({ expect: { state: 'n1' } }),
  );
});

test('a name that two nodes have is an error, with a fix for each', () => {
  const [{ rule, fixes }] = check({ expect: { never_visits: ['Notice'] } });
  expect(rule).toBe('test-unknown-state');
  expect(fixes().map(({ title }) => title)).toEqual(['Change to "n3"', 'Change to "n4"']);
});

test('a mock for a node that runs nothing is never used', () => {
  expect(check({ tool_mocks: [mock('n2', '')] })).toMatchObject([{ rule: 'test-unused-mock' }]);
});

test('completion shows names and writes ids', () => {
  expect(complete({ expect: { state: '$0' } })).toEqual([
    ...['Welcome: n1', 'Which plan: n2', 'Notice: n3'],
    ...['Notice: n4', 'n5: n5', 'Bye: n6'],
  ]);
  expect(complete({ tool_mocks: [mock('$0', '')] })).toEqual(['send_sms: send_sms', 'n5: n5']);
});
