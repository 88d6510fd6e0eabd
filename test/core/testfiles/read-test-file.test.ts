import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { namesInTests } from '../../../core/testfiles/test-names';
import validate from '../../../schemas/scenarios.schema.json?validator';
import { REGULAR_LAYOUTS } from '../../support/agents';
import { agentOf, withTools } from '../runtime/call';

const SOUND = { name: 'a', turns: [{ user: 'Hi' }], expect: { ended: false } };
const MOCK = { tool_name: 't', input_match_rule: { type: 'any' }, output: '' };
const fileOf = (...scenarios) => ({ agent: 'a.agent.json', scenarios });

function problemsOf(text) {
  const file = readTestFile(text);
  return [file, ...file.scenarios]
    .flatMap(({ problems }) => problems)
    .map((problem) => ({ ...problem, at: text.slice(problem.span.start, problem.span.end) }));
}

it.each([
  { dynamic_variables: null, tool_mocks: null, metrics: null, starting_state: null, clock: null },
  { turns: [], type: 'simulation', description: 'Only the opening.' },
  { turns: null, expect: null, user_prompt: 'Ask.', metrics: ['Polite.'], max_turns: 3 },
  { tool_mocks: [{ ...MOCK, result: false }], clock: '2024-02-29T23:00-08:00' },
  { expect: { says: 'a', never_says: ['b'], called: ['t', { name: 't', args: {} }] } },
])('the reader and the schema accept %j in any layout', (change) => {
  const file = fileOf({ ...SOUND, ...change });
  expect(validate(file)).toBe(true);
  for (const write of Object.values(REGULAR_LAYOUTS)) {
    expect(problemsOf(write(file))).toEqual([]);
  }
});

it.each([
  [{ name: undefined }, '{', 'needs a "name"'],
  [{ name: undefined, nmae: 'a' }, '"nmae"', 'Did you mean "name"?'],
  [{ expect: undefined, expects: {} }, '"expects"', 'Did you mean "expect"?'],
  [{ expect: { not_visits: ['a'] } }, '"not_visits"', 'There is no expectation'],
  [{ expect: { called: [{ name: 't', arg: {} }] } }, '"arg"', 'Did you mean "args"?'],
  [{ expect: { visits: 'b' } }, '"b"', 'must be a list of states'],
  [{ expect: { says: '' } }, '""', 'none of them empty'],
  [{ expect: { ended: 'no' } }, '"no"', 'true or false'],
  [{ expect: { called: [], variables: {} } }, '"a"', 'expects nothing'],
  [{ turns: ['Hi'] }, '"Hi"', 'A turn must be an object'],
  [{ turns: undefined }, '"a"', 'has no caller'],
  [{ user_prompt: 'Ask.' }, '"Ask."', 'either "turns" or'],
  [{ max_turns: 0 }, '0', 'above 0'],
  [{ clock: '2026-03-02T09:00' }, '"2026-03-02T09:00"', 'with a zone'],
  [{ clock: '2026-02-30T09:00Z' }, '"2026-02-30T09:00Z"', 'a date and time'],
  [{ tool_mocks: [{ tool_name: 't' }] }, '{"tool_name":"t"}', 'needs an "output"'],
  [{ tool_mocks: [{ ...MOCK, reslut: false }] }, '"reslut"', 'Did you mean "result"?'],
])('one mistake gets one message, and the schema has its share: %j', (change, at, words) => {
  const text = JSON.stringify(fileOf({ ...SOUND, ...change }));
  const problems = problemsOf(text);
  expect(problems).toMatchObject([{ at, message: expect.stringContaining(words) }]);
  expect(validate(JSON.parse(text))).toBe(problems[0].isBeyondSchema === true);
});

it('blames the later of two scenarios with one name', () => {
  const { scenarios } = readTestFile(JSON.stringify(fileOf(SOUND, SOUND)));
  expect(scenarios.map(({ problems }) => problems.length)).toEqual([0, 1]);
});

it.each([
  ['', 'is empty'],
  ['[]', 'must be an object'],
  ['{"scenarios": []}', 'needs "agent"'],
  ['{"agent": "a", "scenarios": [], "agent": "b"}', 'is set again'],
  ['{"agent": "a", "scenarios": [] // x\n}', 'no comments'],
])('says what is wrong with the file %j', (text, words) => {
  expect(problemsOf(text)).toMatchObject([{ message: expect.stringContaining(words) }]);
});

it('reads any value in any place', () => {
  const keys = fc.constantFrom('turns', 'expect', 'tool_mocks', 'clock', 'metrics', 'name');
  fc.assert(
    fc.property(keys, fc.jsonValue(), (key, value) => {
      const file = JSON.parse(JSON.stringify(fileOf({ ...SOUND, [key]: value })));
      const problems = problemsOf(JSON.stringify(file));
      expect(problems.every(({ isBeyondSchema }) => isBeyondSchema)).toBe(validate(file));
    }),
  );
});

it("lists the names of a file, with an extraction's arguments as variables", () => {
  const called = ['note', 'other'].map((name) => ({ name, args: { day: 1 } }));
  const scenario = {
    ...SOUND,
    starting_state: 's',
    dynamic_variables: { v: '' },
    tool_mocks: [MOCK],
    expect: { path: ['p'], called },
  };
  const agent = agentOf(withTools({ type: 'extract_dynamic_variable', name: 'note' }));
  const names = namesInTests(readTestFile(JSON.stringify(fileOf(scenario))), agent);
  expect(names.map(({ kind, string }) => `${kind} ${string.value}`)).toEqual([
    ...['state p', 'tool note', 'variable day', 'tool other'],
    ...['state s', 'variable v', 'tool t'],
  ]);
});
