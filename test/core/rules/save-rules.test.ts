import { describe, expect, test } from 'vitest';
import { END_CALL, edgeTo } from '../../../core/rules/example-parts';
import { FILE_RULES } from '../../../core/rules/file';
import { SAVE_RULES } from '../../../core/rules/save';
import { findingsIn, summaryOf } from '../../support/findings';
import { textAt, textOf } from '../../support/marked';

const check = (source) => summaryOf([...FILE_RULES, ...SAVE_RULES], source);
const state = (name, ...destinations) => ({
  name,
  edges: destinations.map((each) => edgeTo(each)),
});
const tool = (name) => ({ ...END_CALL, name });
const retell = (states, rest = {}) => ({
  general_prompt: '',
  starting_state: states[0]?.name,
  states,
  ...rest,
});
const dialgem = (states, rest = {}) => ({
  agent_type: 'multi_prompt',
  starting_state: states[0]?.name,
  states,
  ...rest,
});

describe.each([
  ['Retell', retell],
  ['Dialgem', dialgem],
])('in %s', (_, agent) => {
  test.each([
    [[state('a', 'b'), state('b', 'a')], []],
    [[state('__proto__', 'constructor'), state('constructor')], []],
    [[state('a', 'toString')], ['error unknown-destination «toString»']],
    [[state('a', 'B'), state('b')], ['error unknown-destination «B»']],
    [[state('a', '')], ['error unknown-destination «""»']],
    [[state('a'), state('a'), state('a')], Array(3).fill('error duplicate-state «a»')],
    [[state('a', 'a')], ['warning self-edge «a»']],
    [[state('a', 'b'), state('')], ['error invalid-name «""»']],
    [[state('a', 'b'), { name: 7 }], ['error invalid-shape «7»']],
    [[{ name: 'a', tools: [tool('t'), tool('t')] }], ['error duplicate-tool «t»']],
    [
      [
        { name: 'a', tools: [tool('t')] },
        { name: 'b', tools: [tool('t')] },
      ],
      [],
    ],
  ])('%j gives %j', async (states, expected) => {
    expect(await check(agent(states))).toEqual(expected);
  });

  test('an unknown name comes with the nearest one', async () => {
    const findings = await findingsIn(
      agent([state('welcome', 'bookng'), state('booking')], { starting_state: 'Welcome' }),
    );
    expect(
      findings.filter(({ severity }) => severity === 'error').map(({ message }) => message),
    ).toEqual([
      'The starting state "Welcome" does not exist. Did you mean "welcome"?',
      'This edge leads to "bookng", which is not a state. Did you mean "booking"?',
    ]);
  });

  test('both states of one name are marked, each linked to the other', async () => {
    const text = textOf(agent([state('first'), state('twin'), state('twin')]));
    const findings = (await findingsIn(text)).filter(({ rule }) => rule === 'duplicate-state');
    const [earlier, later] = [text.indexOf('twin'), text.lastIndexOf('twin')];
    expect(findings.map(({ span, related }) => [span.start, related[0].span.start])).toEqual([
      [earlier, later],
      [later, earlier],
    ]);
  });
});

describe('where the dialects differ', () => {
  test.each([
    [[state('take order')], {}, ['error invalid-name «take order»'], []],
    [[state('a'.repeat(65))], {}, [`error invalid-name «${'a'.repeat(65)}»`], []],
    [[{ name: 'a', tools: [tool('é')] }], {}, ['error invalid-name «é»'], []],
    [
      [state('a')],
      { starting_state: undefined },
      ['info missing-starting-state «"states"»'],
      ['error missing-starting-state «"states"»'],
    ],
    [
      [state('a')],
      { starting_state: null },
      ['info missing-starting-state «null»'],
      ['error missing-starting-state «null»'],
    ],
    [
      [state('a', 'b', 'b'), state('b')],
      {},
      ['error duplicate-destination «b»'],
      ['warning duplicate-destination «b»'],
    ],
    [
      [{ name: 'a', tools: [tool('t')] }],
      { general_tools: [tool('t')] },
      ['error duplicate-tool «t»'],
      [],
    ],
    [
      [state('a', 'c'), state('b', 'c'), state('c')],
      { general_tools: [tool('transition_to_c')] },
      ['error duplicate-tool «transition_to_c»'],
      [],
    ],
    [[], {}, [], ['error no-states «"multi_prompt"»']],
    [[], { states: null }, [], ['error no-states «"multi_prompt"»']],
  ])('%j with %j', async (states, rest, inRetell, inDialgem) => {
    expect(await check(retell(states, rest))).toEqual(inRetell);
    expect(await check(dialgem(states, rest))).toEqual(inDialgem);
  });

  test.each([
    ['llm', '"llm"'],
    ['flow', '"flow"'],
    [null, 'null'],
    [undefined, '"states"'],
  ])('states need the type multi_prompt, not %s', async (type, underlined) => {
    const agent = dialgem([state('a')], { agent_type: type, system_prompt: '' });
    expect(await check(agent)).toEqual([`error states-need-multi-prompt «${underlined}»`]);
  });
});

describe('the token limit', () => {
  const words = (count) => ' word'.repeat(count);
  const sized = (name, count) => ({ name, state_prompt: words(count) });

  test('counts the general prompt with each state, not the states together', async () => {
    const states = [sized('fits', 12_000), sized('also_fits', 12_000), sized('too_long', 13_000)];
    expect(await check(retell(states, { general_prompt: words(20_000) }))).toEqual([
      'error token-limit «too_long»',
    ]);
  });

  test('blames the general prompt once when that alone is over', async () => {
    const agent = retell([state('a'), state('b')], { general_prompt: words(32_769) });
    expect(await check(agent)).toEqual(['error token-limit «"general_prompt"»']);
  });

  test('allows exactly the limit, and knows none for Dialgem', async () => {
    expect(await check({ general_prompt: words(32_768) })).toEqual([]);
    expect(await check(dialgem([sized('a', 40_000)]))).toEqual([]);
  });
});

describe('syntax', () => {
  const text = textOf(retell([state('a', 'b'), state('b', 'c'), state('c', 'a')]));

  test('a file with any one bracket, comma, colon or quote missing gets one finding', async () => {
    for (const { index } of text.matchAll(/[{}[\],:"]/g)) {
      const findings = await findingsIn(text.slice(0, index) + text.slice(index + 1));
      expect(findings.map(({ rule }) => rule)).toEqual(['invalid-json']);
    }
  });

  test('comments and trailing commas do not hide other findings', async () => {
    expect(
      await check('{ /* draft */ "starting_state": "x", "states": [{"name": "a",}] }'),
    ).toEqual([
      'error invalid-json «/* draft */»',
      'error unknown-starting-state «x»',
      'error invalid-json «,»',
    ]);
  });

  test('a repeated key is reported where it is ignored, and the last one is checked', async () => {
    const repeated = '{"starting_state": "x", "starting_state": "a", "states": [{"name": "a"}]}';
    const findings = (await findingsIn(repeated)).filter(({ severity }) => severity !== 'info');
    expect(findings.map(({ rule, span }) => [rule, span.start, textAt(repeated, span)])).toEqual([
      ['duplicate-key', 1, '"starting_state"'],
    ]);
  });
});
