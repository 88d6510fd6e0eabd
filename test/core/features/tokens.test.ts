import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { tokenHints } from '../../../core/features/tokens/token-hints';
import { largestView, tokenReport } from '../../../core/features/tokens/token-report';
import { viewReport, viewText } from '../../../core/features/tokens/view-report';
import { edgeTo, flowOf, node, talk } from '../../support/flow-builder';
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

describe('in a flow', () => {
  const flowText = textOf(
    flowOf([
      talk('node-1', { name: 'Welcome', edges: [edgeTo('node-2', 'They are done')] }),
      node('node-2', 'end', {
        name: 'Goodbye',
        speak_during_execution: true,
        instruction: { type: 'static_text', text: 'Bye for now then' },
      }),
    ]),
  );
  const flow = readAgentFile(flowText).agent;

  test('a node is reported by its id, with its name beside it', () => {
    expect(tokenReport(flow, countWords).states).toMatchObject([
      { name: 'node-1', label: 'Welcome', prompt: 3 },
      { name: 'node-2', label: 'Goodbye', prompt: 4 },
    ]);
    expect(largestView(flow, countWords)).toMatchObject({ state: 'Welcome', noun: 'node' });
  });

  test('hints and the view speak of nodes', () => {
    const [general, welcome] = tokenHints(flow, { start: 0, end: flowText.length }, countWords);
    expect(general.tooltip).toContain('| In every node |');
    expect(welcome.tooltip).toContain(
      '| Global prompt | 2 |\n| Node heading | 4 |\n| Node prompt | 3 |',
    );

    const view = viewText(viewReport(flow, flow.stages[0], countWords), flow.dialect);
    expect(view).toContain('# What the model sees in `Welcome`');
    expect(view).not.toMatch(/state/i);
  });
});
