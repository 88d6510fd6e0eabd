import { expect, test } from 'vitest';
import { parseJson } from '../../../core/syntax/json-tree';
import { nearestName } from '../../../core/syntax/nearest-name';

test.each([
  ['```json\n{}\n```', 'Markdown code fence'],
  ['{ "temperature": NaN }', 'no NaN or Infinity'],
  ['{ "strict": True }', 'Write true, false or null'],
  ['{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> main\n}', 'merge conflict'],
  ['{ "model": gpt }', 'double quotes'],
])('the first problem of %j names its cause', (text, cause) => {
  expect(parseJson(text).problems[0].message).toContain(cause);
});

test.each([
  ['{ "a": "Say $0"hello" first." }', 'write a quote as \\"'],
  ['{ "a": "Say $0"{{name}}" first." }', 'write a quote as \\"'],
  ['{ "a": "Press $0"1" first." }', 'write a quote as \\"'],
  [String.raw`{ "a": "One.\n\\ Don$0\'t." }`, 'Remove the backslash'],
  [String.raw`{ "a": "In C:$0\docs" }`, 'Write it as \\\\'],
])('a slip inside the string of %s is marked where it is', (marked, wayOut) => {
  const start = marked.indexOf('$0');
  const [{ span, message }] = parseJson(marked.replace('$0', '')).problems;
  expect(span).toEqual({ start, end: start + 1 });
  expect(message).toContain(wayOut);
});

test('a name typed in full-width letters is near the usual one', () => {
  expect(nearestName('ｗｅｌｃｏｍｅ', ['booking', 'welcome'])).toBe('welcome');
});
