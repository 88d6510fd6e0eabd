import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  contentSpan,
  indexOfOffset,
  offsetOfIndex,
  readJsonString,
  spanOfPart,
} from '../../../core/syntax/json-string';
import { textAt } from '../../support/marked';

const read = (text) => readJsonString(text, { start: 0, end: text.length });

const writtenString = fc
  .array(
    fc.constantFrom(
      'a',
      'é',
      '🙂',
      ' ',
      '\\n',
      '\\"',
      '\\\\',
      '\\/',
      '\\u00e9',
      '\\ud83d\\ude42',
      'u',
    ),
  )
  .map((pieces) => `"${pieces.join('')}"`);

test('decodes as JSON.parse does, and maps every index to where it is written', () => {
  fc.assert(
    fc.property(writtenString, (text) => {
      const string = read(text);
      expect(string.value).toBe(JSON.parse(text));
      for (let index = 0; index <= string.value.length; index++) {
        const offset = offsetOfIndex(string, index);
        expect(JSON.parse(`${text.slice(0, offset)}"`)).toBe(string.value.slice(0, index));
        expect(indexOfOffset(string, offset)).toBe(index);
      }
    }),
  );
});

test('an offset inside an escape belongs to its character', () => {
  const string = read('"a\\u00e9b"');
  expect([0, 1, 2, 5, 7, 8, 9, 10].map((offset) => indexOfOffset(string, offset))).toEqual([
    0, 0, 1, 1, 1, 2, 3, 3,
  ]);
});

test('finds a part after escapes', () => {
  const text = '"one\\n\\"two\\" {{name}}"';
  expect(textAt(text, spanOfPart(read(text), { start: 12, end: 16 }))).toBe('name');
});

test.each([
  ['"open', 'open'],
  ['"', ''],
  ['"ends in \\"', 'ends in "'],
  ['"a \\q b"', 'a \\q b'],
])('keeps what it can of %s', (text, value) => {
  expect(read(text).value).toBe(value);
  expect(contentSpan(read(text)).end).toBeLessThanOrEqual(text.length);
});
