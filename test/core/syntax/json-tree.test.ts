import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringAt, toValue } from '../../../core/syntax/json-node';
import { isIntact, MAX_LENGTH, parseJson } from '../../../core/syntax/json-tree';

test('reads any valid JSON as JSON.parse does', () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      const { root, problems } = parseJson(text);
      expect(problems).toEqual([]);
      expect(toValue(root)).toEqual(JSON.parse(text));
    }),
  );
});

test('a text gives the same nodes with and without a mistake after it', () => {
  const awkward = fc.constantFrom(
    String.raw`{"a\\": "\\\"", "a\\" : [ -0, 1E3, 12345678901234567890, {}, [] ]}`,
    '\uFEFF\r\n[true,"]",null]',
  );
  const indented = fc.jsonValue().map((value) => JSON.stringify(value, null, '\t'));
  fc.assert(
    fc.property(fc.oneof(fc.json(), indented, awkward), (text) => {
      const [sound, faulty] = [parseJson(text), parseJson(`${text} // A comment.`)];
      expect([sound.problems.length, faulty.problems.length]).toEqual([0, 1]);
      expect(sound.root).toStrictEqual(faulty.root);
    }),
  );
});

test('has a problem exactly where JSON.parse throws', () => {
  const piece = fc.constantFrom(...'{}[]:,"\\ \n\t1-.e/*\u00a0', '"a"', 'null', '0');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const text = pieces.join('');
      const parse = expect(() => JSON.parse(text));
      (parseJson(text).problems.length > 0 ? parse : parse.not).toThrow();
    }),
    { numRuns: 5000 },
  );
});

test('the last of a repeated key counts', () => {
  expect(stringAt(parseJson('{"a": "first", "a": "last"}').root, 'a').value).toBe('last');
});

test('__proto__ is an ordinary key', () => {
  expect(Object.keys(toValue(parseJson('{"__proto__": {"a": 1}}').root))).toEqual(['__proto__']);
});

test('a byte order mark is no problem and shifts no offset', () => {
  const tree = parseJson('\uFEFF{}');
  expect(tree.problems).toEqual([]);
  expect(tree.root.span).toEqual({ start: 1, end: 3 });
});

test.each([
  ['{"a": 1,}', true],
  ['[1,]', true],
  ['[1, // last\n]', true],
  ['{"a": 1, /* last */ }', true],
  ['{"a": "\\q"}', true],
  ['{"a": 1 "b": 2}', false],
  ['{"a": {"b": 1}', false],
  ['{"a": "open\n}', false],
  ['{"a": }', false],
])('the structure of %j is intact: %s', (text, intact) => {
  expect(isIntact(parseJson(text))).toBe(intact);
});

test('refuses what is too deep or too large', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(parseJson(nested(200)).refusal).toBeUndefined();
  expect(parseJson(nested(201)).refusal).toContain('200 levels');
  expect(parseJson(nested(100_000)).refusal).toContain('200 levels');
  expect(parseJson(' '.repeat(MAX_LENGTH + 1)).refusal).toContain('16 MB');
});

test.each([
  ['{"a": "cut o', 'The text ends inside this string.'],
  ['{"a": "two\nlines"}', 'This string is not closed on its line.'],
])('tells a text that was cut off from a raw line break: %j', (text, words) => {
  expect(parseJson(text).problems[0].message).toContain(words);
});
