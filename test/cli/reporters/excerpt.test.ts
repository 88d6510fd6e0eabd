import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptsOf } from '../../../cli/reporters/excerpt';
import { Lines } from '../../../core/syntax/lines';

const SECRET = 'Zq9Zq8Zq7Zq6Zq5Zq4Zq3';

function excerptAt(text, start, end) {
  return excerptsOf(text)({ start, end }, new Lines(text).placeOf(start).column);
}

/** The excerpt around the «marked» part. */
function excerptOf(marked) {
  return excerptAt(marked.replace(/[«»]/g, ''), marked.indexOf('«'), marked.indexOf('»') - 1);
}

test.each([
  ['one\r\n\t\t"a":\t«"b"»,  \r\nthree', '"a": "b",', 5, 3],
  ['\uFEFF«{»}', '{}', 0, 1],
  ['予約 «名前» です', '予約 名前 です', 5, 4],
  ['👩‍👩‍👧 e\u0301 «x»', '👩‍👩‍👧 e\u0301 x', 5, 1],
  ['\u001b[2J\u202e«x»', '\\u001b[2J\\u202ex', 15, 1],
  ['"a": «{\n"b": 1\n}»', '"a": {', 5, 1],
  ['{ "a": 1«»', '{ "a": 1', 8, 1],
  ['{\n«»', '', 0, 1],
  ['«»', '', 0, 1],
])('%j', (marked, code, indent, width) => {
  expect(excerptOf(marked)).toEqual({ code, indent, width });
});

test('a long line is cut around the span', () => {
  const side = 'a'.repeat(10_000);
  expect(excerptOf(`${side}«here»${side}`)).toEqual({
    code: `…${'a'.repeat(30)}here${'a'.repeat(54)}…`,
    indent: 31,
    width: 4,
  });
  expect(excerptOf(`${side}«here»`).code).toBe(`…${'a'.repeat(84)}here`);
  expect(excerptOf(`«${side}»`)).toEqual({ code: `${'a'.repeat(88)}…`, indent: 0, width: 88 });
  expect(excerptOf(`${'語'.repeat(999)}«x»${'語'.repeat(999)}`).code).toBe(
    `…${'語'.repeat(15)}x${'語'.repeat(28)}…`,
  );
});

test('the carets follow a masked secret', () => {
  expect(excerptOf(`{"api_key":"${SECRET}","a":«1»}`)).toEqual({
    code: '{"api_key":"********","a":1}',
    indent: 26,
    width: 1,
  });
});

test.each([
  `"Authorization": "Bearer ${SECRET.repeat(20)}"`,
  `"url": "https://example.com/?token=${SECRET}"`,
  `"api_key": "${SECRET}`,
  `"api_key" "${SECRET}"`,
  `"api_key: "${SECRET}"`,
  `"api_key": ${SECRET}`,
  `api_key: '${SECRET}'`,
  `“Authorization”: “Bearer ${SECRET}”`,
  `"key": "X-Api-Key" "value": "${SECRET}"`,
])('no window shows any part of the secret in %s', (pair) => {
  const filler = `"text": "${'word '.repeat(40)}"`;
  const text = `{${filler}, ${pair}, ${filler}}`;
  const excerpt = excerptsOf(text);
  const codes = Array.from(text, (_, start) => excerpt({ start, end: start + 1 }, start + 1).code);
  expect(codes.filter((code) => /[Zq\d]/.test(code))).toEqual([]);
  expect(codes.some((code) => code.includes('********'))).toBe(true);
});

test('any excerpt is one short line without control characters', () => {
  const piece = fc.constantFrom(
    'a',
    ' ',
    '\t',
    '\r',
    '\n',
    '語',
    '😀',
    '\u0301',
    '\u001b',
    'x'.repeat(70),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60 }), fc.nat(), fc.nat(300), (pieces, at, length) => {
      const text = pieces.join('');
      const start = at % (text.length + 1);
      const { code, indent, width } = excerptAt(text, start, start + length);
      expect(code).not.toMatch(/\p{Cc}/u);
      expect(indent + width).toBeLessThanOrEqual(90);
    }),
    { numRuns: 500 },
  );
});
