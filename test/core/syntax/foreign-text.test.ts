import { expect, test } from 'vitest';
import { parseJson } from '../../../core/syntax/json-tree';
import { nearestName } from '../../../core/syntax/nearest-name';

test.each([
  ['```json\n{}\n```', 'Markdown code fence'],
  ['{ "temperature": NaN }', 'no NaN or Infinity'],
  ['{ "strict": True }', 'Write true, false or null'],
  ['{ "model": gpt }', 'double quotes'],
])('the first problem of %j names its cause', (text, cause) => {
  expect(parseJson(text).problems[0].message).toContain(cause);
});

test('a name typed in full-width letters is near the usual one', () => {
  expect(nearestName('ｗｅｌｃｏｍｅ', ['booking', 'welcome'])).toBe('welcome');
});
