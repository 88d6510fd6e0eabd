import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { checkTestFile } from '../../../core/features/tests/check';
import { followInTests } from '../../../core/features/tests/rename';
import { applyEdits } from '../../../core/syntax/text-edit';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { textAt, textOf } from '../../support/marked';
import { workshop } from '../runtime/call';
import { mock } from '../scenarios/rig';

const agentFile = readAgentFile(textOf(workshop()));
const fileWith = (shared, own = {}) =>
  textOf({
    agent: 'a.agent.json',
    ...shared,
    scenarios: ['one', 'two'].map((name) => ({
      name,
      turns: [],
      expect: { ended: false },
      ...own,
    })),
  });
const findings = (text) =>
  checkTestFile(readTestFile(text), { agentFile, inputs: undefined, levels: {} }).map(
    ({ rule, span }) => `${rule} ${textAt(text, span)}`,
  );
const follow = (text, change) =>
  followInTests(readTestFile(text), { changes: [change], before: agentFile.agent, after: [] });

test.each([
  [{ tool_mocks: [mock('get_slot', 'x')] }, 'test-unused-mock get_slot'],
  [{ tool_mocks: [mock('find_slot', '{a')] }, 'test-broken-mock "{a"'],
  [{ dynamic_variables: { shpo: 'x' } }, 'test-unknown-variable shpo'],
  [{ expect: { called_in_order: ['find_slot', 'hangup'] } }, 'test-unknown-tool hangup'],
  [{ expect: { says: { matches: '(' } } }, 'invalid-test "("'],
])('%j at the top is reported once', (shared, finding) => {
  expect(findings(fileWith(shared))).toEqual([finding]);
});

test('a rename reaches the top of the file and the order of calls', () => {
  const naming = (name) =>
    fileWith({ tool_mocks: [mock(name, 'x')], expect: { called_in_order: [name, { name }] } });
  const text = naming('find_slot');
  const { edits } = follow(text, { kind: 'tool', from: 'find_slot', to: 'get_slot' });
  expect(applyEdits(text, edits)).toBe(naming('get_slot'));
});

test.each([
  ['shop', 'store'],
  ['store', 'shop'],
])('a rename is refused if %s at the top and %s in a scenario would merge', (top, own) => {
  const text = fileWith(
    { dynamic_variables: { [top]: 'a' } },
    { dynamic_variables: { [own]: 'b' } },
  );
  expect(follow(text, { kind: 'variable', from: 'shop', to: 'store' }).reason).toContain(
    'already names a variable "store"',
  );
});
