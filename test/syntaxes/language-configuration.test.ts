import { expect, it } from 'vitest';
import { wordPattern } from '../../syntaxes/language-configuration.json';

it.each([
  ['"Call book_visit, then wrap-up."', ['Call', 'book_visit', 'then', 'wrap-up']],
  ['{{prénom}} - 予約', ['prénom', '予約']],
  [String.raw`one\nnext_step\t\"two\"`, ['one', 'next_step', 'two']],
])('finds the words in %s', (text, words) => {
  expect(text.match(new RegExp(wordPattern.pattern, `g${wordPattern.flags}`))).toEqual(words);
});
