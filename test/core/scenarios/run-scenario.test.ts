import { describe, expect, it } from 'vitest';
import { coverageOf } from '../../../core/scenarios/coverage';
import { agentOf, schema, workshop } from '../runtime/call';
import { call, changed, mock, REPAIR, REPAIR_REPLIES, run } from './rig';

const atEnd = (expectations, options) =>
  run({ ...REPAIR, expect: expectations }, REPAIR_REPLIES, options);
const inTurns = (first, second) => {
  const turns = REPAIR.turns.map((turn, index) => ({ ...turn, expect: [first, second][index] }));
  return run({ ...REPAIR, turns }, REPAIR_REPLIES);
};

describe('expectations', () => {
  it('pass when all hold', async () => {
    const result = await atEnd({
      state: 'repair',
      path: ['desk', 'repair'],
      visits: ['repair', 'desk'],
      never_visits: ['billing'],
      variables: { shop: 'Spokes', slot: '9:00', constructor: null },
      called: ['hang_up', { name: 'find_slot', args: { hours: 2 } }],
      not_called: [{ name: 'find_slot', args: { day: 'Friday' } }],
      says: ["IT'S FREE", 'goodbye'],
      never_says: 'chain',
      ended: true,
    });
    expect(result).toMatchObject({ status: 'passed', message: '', path: ['desk', 'repair'] });
  });

  it.each([
    [{ state: 'desk' }, '"desk"', 'the state "desk", but the call is in "repair"'],
    [{ path: ['repair'] }, '["repair"]', 'the path repair, but it was desk → repair'],
    [{ visits: ['billing'] }, '"billing"', 'a visit to "billing", but the path was desk → repair'],
    [{ never_visits: ['desk'] }, '"desk"', 'no visit to "desk", but the path was desk → repair'],
    [{ variables: { slot: 9 } }, '"slot":9', 'the variable "slot" to be "9", but it is "9:00"'],
    [{ variables: { day: '' } }, '"day":""', 'the variable "day" to be "", but it is unset'],
    [
      { called: ['send_invoice'] },
      '"send_invoice"',
      'a call of "send_invoice", but the agent called "find_slot", "hang_up"',
    ],
    [
      { called: [{ name: 'find_slot', args: { hours: 3 } }] },
      '{"name":"find_slot","args":{"hours":3}}',
      'a call of "find_slot" with {"hours":3}, but the agent called "find_slot" with {"day":"Monday","hours":2}',
    ],
    [
      { not_called: ['hang_up'] },
      '"hang_up"',
      'no call of "hang_up", but the agent called "find_slot", "hang_up"',
    ],
    [{ says: 'ten' }, '"ten"', 'the agent to say "ten", but it said "It’s free at nine. Goodbye."'],
    [{ never_says: ['BYE'] }, '"BYE"', 'the agent never to say "BYE", but it said "Goodbye."'],
    [{ ended: false }, 'false', 'the call to go on, but it has ended'],
  ])('fail at their place: %j', async (expectations, at, claim) => {
    const { status, failures } = await atEnd(expectations);
    expect(status).toBe('failed');
    expect(failures).toMatchObject([
      { at, message: `At the end: expected ${claim}. The agent hung up in turn 2.` },
    ]);
  });

  it("of a turn see that turn's calls and words alone, and the whole path", async () => {
    const second = { not_called: ['find_slot'], never_says: 'nine', visits: ['desk'] };
    expect((await inTurns({ called: ['find_slot'], ended: false }, second)).status).toBe('passed');
    const { failures } = await inTurns({ says: 'goodbye' }, { called: ['find_slot'] });
    expect(failures).toMatchObject([
      { turn: 1, event: 5, actual: '"It’s free at nine."' },
      { turn: 2, expected: 'a call of "find_slot"', actual: '"hang_up"' },
    ]);
  });

  it('see the constants among the arguments', async () => {
    const agent = changed(({ states }) => {
      states[1].tools[0].parameters = schema({ shop: { type: 'string', const: '{{shop}}' } });
    });
    const called = [{ name: 'find_slot', args: { shop: 'Spokes' } }];
    expect((await atEnd({ called }, { agent })).status).toBe('passed');
  });

  it('take no refused call for a call', async () => {
    const scenario = { name: 'a', turns: [{ user: 'Hi' }], expect: { called: ['find_slot'] } };
    const { message } = await run(scenario, [call('find_slot'), 'Sorry.']);
    expect(message).toContain('but the agent called no tool');
  });

  it.each([
    [{}, 'This scenario expects nothing'],
    [{ sate: 'desk', ended: true }, 'There is no expectation "sate". Did you mean "state"?'],
    [{ never_visits: ['repiar'] }, 'could never fail. Did you mean "repair"?'],
    [{ not_called: ['find_slots'] }, 'could never fail. Did you mean "find_slot"?'],
  ])('that check nothing are an error, and no model is asked: %j', async (expectations, words) => {
    const result = await atEnd(expectations);
    expect(result).toMatchObject({ status: 'error', requests: [] });
    expect(result.message).toContain(words);
  });
});

