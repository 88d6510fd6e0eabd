import { expect, test } from 'vitest';
import { toExactValue, writeJson } from '../../../core/syntax/exact-json';
import { parseJson } from '../../../core/syntax/json-tree';

const read = (text) => toExactValue(parseJson(text).root);

test.each([
  '{"id":1234567890123456789,"list":[-9007199254740993,1.5,null,"x"]}',
  '{"__proto__":9007199254740993}',
])('%s is written as it was read', (text) => {
  expect(writeJson(read(text))).toBe(text);
});

test('only an integer that a number would round is a bigint', () => {
  expect(read('[9007199254740991, 9007199254740993, 1e30]')).toEqual([
    9007199254740991,
    9007199254740993n,
    1e30,
  ]);
});
