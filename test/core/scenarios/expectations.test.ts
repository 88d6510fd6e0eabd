import { describe, expect, test } from 'vitest';
import { withTools } from '../runtime/call';
import { call, mock, run, scenarioOf } from './rig';

const tool = (name, parameters = undefined) => ({ type: 'custom', name, url: 'x', parameters });
const scenarioWith = (expected) => ({
  name: 'a',
  dynamic_variables: { code: 'A4417' },
  tool_mocks: [mock('find', 'ok'), mock('book', 'ok')],
  turns: [{ user: 'Hello.' }],
  expect: expected,
});
const REPLIES = [
  { text: 'One moment.', ...call('find', { day: 'Mon', size: 12, to: { zips: ['LS1 4AP'] } }) },
  call('find', { day: 'Tue', filter: { matches: '^x' } }),
  call('book'),
  'It’s  booked\nfor 9:20.',
];
const agent = withTools(tool('find'), tool('book'));
const messageFor = async (expected, replies = REPLIES) =>
  (await run(scenarioWith(expected), replies, { agent })).message;
const find = (args, times = undefined) => ({ name: 'find', args, times });

test.each([
  { says: { matches: "^it's booked for \\d:\\d\\d\\.$" } },
  { says: ['moment', { matches: 'moment\\. It’s' }] },
  { never_says: { matches: '\\bbook\\b' } },
  { variables: { code: { matches: '^A\\d{4}$' } } },
  { called: [find({ size: { matches: '^\\d+$' }, to: { zips: [{ matches: '^LS' }] } })] },
  { called: [find({ filter: { matches: '^x' } })] },
  { not_called: [find({ day: { matches: 'mon' } }), find({ absent: { matches: '.*' } })] },
  { called: [find(undefined, 2), find({ day: 'Tue' }, 1)] },
  { called_in_order: [find({ day: 'Mon' }), 'book'] },
  { called_in_order: ['find', 'find', 'book'] },
])('%j holds', async (expected) => {
  expect(await messageFor(expected)).toBe('');
});

test.each([
  [
    { never_says: { matches: 'MOMENT|sorry' } },
    'the agent never to say something that matches /MOMENT|sorry/, but it said "One moment."',
  ],
  [
    { variables: { code: { matches: '^a' } } },
    'the variable "code" to be something that matches /^a/, but it is "A4417"',
  ],
  [
    { variables: { other: { matches: '.*' } } },
    'the variable "other" to be something that matches /.*/, but it is unset',
  ],
  [{ called: [find(undefined, 1)] }, '1 call of "find", but the agent made 2 calls'],
  [
    { called_in_order: ['book', 'find'] },
    'a call of "find" after "book", but the order was "find", "find", "book"',
  ],
  [
    { called_in_order: ['book', 'book'] },
    'a call of "book" after "book", but the order was "find", "find", "book"',
  ],
])('%j fails', async (expected, claim) => {
  expect(await messageFor(expected)).toBe(`At the end: expected ${claim}.`);
});

test('a pattern that would backtrack for years comes to an end', async () => {
  expect(await messageFor({ never_says: { matches: '^(a+)+$' } }, [`${'a'.repeat(5000)}!`])).toBe(
    '',
  );
});

test.each([
  [{ says: { matches: '(' } }, '"("', 'no regular expression: missing closing )'],
  [{ says: { matches: 'a(?!b)' } }, '"a(?!b)"', 'without lookaround'],
  [{ never_says: [{ matches: '\bx' }] }, '"\\bx"', 'is a backspace'],
  [{ says: { matches: '' } }, '""', 'matches everything'],
  [{ says: { matches: 1 } }, '1', 'in a string'],
  [{ says: { match: 'a' } }, '"match"', 'Did you mean "matches"?'],
  [{ variables: { a: { matches: '[' } } }, '"["', 'no regular expression'],
  [{ called: [find({ a: [{ b: { matches: '*' } }] })] }, '"*"', 'no regular expression'],
  [{ says: { matches: '(abcdefg.){999}' } }, '"(abcdefg.){999}"', 'too large'],
  [{ called: [find(undefined, 0)] }, '0', 'use "not_called"'],
  [{ not_called: [find(undefined, 1)] }, '"times"', 'no field "times"'],
])('%j is a mistake', (expected, culprit, words) => {
  const { scenario, at } = scenarioOf(scenarioWith(expected));
  expect(scenario.problems.map(({ span, message }) => [at(span), message])).toEqual([
    [culprit, expect.stringContaining(words)],
  ]);
});

describe('what the chat flags', () => {
  const properties = { day: { type: 'string' }, key: { type: 'string', const: '{{tenant}}' } };
  const options = {
    agent: withTools(tool('find', { type: 'object', properties, required: ['day'] })),
  };
  const scenario = {
    ...scenarioWith({ ended: false }),
    turns: [{ user: 'Hi.' }, { user: 'Bye.' }],
  };
  const replies = [call('find', { who: ['{{name}}'] }), 'Done.', 'Bye, {{name}}.'];
  const FLAGGED = [
    'Turn 1: The model called find without the required "day".',
    'Turn 1: find was given "{{name}}" and "{{tenant}}" in place of a value.',
    'Turn 2: The caller would hear "{{name}}".',
  ];

  test('is noted', async () => {
    const { status, notes } = await run(scenario, replies, options);
    expect([status, notes.map(({ message }) => message)]).toEqual(['passed', FLAGGED]);
  });

  test('fails a strict run', async () => {
    const { status, notes, failures } = await run(scenario, replies, {
      ...options,
      isStrict: true,
    });
    expect([status, notes, failures.map(({ message }) => message)]).toEqual([
      'failed',
      [],
      FLAGGED,
    ]);
  });
});

test("tokens are summed over the agent's, the caller's and the judge's replies", async () => {
  const usage = { promptTokens: 10, replyTokens: 1 };
  const replies = ['Hi. [HANG UP]', 'Yes?', '{"passed":true,"reason":"It did."}'];
  const scenario = { name: 'a', user_prompt: 'Greet.', metrics: ['It answered.'] };
  const { tokens } = await run(
    scenario,
    replies.map((text) => ({ text, usage })),
  );
  expect(tokens).toEqual({ promptTokens: 30, replyTokens: 3 });
});
