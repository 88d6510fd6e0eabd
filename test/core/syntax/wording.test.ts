import { expect, test } from 'vitest';
import { escapeMarkdown, formatCount, quoteList } from '../../../core/syntax/wording';

test.each([
  ['Hello. Call find_slots (now): yes!', 'Hello. Call find_slots (now): yes!'],
  ['one\r\n\n  # two', 'one \\# two'],
  [
    '![a](https://example.com) www.example.com',
    '!\\[a\\](https\\://example.com) www\\.example.com',
  ],
  ['<img> *a* _b_ `c` | $(icon)', '\\<img\\> \\*a\\* \\_b\\_ \\`c\\` \\| \\$(icon)'],
  ['- item', '\\- item'],
  ['1. step', '1\\. step'],
])('%j stays text in Markdown', (text, escaped) => {
  expect(escapeMarkdown(text)).toBe(escaped);
});

test('formats counts and lists', () => {
  expect([999, 32_768, 1_000_000].map(formatCount)).toEqual(['999', '32,768', '1,000,000']);
  expect(quoteList(['a'])).toBe('"a"');
  expect(quoteList(['a', 'b', 'c'])).toBe('"a", "b" and "c"');
  expect(quoteList(['a', 'b', 'c', 'd'], 2)).toBe('"a", "b" and 2 more');
});
