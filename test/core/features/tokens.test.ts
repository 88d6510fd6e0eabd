import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { tokenHints } from '../../../core/features/tokens/token-hints';
import { largestView, tokenReport } from '../../../core/features/tokens/token-report';
import { textOf } from '../../support/marked';

const countWords = (text) => text.split(' ').filter(Boolean).length;
const text = textOf({
  general_prompt: 'one two three',
  states: [
    { name: 'short', state_prompt: 'one' },
    {
      name: 'long',
      state_prompt: 'one two',
      edges: [{ destination_state_name: 'short', description: 'go back' }],
    },
  ],
});
const { agent } = readAgentFile(text);

test('hints stand before their prompts', () => {
  const hints = tokenHints(agent, { start: 0, end: text.length }, countWords);
  expect(hints.map(({ offset, label }) => [offset, label])).toEqual([
    [text.indexOf('"one two three"'), '3 tokens'],
    [text.indexOf('"one"'), '1 token · about 8 in all'],
    [text.indexOf('"one two"'), '2 tokens · about 30 in all'],
  ]);
  expect(hints[2].tooltip).toContain(
    '| General prompt | 3 |\n| State heading | 4 |\n| State prompt | 2 |\n| Transitions | 21 |',
  );
});

test('only visible prompts are counted', () => {
  const visible = { start: text.indexOf('"long"'), end: text.length };
  expect(tokenHints(agent, visible, countWords)).toHaveLength(1);
});

test('the report and the largest state agree with the hints', () => {
  expect(tokenReport(agent, countWords)).toEqual({
    generalPrompt: 3,
    total: 30,
    limit: 32_768,
    states: [
      { name: 'short', prompt: 1, total: 8 },
      { name: 'long', prompt: 2, total: 30 },
    ],
  });
  expect(largestView(agent, countWords)).toMatchObject({ state: 'long', total: 30 });
});
