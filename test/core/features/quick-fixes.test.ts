import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../core/config/config';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { quickFixesIn } from '../../../core/features/fixes/code-actions';
import { fixAll } from '../../../core/features/fixes/fix-all';
import { checkFile } from '../../../core/rules/check-file';
import { edgeTo, END_CALL, retellAgent } from '../../../core/rules/example-parts';
import { applyEdits } from '../../../core/syntax/text-edit';
import { textOf, withCursor } from '../../support/marked';

/** What each fix of a rule at the cursor makes of the agent, by title. */
function fixes(rule, source) {
  const { text, file, offset } = withCursor(source);
  const findings = checkFile(file).findings.filter((finding) => finding.rule === rule);
  return Object.fromEntries(
    quickFixesIn(findings, { start: offset, end: offset }).map(({ title, edits }) => [
      title,
      JSON.parse(applyEdits(text, edits)),
    ]),
  );
}

const withEdges = (...edges) => retellAgent({ name: 'welcome', edges }, { name: 'booking' });
const passing = (properties, required = Object.keys(properties)) => ({
  parameters: { type: 'object', properties, required },
});

describe('an unknown destination', () => {
  test('is corrected, created or removed', () => {
    const { states, ...rest } = withEdges(edgeTo('bookng'));
    expect(fixes('unknown-destination', withEdges(edgeTo('book$0ng')))).toEqual({
      'Change to "booking"': withEdges(edgeTo('booking')),
      'Create the state "bookng"': {
        ...rest,
        states: [...states, { name: 'bookng', state_prompt: '' }],
      },
      'Remove this edge': withEdges(),
    });
  });

  test.each([
    ['a second edge to one state', [edgeTo('booking'), edgeTo('book ing$0')]],
    ['an edge to itself', [edgeTo('wel come$0')]],
  ])('never becomes %s, or a state with a refused name', (_name, edges) => {
    expect(Object.keys(fixes('unknown-destination', withEdges(...edges)))).toEqual([
      'Remove this edge',
    ]);
  });
});

describe('merging edges', () => {
  const merged = (first, second) =>
    fixes(
      'duplicate-destination',
      withEdges(first, { ...second, destination_state_name: '$0booking' }),
    )['Merge this edge into the first']?.states[0].edges;

  test('keeps both descriptions, every parameter and every other key', () => {
    const first = {
      ...edgeTo('booking', 'Wants a table'),
      ...passing({ day: { type: 'string', description: 'The day.' } }),
    };
    const second = {
      ...edgeTo('booking', 'Wants a "room".'),
      ...passing({ day: { type: 'string', description: 'Check-in.' }, nights: { type: 'number' } }),
      speak_during_transition: true,
    };
    expect(merged(first, second)).toEqual([
      {
        ...edgeTo('booking', 'Wants a table. Or: Wants a "room".'),
        ...passing({
          day: { type: 'string', description: 'The day. Or: Check-in.' },
          nights: { type: 'number' },
        }),
        speak_during_transition: true,
      },
    ]);
  });

  test.each([undefined, null, {}])('fills blanks, such as parameters that are %j', (parameters) => {
    const second = { ...edgeTo('booking'), ...passing({ day: { type: 'string' } }) };
    expect(merged({ ...edgeTo('booking', ''), parameters }, second)).toEqual([second]);
  });

  test('is not offered where they disagree', () => {
    const typed = (type) => ({ ...edgeTo('booking'), ...passing({ day: { type } }) });
    expect(merged(typed('string'), typed('number'))).toBeUndefined();
  });
});

test('a refused name becomes a free valid one, wherever it is referred to', () => {
  const named = (name, cursor = '') => ({
    starting_state: name,
    states: [{ name: cursor + name }, { name: 'cafe_menu', edges: [edgeTo(name)] }],
  });
  expect(fixes('invalid-name', named('café menu?', '$0'))).toEqual({
    'Rename to "cafe_menu_2"': named('cafe_menu_2'),
  });
  expect(fixes('invalid-name', named('予約', '$0'))).toEqual({});
});

test('an unknown starting state is corrected or created', () => {
  const offered = fixes('unknown-starting-state', { ...withEdges(), starting_state: '$0Booking' });
  expect(Object.keys(offered)).toEqual(['Change to "booking"', 'Create the state "Booking"']);
  expect(offered['Change to "booking"'].starting_state).toBe('booking');
});

test('a multi-prompt agent without states gets one, or another type', () => {
  expect(fixes('no-states', { agent_type: '$0multi_prompt' })).toEqual({
    'Create the state "state_1"': {
      agent_type: 'multi_prompt',
      starting_state: 'state_1',
      states: [{ name: 'state_1', state_prompt: '' }],
    },
    'Set "agent_type" to "llm"': { agent_type: 'llm' },
  });
});

