import { expect, test } from 'vitest';
import { diffsAsMarkdown } from '../../../../core/features/diff/markdown';

const added = (state, prompt) => ({ kind: 'state-added', state, prompt });
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const countOf = (text, part) => text.split(part).length - 1;
const FINDING = { kind: 'finding-added', rule: 'a-rule', severity: 'error', message: 'Broken.' };

test('a comment that fits leaves nothing out', () => {
  const markdown = diffsAsMarkdown([{ title: 'a', changes: [added('s', 'x'.repeat(60_000))] }]);
  expect(markdown).toContain('x'.repeat(60_000));
  expect(markdown).not.toContain('Left out');
});

test.each(['word ', '<&>', '\u0007'])('long texts of %j go first, and are counted', (text) => {
  const changes = many(40, (index) => added(`s${index}`, text.repeat(2000)));
  const markdown = diffsAsMarkdown([
    { title: 'a', changes },
    { title: 'b', changes: [added('small', 'Short.'), FINDING] },
  ]);
  expect(markdown.length).toBeLessThanOrEqual(65_536);
  expect(countOf(markdown, '- State added')).toBe(41);
  expect(markdown).toContain('<pre>Short.</pre>');
  expect(countOf(markdown, '<pre>')).toBe(countOf(markdown, '</pre>'));
  expect(markdown).toContain(
    `characters:** ${41 - countOf(markdown, '<pre>')} excerpts, from "a".`,
  );
});

test('thousands of edits crowd out neither a finding nor another file', () => {
  const markdown = diffsAsMarkdown([
    { title: 'a', changes: [...many(5000, (index) => added(`s${index}`, '')), FINDING] },
    { title: 'b', changes: [FINDING] },
  ]);
  expect(markdown.length).toBeLessThanOrEqual(65_536);
  expect(countOf(markdown, 'Broken.')).toBe(2);
  const [, leftOut] = /\*\* ([\d,]+) changes, from "a"/.exec(markdown);
  expect(Number(leftOut.replace(',', '')) + countOf(markdown, '- State added')).toBe(5000);
});

test('thousands of files fit too', () => {
  const markdown = diffsAsMarkdown(
    many(5000, (index) => ({ title: `f${index}`, changes: [FINDING] })),
  );
  expect(markdown.length).toBeLessThanOrEqual(65_536);
  expect(markdown).toMatch(/[\d,]+ findings, from .* and [\d,]+ more\./);
});
