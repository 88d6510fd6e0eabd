import { describe, expect, test } from 'vitest';
import { readyRefactorsAt } from '../../../core/features/fixes/code-actions';
import { edgeTo, END_CALL } from '../../../core/rules/example-parts';
import { applyEdits } from '../../../core/syntax/text-edit';
import { withCursor } from '../../support/marked';

/** What each refactor at the cursor makes of the agent, by title. */
function refactors(source) {
  const { text, file, offset } = withCursor(source);
  return Object.fromEntries(
    readyRefactorsAt(file, offset).map(({ title, edits }) => [
      title,
      JSON.parse(applyEdits(text, edits)),
    ]),
  );
}

const titles = (source, pattern = /./) =>
  Object.keys(refactors(source)).filter((title) => pattern.test(title));
const blank = (name) => ({ name, state_prompt: '' });
const LOOK_UP = { type: 'custom', name: 'look_up', url: 'https://example.com' };
const AT_LOOK_UP = { ...LOOK_UP, name: '$0look_up' };

test('a state offers every refactor that applies to it', () => {
  const states = [
    { name: 'a', edges: [edgeTo('b')] },
    { name: '$0b', edges: [edgeTo('c')] },
    { name: 'c' },
  ];
  expect(titles({ starting_state: 'a', states })).toEqual([
    'Add a transition to "a"',
    'Add a transition to a new state',
    'Add a value to pass along to "c"',
    'Add a tool to "b"',
    'Add a state',
    'Make "b" the starting state',
    'Delete "b" and 1 edge into it',
  ]);
});

test.each([
  ['a broken file', '{"states": [{"name": "$0a"}'],
  ['states that are no list', { general_prompt: '$0', states: { a: {} } }],
])('there is none for %s', (_name, source) => {
  expect(titles(source)).toEqual([]);
});

describe('adding a state', () => {
  const FIRST = { starting_state: 'state_1', states: [blank('state_1')] };
  const MULTI = { agent_type: 'multi_prompt', system_prompt: '', ...FIRST };

  test.each([
    [{ general_prompt: '$0' }, { general_prompt: '', ...FIRST }],
    [
      { general_prompt: '$0', states: null, starting_state: 'gone' },
      { general_prompt: '', ...FIRST },
    ],
    [{ agent_type: 'llm', system_prompt: '$0', states: [] }, MULTI],
    [{ system_prompt: '$0' }, MULTI],
  ])('makes %j a multi-prompt agent', (before, after) => {
    expect(refactors(before)).toEqual({ 'Add a state, making this a multi-prompt agent': after });
  });

  test('takes the first free number', () => {
    const { states } = refactors({ states: [blank('$0state_1'), blank('state_3')] })['Add a state'];
    expect(states.at(-1)).toEqual(blank('state_2'));
  });
});

test('a large agent offers transitions to the next states and back to the start', () => {
  const states = Array.from({ length: 1000 }, (_item, index) =>
    blank(`${index === 500 ? '$0' : ''}s${index}`),
  );
  expect(titles({ states }, /transition to "/)).toEqual(
    [501, 502, 503, 504, 505, 0].map((index) => `Add a transition to "s${index}"`),
  );
});

test('a new value is a required string', () => {
  const source = { states: [{ name: 'a', edges: [edgeTo('$0b')] }, blank('b')] };
  expect(
    refactors(source)['Add a value to pass along to "b"'].states[0].edges[0].parameters,
  ).toEqual({
    type: 'object',
    properties: { value_1: { type: 'string', description: '' } },
    required: ['value_1'],
  });
});

test("a new tool is written in the file's dialect", () => {
  const toolIn = (agent) =>
    refactors({ ...agent, states: [blank('$0a')] })['Add a tool to "a"'].states[0].tools[0];
  expect(toolIn({ general_prompt: '' })).toMatchObject({ type: 'custom', name: 'tool_1' });
  expect(toolIn({ system_prompt: '' })).toMatchObject({ kind: 'custom', name: 'tool_1' });
});

describe('deleting', () => {
  test('a transition takes only the edge at the cursor', () => {
    const withEdges = (...edges) => ({ states: [{ name: 'a', edges }, blank('b')] });
    const kept = { ...edgeTo('b'), description: 'The other one.' };
    expect(refactors(withEdges(kept, edgeTo('$0b')))['Delete the transition to "b"']).toEqual(
      withEdges(kept),
    );
    expect(refactors(withEdges(edgeTo('$0gone')))['Delete the transition to "gone"']).toEqual(
      withEdges(),
    );
  });

  test.each([
    [[blank('a'), blank('$0b')], 'Deleted "b".'],
    [[blank('$0a'), blank('b')], 'Deleted "a". Calls now start in "b".'],
    [[blank('$0a'), blank('b'), blank('a')], 'Deleted "a".'],
    [[blank('$0a')], 'Deleted "a". The agent now has a single prompt.'],
  ])('a state says what follows (%#)', (states, outcome) => {
    const { file, offset } = withCursor({ starting_state: 'a', states });
    expect(readyRefactorsAt(file, offset).at(-1).outcome).toBe(outcome);
  });

  test('the starting state moves the start to where it led', () => {
    const states = [
      { name: '$0a', edges: [edgeTo('a'), edgeTo('c')] },
      { name: 'b', edges: [edgeTo('a'), edgeTo('c')] },
      blank('c'),
    ];
    expect(refactors({ starting_state: 'a', states })['Delete "a" and 1 edge into it']).toEqual({
      starting_state: 'c',
      states: [{ name: 'b', edges: [edgeTo('c')] }, blank('c')],
    });
  });

  test('the last state leaves a single-prompt agent', () => {
    const source = { agent_type: 'multi_prompt', starting_state: 'a', states: [blank('$0a')] };
    expect(refactors(source)['Delete "a"']).toEqual({
      agent_type: 'llm',
      starting_state: null,
      states: [],
    });
  });

  test('one of two namesakes keeps the edges to the other', () => {
    const rest = [blank('a'), { name: 'b', edges: [edgeTo('a')] }];
    expect(refactors({ states: [blank('$0a'), ...rest] })['Delete "a"']).toEqual({ states: rest });
  });
});

describe('moving a tool', () => {
  const TO_GENERAL = 'Move "look_up" to the general tools';
  const inTwoStates = (other) => ({
    general_tools: [END_CALL],
    states: [
      { name: 'a', tools: [AT_LOOK_UP] },
      { name: 'b', tools: [other] },
    ],
  });

  test('to the general list takes its copies along', () => {
    expect(refactors(inTwoStates(LOOK_UP))[TO_GENERAL]).toEqual({
      general_tools: [END_CALL, LOOK_UP],
      states: [
        { name: 'a', tools: [] },
        { name: 'b', tools: [] },
      ],
    });
  });

  test('is not offered where its name would clash, or the file has no general list', () => {
    expect(titles(inTwoStates({ ...LOOK_UP, url: 'https://example.org' }), /^Move/)).toEqual([]);
    expect(
      titles({ system_prompt: '', states: [{ name: 'a', tools: [AT_LOOK_UP] }] }, /^Move/),
    ).toEqual([]);
  });

  test('to a state offers first the one that names it', () => {
    const source = {
      general_tools: [AT_LOOK_UP],
      states: [blank('a'), { name: 'b', state_prompt: 'Call look_up.' }],
    };
    expect(titles(source, /^Move/)).toEqual(['Move "look_up" to "b"', 'Move "look_up" to "a"']);
    expect(refactors(source)['Move "look_up" to "a"']).toMatchObject({
      general_tools: [],
      states: [{ tools: [LOOK_UP] }, {}],
    });
  });
});