describe('a scenario', () => {
  it.each([
    [[], 'it has no mock'],
    [[mock('find_slot', '')], 'none of its mocks has an "output"'],
    [
      [
        {
          ...mock('find_slot', '{}'),
          input_match_rule: { type: 'partial_match', args: { day: 7 } },
        },
      ],
      'none of its mocks matches. The first is for {"day":7}',
    ],
  ])('fails on a custom tool that no mock answers: %j', async (tool_mocks, words) => {
    const { status, message, requests } = await run({ ...REPAIR, tool_mocks }, REPAIR_REPLIES);
    expect([status, requests.length]).toEqual(['failed', 2]);
    expect(message).toMatch(new RegExp(`^Turn 1: the agent called "find_slot" .*, but ${words}`));
  });

  it('shows no key that a tool is given', async () => {
    const agent = changed(({ states }) => {
      const api_key = { type: 'string', const: 'k9Xw27fQ81mZp4Lr' };
      states[1].tools[0].parameters = schema({ api_key });
    });
    const { message } = await run({ ...REPAIR, tool_mocks: [] }, REPAIR_REPLIES, { agent });
    expect(message).toContain('"api_key"');
    expect(message).not.toContain('k9Xw27fQ81mZp4Lr');
  });

  it('says that the agent hung up, unless the script ends so', async () => {
    const messageFor = async (expectations) => {
      const scenario = { name: 'n', turns: [{ user: 'Hi.', expect: expectations }] };
      return (await run(scenario, [call('hang_up')])).message;
    };
    const mismatch = 'Turn 1: expected the state "repair", but the call is in "desk".';
    expect(await messageFor({ state: 'repair' })).toBe(`${mismatch} The agent hung up in turn 1.`);
    expect(await messageFor({ state: 'repair', ended: true })).toBe(mismatch);
  });

  it('fails at the first turn that the call does not reach', async () => {
    expect((await run(REPAIR, [call('hang_up')])).failures).toMatchObject([
      { at: '"Thanks."', message: 'Turn 2: the agent hung up before the caller could say this.' },
    ]);
  });

  it('fails at the limit of steps', async () => {
    const loop = Array(20).fill([call('transition_to_repair'), call('transition_to_desk')]);
    const { status, message, requests } = await run(REPAIR, loop.flat());
    expect([status, requests.length]).toEqual(['failed', 10]);
    expect(message).toContain('limit of 10 steps');
  });

  it('is an error if the model fails, is stopped, or has no state to start in', async () => {
    const results = await Promise.all([
      run(REPAIR, [new Error('The key was refused.')]),
      run(REPAIR, REPAIR_REPLIES, { signal: AbortSignal.abort() }),
      run({ ...REPAIR, starting_state: 'biling' }, []),
    ]);
    expect(results).toMatchObject([
      { status: 'error', message: 'Turn 1: The key was refused.' },
      { status: 'error', message: 'Turn 1: Stopped.' },
      { status: 'error', failures: [{ at: '"biling"' }] },
    ]);
  });

  it('starts in its own state and at its own time', async () => {
    const agent = workshop({ general_prompt: 'It is {{current_time_Asia/Tokyo}}.' });
    const scenario = { ...REPAIR, starting_state: 'billing', clock: '2026-01-05T09:30+09:00' };
    const { path, requests } = await run(scenario, ['a', 'b'], { agent });
    expect(path).toEqual(['billing']);
    expect(requests[1].system).toContain('January 5, 2026 at 9:30 AM');
  });
});