test('a repeated tool is removed if it is a copy, and renamed if not', () => {
  const withTools = (...tools) => retellAgent({ name: 'welcome', tools });
  expect(fixes('duplicate-tool', withTools({ ...END_CALL, name: '$0end_call' }))).toEqual({
    'Remove this copy of the tool': withTools(),
  });
  expect(fixes('duplicate-tool', withTools({ type: 'press_digit', name: '$0end_call' }))).toEqual({
    'Rename this tool to "end_call_2"': withTools({ type: 'press_digit', name: 'end_call_2' }),
  });
});

test('a trailing comma is removed', () => {
  expect(fixes('invalid-json', '{"general_prompt": "Hi",$0 }')).toEqual({
    'Remove the comma': { general_prompt: 'Hi' },
  });
});

describe('fixAll', () => {
  const fixed = (source, config = DEFAULT_CONFIG) => fixAll(readAgentFile(textOf(source)), config);
  const STATES = { states: [{ name: 'welcome' }] };
  const OTHER = edgeTo('booking', 'Wants a room.');

  test.each([
    ['writes the implicit start', STATES, { starting_state: 'welcome', ...STATES }],
    [
      'fills a null start',
      { ...STATES, starting_state: null },
      { ...STATES, starting_state: 'welcome' },
    ],
    [
      'adds an absent type',
      { system_prompt: '', ...STATES },
      { agent_type: 'multi_prompt', system_prompt: '', ...STATES },
    ],
    [
      'drops exact copies of edges, whatever the order of their keys',
      withEdges(edgeTo('booking'), OTHER, OTHER, { description: OTHER.description, ...OTHER }),
      withEdges(edgeTo('booking'), OTHER),
    ],
    ['drops overridden keys', '{"a":{"b":1,"b":2},"a":2,"a":3}', '{"a":3}'],
  ])('%s', (_name, before, after) => {
    expect(fixed(before).text).toBe(textOf(after));
  });

  test.each([
    ['a start that Dialgem leaves open', { agent_type: 'multi_prompt', ...STATES }],
    ['a type that is written', { agent_type: 'llm', starting_state: 'welcome', ...STATES }],
    ['a start in a state without a name', { states: [{ state_prompt: '' }, { name: 'second' }] }],
    ['a misspelled destination and a self edge', withEdges(edgeTo('bookng'), edgeTo('welcome'))],
    ['a trailing comma', '{"general_prompt": "",}'],
    ['a broken file', '{"a": 1, "a": 2, "states": [{"name": "x"}'],
  ])('leaves %s alone', (_name, source) => {
    expect(fixed(source)).toEqual({ text: textOf(source), titles: [], edits: [] });
  });

  test('fixes nothing for a rule that is off', () => {
    expect(
      fixed(STATES, { ...DEFAULT_CONFIG, rules: { 'missing-starting-state': 'off' } }).titles,
    ).toEqual([]);
  });

  test('drops ten thousand copies', () => {
    const { text, titles } = fixed(withEdges(...Array(10_001).fill(OTHER)));
    expect({ text, count: titles.length }).toEqual({
      text: textOf(withEdges(OTHER)),
      count: 10_000,
    });
  });
});

describe('where the file does not tell which side is wrong', () => {
  const renamedByHand = (name) =>
    retellAgent(
      { name: 'welcome', edges: [edgeTo('menu'), edgeTo('booking')] },
      { name, state_prompt: 'Read the menu.' },
      { name: 'booking', state_prompt: 'Find a table.' },
    );
  const ordering = (prompt) =>
    retellAgent(
      { name: 'welcome', edges: [edgeTo('booking')], tools: [{ ...END_CALL, name: 'hang_up' }] },
      { name: 'booking', state_prompt: prompt },
    );

  test('a state that was given a later name can get its old one back', () => {
    expect(fixes('duplicate-state', renamedByHand('book$0ing'))).toEqual({
      'Rename this state to "menu"': renamedByHand('menu'),
      'Rename this state to "booking_2"': renamedByHand('booking_2'),
    });
  });

  test.each([
    ['duplicate-state', renamedByHand('book$0ing')],
    ['unavailable-tool', ordering('Then call `hang$0_up`.')],
    ['missing-edge', ordering('Then transition to [wel$0come].')],
    ['unknown-state-mention', ordering('Then transition to [pay$0ment].')],
  ])('%s has fixes and prefers none', (rule, source) => {
    const { file, offset } = withCursor(source);
    const findings = checkFile(file).findings.filter((finding) => finding.rule === rule);
    const offered = quickFixesIn(findings, { start: offset, end: offset });
    expect(new Set(offered.map((fix) => fix.isPreferred))).toEqual(new Set([false]));
  });
});
