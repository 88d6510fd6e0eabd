import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../core/config/config';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { reviewFiles } from '../../../core/features/review/review-files';
import { withBreaches } from '../../../core/features/guarantees/findings';
import { suggestGuarantees } from '../../../core/features/guarantees/suggest';
import { PLAIN_TEXT } from '../../../core/features/output/markup';
import { checkTestFile } from '../../../core/features/tests/check';
import { completeInTest } from '../../../core/features/tests/complete';
import { followInTests } from '../../../core/features/tests/rename';
import { prove } from '../../../core/guarantees/prove';
import { nameOfGuarantee } from '../../../core/guarantees/wording';
import { addGuarantees } from '../../../core/scenarios/drafts/add-guarantees';
import { runScenario } from '../../../core/scenarios/run-scenario';
import { applyEdits } from '../../../core/syntax/text-edit';
import { guaranteesIn } from '../../../core/testfiles/read-guarantees';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { edgeTo, equation, flowOf, node, otherwise, runs } from '../../support/flow-builder';
import { textAt, textOf } from '../../support/marked';
import { heating, SAFETY_FIRST, testsWith } from './heating';

const fileOf = (agent) => readAgentFile(textOf(agent));
const read = (...guarantees) => readTestFile(textOf(testsWith(...guarantees)));
const breaches = (file, guarantee) =>
  withBreaches([], file, guaranteesIn(read(guarantee)), DEFAULT_CONFIG);
const verdictOn = (agent, guarantee) =>
  prove(fileOf(agent).agent!, guaranteesIn(read(guarantee))[0], undefined);

describe('a breach', () => {
  test('is on the edge that skips the guard, with its route', () => {
    const file = fileOf(heating({ shortcut: true }));
    const guarantee = { call: 'end_call', only_after: { visit: 'safety' } };
    const [{ span, message }] = breaches(file, guarantee);
    expect(span.start).toBe(file.agent!.stages[0].exits[1].destination!.span.start + 1);
    expect(message).toBe(
      'The guarantee "call end_call only after safety" is broken. "end_call" can be called before "safety", by the route welcome → booking → bye.',
    );
  });

  test('is on the general tool that a state is offered', () => {
    const file = fileOf(heating({ general: true }));
    const [{ span }] = breaches(file, { call: 'end_call', never_in: ['booking'] });
    expect(span.start).toBe(file.agent!.generalTools[0].name!.span.start + 1);
  });

  test('is kept while prose is typed, and moves with the text', () => {
    const before = fileOf(heating({ shortcut: true }));
    const text = before.tree.text.replace('Greet.', 'Greet warmly.');
    const after = readAgentFile(text, { previous: before });
    const [guarantee] = guaranteesIn(read(SAFETY_FIRST));
    const verdict = prove(before.agent!, guarantee, undefined);
    expect(prove(after.agent!, guarantee, undefined)).toBe(verdict);
    expect(textAt(text, breaches(after, SAFETY_FIRST)[0].span)).toBe('booking');
  });

  test('is in a review if the change makes it, and not for a rename', async () => {
    const sections = async (before, after, guarantee) => {
      const result = await reviewFiles(
        fileOf(before),
        fileOf(after),
        DEFAULT_CONFIG,
        guaranteesIn(read(guarantee)),
      );
      return result.review.findings
        .filter(({ items }) => items.some(({ finding }) => finding.rule === 'broken-guarantee'))
        .map(({ title }) => title);
    };
    const [sound, broken] = [heating(), heating({ shortcut: true })];
    expect(await sections(sound, broken, SAFETY_FIRST)).toEqual(['New findings']);
    expect(await sections(broken, sound, SAFETY_FIRST)).toEqual(['Findings that are gone']);
    const renamed = { ...SAFETY_FIRST, only_after: { visit: 'gas' } };
    expect(await sections(sound, heating({ safety: 'gas' }), renamed)).toEqual([]);
  });
});

describe('what the random flows leave out', () => {
  const bye = node('bye', 'end');
  const once = { call: 'look_up', at_most: 1 };

  test('a single prompt offers its tools at once', () => {
    const agent = {
      general_prompt: 'Help.',
      general_tools: heating({ general: true }).general_tools,
    };
    expect(verdictOn(agent, { call: 'end_call', at_most: 0 })).toMatchObject({
      status: 'broken',
      route: [],
    });
    expect(verdictOn(agent, { call: 'end_call', at_most: 1 }).status).toBe('proved');
  });

  test('a shared component may call anything', () => {
    const shared = node('s', 'component', {
      component_id: 'x',
      component_type: 'shared',
      ...otherwise('bye'),
    });
    expect(verdictOn(flowOf([shared, bye]), { call: 'end_call', only_in: ['bye'] }).status).toBe(
      'watched',
    );
  });

  test('a loop breaks a count, unless code may end it', () => {
    const again = {
      edges: [edgeTo('run', equation([['{{tries}}', '<', '3']]))],
      ...otherwise('bye'),
    };
    const counter = node('count', 'code', {
      code: '',
      wait_for_result: true,
      response_variables: { tries: 'n' },
      ...again,
    });
    const flow = flowOf([runs('run', otherwise('count')), counter, bye]);
    expect(verdictOn(flow, once).status).toBe('broken');
    expect(verdictOn(flow, { ...once, at_most: 3 }).status).toBe('watched');
  });
});

