import { describe, expect, test } from 'vitest';
import { branch, END, extract, flow, found, talk, to as choosing, when } from '../flows/flows';
import { agentOf, state, summary, to, variableFindings, withInputs } from './agents';

const setLater = (prompt, more = {}, waysBack = []) =>
  agentOf(
    [
      state('a', '', [to('b')]),
      state('b', prompt, [to('c', 'zip')]),
      state('c', 'Drive to {{zip}}.', waysBack),
    ],
    more,
  );

describe('a test for a variable that is set only later', () => {
  const TESTS = [
    'If {{zip}} is known, skip this.',
    'If you already have {{zip}}, move on.',
    'Use {{zip}} (if available).',
  ];

  test.each(TESTS)('%j is never true', async (prompt) => {
    expect(await summary(setLater(prompt))).toEqual(['warning unset-variable «zip»']);
    const nodes = [
      talk('ask', prompt, choosing('note')),
      extract('note', { name: 'zip' }, 'end'),
      END,
    ];
    expect(await found(flow(nodes))).toEqual(['warning unset-variable «zip»']);
  });

  test('nor is an equation', async () => {
    const nodes = [
      branch('sort', [when('{{zip}} exists', 'end')], 'note'),
      extract('note', { name: 'zip' }, 'end'),
      END,
    ];
    expect(await found(flow(nodes))).toEqual(['warning unset-variable «zip»']);
  });

  test('can be true for an input, a default or a loop', async () => {
    expect(await summary(setLater(TESTS[0]), withInputs('zip'))).toEqual([]);
    expect(await summary(setLater(TESTS[0], { default_dynamic_variables: { zip: '' } }))).toEqual(
      [],
    );
    expect(await summary(setLater(TESTS[0], {}, [to('b')]))).toEqual([]);
  });
});

test.each([
  'Do not mention {{zip}} yet.',
  '{{zip}} is not set yet.',
  '- "downtown" → {{zip}} = "10001"',
  'If they say downtown, {{zip}} = 10001',
  '{{zip}} := what they say',
])('%j neither tests nor reads it', async (prompt) => {
  expect(await summary(setLater(prompt))).toEqual([]);
});

test('an input is reported once, with its other uses', async () => {
  const agent = agentOf(
    [state('a', 'Ask for {{guest}} by name.', [to('b')]), state('b', 'Thank {{guest}}.')],
    {
      general_prompt: 'You ring {{guest}}.',
    },
  );
  const findings = await variableFindings(agent);
  expect(findings.map(({ severity, related }) => [severity, related.length])).toEqual([
    ['info', 2],
  ]);
});

test.each([
  ['a later state', ['', 'Read back {{street}}.'], 'warning'],
  ['the first state too', ['They live in {{street}}.', 'Read back {{street}}.'], 'info'],
])("a tool's argument that is read in %s", async (_place, [first, second], level) => {
  const parameters = { type: 'object', properties: { street: { type: 'string' } } };
  const tool = { type: 'custom', name: 'add_visit', url: 'https://example.com', parameters };
  const agent = agentOf([state('a', first, [to('b')]), state('b', second, [], [tool])]);
  expect(await summary(agent)).toEqual([`${level} undeclared-variable «street»`]);
});
