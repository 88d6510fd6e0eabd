import { expect, test } from 'vitest';
import { SecretMask } from '../../../core/features/output/secret-mask';

const SECRET = ['fake', '7Qe9', '&"_1'].join('');

function masked(text) {
  const mask = new SecretMask();
  mask.learn(JSON.stringify({ api_key: SECRET, url: 'db://postgres:postgres@host' }));
  return mask.apply(text);
}

test.each([
  [`It is ${SECRET}.`, 'It is ********.'],
  [JSON.stringify({ a: SECRET }), '{"a":"********"}'],
  [`/rows/${encodeURIComponent(SECRET)}/1`, '/rows/********/1'],
  [`It is ${SECRET.slice(0, 7)}… or so`, 'It is ********… or so'],
  ['<a>/f?token=ab12cd34ef</a>', '<a>/f?token=********</a>'],
])('masks %s', (text, expected) => {
  expect(masked(text)).toBe(expected);
});

test.each([
  'We use postgres.',
  'It is fake…',
  '"api_key": "********(abc)"',
  '"api_key": "******** (new)"',
])('leaves %s alone', (text) => {
  expect(masked(text)).toBe(text);
});