describe('in the test file', () => {
  const agentFile = fileOf(heating());
  const options = { agentFile, inputs: undefined, levels: {} };

  test.each([
    [{ never_in: ['bye'] }, 'invalid-test', 'needs a subject'],
    [{ call: 'book' }, 'invalid-test', 'no condition'],
    [{ call: 'book', say: 'Hi', at_most: 1 }, 'invalid-test', 'one subject'],
    [{ call: 'book', never_inn: ['bye'] }, 'invalid-test', 'Did you mean "never_in"?'],
    [{ call: 'book', only_in: [] }, 'invalid-test', 'one or more states'],
    [{ call: 'book', at_most: -1 }, 'invalid-test', 'whole number'],
    [{ call: 'book', only_after: {} }, 'invalid-test', 'either'],
    [{ visit: 'bye', never_in: ['safety'] }, 'invalid-test', 'can never apply'],
    [{ call: 'book', never_in: ['saftey'] }, 'test-unknown-state', 'Did you mean "safety"?'],
    [{ call: 'refund', needs: ['postcode'] }, 'test-unknown-tool', 'can never apply'],
    [{ call: 'refund', at_most: 0 }, 'test-cannot-fail', 'could never fail'],
  ])('%j is reported once', (guarantee, rule, words) => {
    expect(checkTestFile(read(guarantee), options)).toMatchObject([
      { rule, message: expect.stringContaining(words) },
    ]);
  });

  test('names complete and follow a rename', () => {
    const file = read(SAFETY_FIRST);
    const { text } = file.tree;
    const offset = text.indexOf('"safety"') + 1;
    const asked = { occasion: 'asked', markup: PLAIN_TEXT };
    const { proposals } = completeInTest(file, agentFile.agent!, offset, asked);
    expect(proposals.map(({ label }) => label)).toEqual(['welcome', 'safety', 'booking', 'bye']);
    const changes = [{ kind: 'state', from: 'safety', to: 'gas' }];
    const { edits } = followInTests(file, { changes, before: agentFile.agent });
    expect(applyEdits(text, edits)).toBe(text.replace('"safety"', '"gas"'));
  });

  test('suggestions are true, can be written, and are not made twice', () => {
    const agent = agentFile.agent!;
    const suggested = suggestGuarantees(agent, []).map(({ guarantee }) => guarantee);
    expect(suggested.map((each) => nameOfGuarantee(agent, each))).toEqual([
      'call end_call only in bye',
      'call end_call only after safety',
      'call end_call only after booking',
      'call end_call needs postcode',
      'call book only in booking',
      'call book only after safety',
      'call book needs postcode',
    ]);
    const text = textOf({ agent: 'a.json', scenarios: [] });
    const file = readTestFile(addGuarantees({ text, agentPath: '' }, suggested).text);
    expect(guaranteesIn(file)).toEqual(suggested);
    expect(suggestGuarantees(agent, guaranteesIn(file))).toEqual([]);
  });

  test('an extraction is suggested by its values, and not as a node to pass', () => {
    const agent = readAgentFile(readFileSync('examples/vet-line.agent.json', 'utf8')).agent!;

    const names = suggestGuarantees(agent, []).map(({ guarantee }) =>
      nameOfGuarantee(agent, guarantee),
    );

    expect(names).toContain('call book_visit only after Ask about the pet');
    expect(names).toContainEqual(expect.stringMatching(/^call book_visit needs .*species/));
    expect(names.join()).not.toContain('Note the details');
  });
});

describe('in a scenario', () => {
  const call = (name) => ({ text: '', calls: [{ id: '', name, arguments: '{}' }] });
  const say = (text) => ({ text, calls: [] });

  async function failuresOf(guarantee, replies) {
    const mock = { tool_name: 'book', input_match_rule: { type: 'any' }, output: 'ok' };
    const scenario = {
      name: 'one',
      starting_state: 'booking',
      tool_mocks: [mock],
      turns: [{ user: 'Hi' }],
      expect: { ended: false },
    };
    const file = readTestFile(textOf({ ...testsWith(guarantee), scenarios: [scenario] }));
    const agent = fileOf({ ...heating(), begin_message: 'Hello.' }).agent!;
    const model = { reply: () => Promise.resolve(replies.shift() ?? say('Done.')) };
    const options = { agent, mode: 'live', model, guarantees: guaranteesIn(file) } as const;
    return (await runScenario(file.scenarios[0], options)).failures.map(({ message }) => message);
  }

  const promise = { name: 'p', say: 'you are booked', only_after: { call: 'book' } };

  test('words must follow the call', async () => {
    expect(await failuresOf(promise, [call('book'), say('You are BOOKED.')])).toEqual([]);
    expect(await failuresOf(promise, [say('You are booked.')])).toEqual([
      'Turn 1: The guarantee "p" is broken: the agent said "you are booked" before a call of "book" had succeeded.',
    ]);
  });

  test('calls are counted, and need their values', async () => {
    const twice = await failuresOf({ call: 'book', at_most: 1 }, [call('book'), call('book')]);
    expect(twice).toEqual([expect.stringContaining('called "book" 2 times')]);
    const unset = await failuresOf({ call: 'book', needs: ['phone'] }, [call('book')]);
    expect(unset).toEqual([expect.stringContaining('without "phone"')]);
  });

  test('a late start is past what every route there passes', async () => {
    expect(await failuresOf({ ...SAFETY_FIRST, needs: ['postcode'] }, [])).toEqual([]);
  });
});