describe('a simulated caller', () => {
  const simulated = { name: 'a', user_prompt: 'You lost a bill.', expect: { state: 'desk' } };

  it('hears only the words, and may speak as they hang up', async () => {
    const replies = ['Hello?', 'How can I help?', 'Never mind. [HANG UP]', 'Bye.'];
    const { status, requests } = await run(simulated, replies);
    expect([status, requests.length]).toEqual(['passed', 4]);
    expect(requests[2]).toEqual({
      system: expect.stringMatching(/You lost a bill\.$/),
      tools: [],
      messages: [
        { role: 'user', text: '(The agent is silent.)' },
        { role: 'assistant', text: 'Hello?', calls: [] },
        { role: 'user', text: 'How can I help?' },
      ],
    });
    expect(requests[3].messages.at(-1).text).toBe('Never mind.');
  });

  it.each([
    [undefined, 20],
    [2, 2],
  ])('is stopped at the limit of turns: %s', async (max_turns, limit) => {
    const result = await run({ ...simulated, max_turns }, Array(100).fill('And?'));
    expect(result).toMatchObject({ status: 'failed', failures: [{ turn: limit }] });
    expect(result.message).toContain(`limit of ${limit} turns`);
  });

  it.each([' ', '[HANG UP]'])('who says nothing is an error: %j', async (line) => {
    expect((await run(simulated, [line])).status).toBe('error');
  });
});

describe('metrics', () => {
  const judged = (...answers) =>
    run({ ...REPAIR, metrics: ['Polite.', 'Brief.'] }, [...REPAIR_REPLIES, ...answers]);
  const MET = '{"reason": "Yes.", "passed": true}';

  it('are judged one by one, with reasons', async () => {
    const result = await judged(`\`\`\`json\n${MET}\n\`\`\``, '{"passed":false,"reason":"Long."}');
    expect(result.verdicts).toEqual([
      { metric: 'Polite.', passed: true, reason: 'Yes.' },
      { metric: 'Brief.', passed: false, reason: 'Long.' },
    ]);
    expect(result.failures).toMatchObject([
      { at: '"Brief."', isModelJudged: true, message: 'Model-judged: "Brief." was not met. Long.' },
    ]);
    const { text } = result.requests[4].messages[0];
    expect(text).toMatch(/"My chain broke\."[^]*find_slot[^]*Criterion: Polite\.$/);
    expect(text).not.toContain('Brief.');
  });

  it.each(['Yes, it passed.', '{"passed":"false","reason":""}', '{"passed":true}', ''])(
    'never pass on an answer that is no verdict: %j',
    async (answer) => {
      expect((await judged(answer, MET, MET)).status).toBe('passed');
      const result = await judged(answer, answer);
      expect(result).toMatchObject({ status: 'error', failures: [{ at: '"Polite."' }] });
    },
  );
});

it('coverage counts each state, edge and tool at its place', async () => {
  const text = JSON.stringify(workshop());
  const { events } = await run(REPAIR, [call('transition_to_nowhere'), ...REPAIR_REPLIES]);
  const { states, edges, tools } = coverageOf(agentOf(text), [events, events]);
  const shown = [...states, ...edges, ...tools].map(
    ({ label, nameSpan, count }) => `${label} ${text.slice(nameSpan.start, nameSpan.end)} ${count}`,
  );
  expect(shown).toEqual([
    ...['desk "desk" 2', 'repair "repair" 2', 'billing "billing" 0'],
    ...['desk → repair "repair" 2', 'desk → billing "billing" 0', 'repair → desk "desk" 0'],
    ...['hang_up "hang_up" 2', 'find_slot in repair "find_slot" 2'],
  ]);
});
