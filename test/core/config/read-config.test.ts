import { expect, test } from 'vitest';
import { readConfig } from '../../../core/config/read-config';
import validate from '../../../schemas/config.schema.json?validator';
import { textAt, textOf } from '../../support/marked';

const read = (source) => readConfig(textOf(source), ['self-edge', 'unused-variable']);

function problemsIn(source) {
  return read(source).problems.map(
    ({ span, message }) => `«${textAt(textOf(source), span)}» ${message}`,
  );
}

const RIGHT = [
  {},
  { inputs: null, rules: null, billingTokens: null, ignore: null, overrides: null },
  { $schema: './config.schema.json', inputs: [], billingTokens: 3500, ignore: 'drafts' },
  { inputs: ['first name', '__proto__'], rules: { 'self-edge': 'off' }, ignore: ['a', '!a/b'] },
  { overrides: [{ files: ['a/**'], inputs: ['x'], rules: {}, billingTokens: 1 }] },
];

const WRONG = [
  [[], '«[]» The config must be an object'],
  [{ input: [] }, '«"input"» There is no setting "input". Did you mean "inputs"?'],
  [{ apiKey: 'k' }, '«"apiKey"» There is no setting "apiKey". The settings here are "inputs", '],
  [{ baseUrl: 'u' }, '«"baseUrl"» There is no setting "baseUrl".'],
  [{ inputs: 'name' }, '«"name"» "inputs" must be a list of names'],
  [{ overrides: [{ files: null }] }, '«null» "files" must be a glob'],
  [{ inputs: ['a', 1] }, '«1» "inputs" must be a list of names'],
  [{ inputs: ['{{a}}'] }, '«"{{a}}"» An input is the name of a variable, written without braces.'],
  [{ inputs: [' '] }, '«" "» An input is the name of a variable'],
  [{ billingTokens: '4000' }, '«"4000"» "billingTokens" must be a whole number above 0'],
  [{ billingTokens: 0 }, '«0» "billingTokens" must be'],
  [{ billingTokens: 1.5 }, '«1.5» "billingTokens" must be'],
  [{ rules: [] }, '«[]» "rules" must be an object'],
  [{ rules: { 'self-edge': 'warn' } }, '«"warn"» This is not a level. Did you mean "warning"?'],
  [{ rules: { 'self-edge': false } }, '«false» This is not a level. The levels are "error", '],
  [
    { rules: { self_edge: 'off' } },
    '«"self_edge"» There is no rule "self_edge". Did you mean "self-edge"?',
  ],
  [{ rules: { constructor: 'off' } }, '«"constructor"» There is no rule "constructor".'],
  [{ ignore: 1 }, '«1» "ignore" must be a glob or a list of globs'],
  [{ ignore: [''] }, '«""» This is no glob.'],
  [{ ignore: ['../old'] }, `«"../old"» A glob is relative to the config's folder`],
  [{ ignore: ['/old'] }, '«"/old"» A glob is relative'],
  [{ ignore: ['C:\\old'] }, '«"C:\\\\old"» A glob is relative'],
  [{ overrides: {} }, '«{}» "overrides" must be a list'],
  [{ overrides: ['a'] }, '«"a"» An override must be an object'],
  [{ overrides: [{}] }, '«{}» This override lacks "files"'],
  [{ overrides: [{ file: 'a' }] }, '«"file"» There is no setting "file". Did you mean "files"?'],
  [{ overrides: [{ files: 'a', ignore: 'b' }] }, '«"ignore"» There is no setting "ignore".'],
];

test.each(RIGHT)('the reader and the schema accept %j', (config) => {
  expect(problemsIn(config)).toEqual([]);
  expect(validate(config)).toBe(true);
});

test.each(WRONG)('%j gets one message, which knows if the schema sees it too', (config, start) => {
  expect(problemsIn(config)).toEqual([expect.stringContaining(start)]);
  expect(read(config).problems[0].isBeyondSchema ?? false).toBe(validate(config));
});

test.each([
  ['', '«» The config is empty. Write {} for the defaults.'],
  ['{ "inputs": [] "rules": 1 }', '«"rules"» A comma is missing before this.'],
  ['{ "inputs": [], }', '«,» JSON allows no comma after the last item. Remove it.'],
  ['// ours\n{}', '«// ours» JSON has no comments. Remove this one.'],
  ['{ "rules": {}, "rules": {} }', '«"rules"» "rules" is set again further on. Keep one of them.'],
])('the text %j gets one message', (text, expected) => {
  expect(problemsIn(text)).toEqual([expected]);
});

test('the right parts of a wrong config apply', () => {
  const rules = { 'self-edge': 'off', 'unused-variable': 'no', other: 'error' };
  expect(read({ inputs: ['a', 1], rules }).base).toEqual({
    inputs: ['a'],
    rules: { 'self-edge': 'off' },
  });
});

test('a byte order mark and CRLF change nothing', () => {
  const { base, problems } = read('\uFEFF{\r\n\t"inputs": ["a"]\r\n}');
  expect([base.inputs, problems]).toEqual([['a'], []]);
});
