import { expect, test } from 'vitest';
import { parseMocks, withMock } from '../../../core/runtime/tools/mock-text';
import { mockFileNameFor } from '../../../core/testfiles/file-names';

const mock = (name) => ({ tool_name: name, input_match_rule: { type: 'any' }, output: 'a\n"b"' });
const [OLD, NEW] = [mock('old'), mock('new')];

test.each([
  ['clinic.agent.json', 'clinic.mocks.json'],
  ['export.JSON', 'export.mocks.json'],
  ['agent', 'agent.mocks.json'],
])('keeps the mocks of %s in %s', (agent, mocks) => {
  expect(mockFileNameFor(agent)).toBe(mocks);
});

test('starts a new file', () => {
  expect(withMock('', NEW)).toBe(`${JSON.stringify({ tool_mocks: [NEW] }, null, 2)}\n`);
});

test.each([
  ['a bare list', (mocks) => JSON.stringify(mocks, null, 4)],
  ['other keys', (mocks) => JSON.stringify({ a: [1], tool_mocks: mocks, z: 2 }, null, 2)],
  ['tabs', (mocks) => JSON.stringify({ tool_mocks: mocks }, null, '\t')],
  ['a BOM and CRLF', (mocks) => `\uFEFF${JSON.stringify(mocks, null, 2).replaceAll('\n', '\r\n')}`],
])('adds a mock in the style of a file with %s', (_name, write) => {
  const text = withMock(write([OLD]), NEW);

  expect(text).toBe(write([OLD, NEW]));
  expect(parseMocks(text)).toEqual([OLD, NEW]);
});

test('leaves a file on one line as it was, up to the new mock', () => {
  const before = JSON.stringify([{ ...OLD, note: 'mine' }]);
  const text = withMock(before, NEW);

  expect(text.startsWith(before.slice(0, -1))).toBe(true);
  expect(parseMocks(text)).toEqual([OLD, NEW]);
});

test.each([
  ['{\n"tool_mocks": [', /^Line 2: /],
  ['{"mocks": []}', /"tool_mocks"/],
  ['[{"tool_name": "a"}]', /^Mock 1 needs/],
])('says what is wrong with %j', (text, reason) => {
  expect(parseMocks(text).reason).toMatch(reason);
});

test('a 19-digit argument is written and read with each digit', () => {
  const rule = { type: 'partial_match', args: { id: 1234567890123456789n } };
  const long = { tool_name: 'find', input_match_rule: rule, output: 'Found.' };

  expect(parseMocks(withMock('', long))).toEqual([long]);
});
