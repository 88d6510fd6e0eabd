import { describe, expect, it } from 'vitest';
import { recordChat } from '../../../core/scenarios/record-chat';
import { applyEdits } from '../../../core/syntax/text-edit';
import { readRecordings } from '../../../core/testfiles/read-recordings';
import { renameInRecording } from '../../../core/testfiles/rename-recording';
import { withRecordings } from '../../../core/testfiles/write-recordings';
import { agentOf, NOW, workshop } from '../runtime/call';
import { call, changed, mock, record, REPAIR, REPAIR_REPLIES } from './rig';
import { replay, run, scenarioOf } from './rig';

const MET = '{"reason": "Yes.", "passed": true}';

describe('a recording', () => {
  it('keeps the shape and the fingerprints that version 1 promises', async () => {
    const { call_id, ...recording } = await record();
    expect(call_id).toMatch(/^call_\w{32}$/);
    expect(recording).toMatchInlineSnapshot(`
      {
        "clock": "2024-03-29T06:46:00.000Z",
        "name": "books a repair",
        "opening": "ztntfp",
        "steps": [
          {
            "user": "My chain broke.",
          },
          {
            "agent": "",
            "calls": [
              {
                "move": "repair",
                "variables": {
                  "fault": "chain",
                },
              },
            ],
            "context": "ivadt8",
            "state": "desk",
            "wording": "a8i8e0",
          },
          {
            "agent": "",
            "calls": [
              {
                "arguments": {
                  "day": "Monday",
                  "hours": 2,
                },
                "tool": "find_slot",
              },
            ],
            "context": "1oep2op",
            "state": "repair",
            "wording": "n04xtt",
          },
          {
            "agent": "It’s free at nine.",
            "context": "aihc10",
            "state": "repair",
            "wording": "n04xtt",
          },
          {
            "user": "Thanks.",
          },
          {
            "agent": "Goodbye.",
            "calls": [
              {
                "tool": "hang_up",
              },
            ],
            "context": "1oep2op",
            "state": "repair",
            "wording": "n04xtt",
          },
        ],
      }
    `);
  });

  it('is the same when it is made again on another day', async () => {
    const agent = workshop({ general_prompt: '{{current_time}} {{call_id}}' });
    const recording = await record(REPAIR, REPAIR_REPLIES, { agent });
    const later = { agent, recording, clock: () => NOW + 1e9 };
    expect(await record(REPAIR, REPAIR_REPLIES, later)).toEqual(recording);
    const otherReplies = REPAIR_REPLIES.with(2, 'Nine.');
    expect((await record(REPAIR, otherReplies, later)).clock).not.toBe(recording.clock);
  });

  it('is not made of a broken run, and never gives way to a failed one', async () => {
    const failing = ['No.', 'No.'];
    expect(await record(REPAIR, [new Error('Down.')])).toBeUndefined();
    expect(await record(REPAIR, failing, { recording: await record() })).toBeUndefined();
    const first = await record(REPAIR, failing);
    expect((await replay(REPAIR, first)).status).toBe('failed');
    expect(await record(REPAIR, ['Nope.', 'No.'], { recording: first })).toBeUndefined();
    expect(await record(REPAIR, REPAIR_REPLIES, { recording: first })).toBeDefined();
  });

  it("is made of a chat's log", async () => {
    const { events } = await run(REPAIR, REPAIR_REPLIES);
    const { recording } = await recordChat(
      scenarioOf(REPAIR).scenario,
      agentOf(workshop()),
      events,
    );
    expect((await replay(REPAIR, recording)).status).toBe('passed');
  });
});

describe('a replay', () => {
  it('repeats the time and the ids, and asks no model', async () => {
    const agent = workshop({ begin_message: '{{current_time}} {{call_id}}' });
    const live = await run(REPAIR, REPAIR_REPLIES, { agent, mode: 'record' });
    const first = await replay(REPAIR, live.recording, { agent });
    expect(first).toMatchObject({ status: 'passed', requests: [] });
    expect(first.events[0]).toEqual(live.events[0]);
    expect((await replay(REPAIR, live.recording, { agent })).events).toEqual(first.events);
  });

  it('repeats calls that were refused', async () => {
    const broken = { calls: [{ id: '', name: 'hang_up', arguments: '{"a' }] };
    const replies = [call('made up'), call('transition_to_x'), broken, ...REPAIR_REPLIES];
    expect((await replay(REPAIR, await record(REPAIR, replies))).status).toBe('passed');
  });

  it("repeats a simulated caller's lines and the verdicts", async () => {
    const scenario = { name: 'a', user_prompt: 'Ask.', metrics: ['Polite.'] };
    const recording = await record(scenario, ['Hi', 'Hello.', '[HANG UP]', MET]);
    const results = await Promise.all(
      [{}, { user_prompt: 'Shout.' }, { metrics: ['Rude.'] }].map((change) =>
        replay({ ...scenario, ...change }, recording),
      ),
    );
    expect(results).toMatchObject([
      { status: 'passed', verdicts: [{ metric: 'Polite.', passed: true }] },
      { status: 'stale' },
      { status: 'error', message: 'The recording has no verdict on "Rude.". Record again.' },
    ]);
  });

  it('is an error without a recording', async () => {
    expect((await replay(REPAIR, undefined)).status).toBe('error');
  });

  it.each([
    [
      'failed',
      'Turn 1: the recording moves to "repair", but "desk"',
      (a) => a.states[0].edges.shift(),
    ],
    ['failed', 'but the agent has no such state', (a) => a.states.splice(1, 1)],
    ['failed', 'Turn 1: the recording calls "find_slot"', (a) => a.states[1].tools.pop()],
    ['failed', 'Turn 2: the recording calls "hang_up"', (a) => a.general_tools.pop()],
    [
      'failed',
      'made in "desk", but the call is in "billing"',
      (a) => (a.starting_state = 'billing'),
    ],
    ['failed', 'Before the first turn: the agent now needs a reply', (a) => delete a.begin_message],
    [
      'failed',
      'Turn 1: the agent now waits',
      (a) => (a.states[1].tools[0].speak_after_execution = false),
    ],
    ['failed', 'Turn 1: the call now ends', (a) => (a.states[1].tools[0].type = 'end_call')],
    ['stale', 'Turn 1: the prompts or tools', (a) => (a.general_prompt += '!')],
    ['stale', 'given in "repair" have changed', (a) => (a.states[1].state_prompt += '!')],
    ['stale', 'given in "desk" have changed', (a) => a.states[0].edges.pop()],
    ['stale', "The agent's opening", (a) => (a.begin_message = 'Hello.')],
    ['passed', '', (a) => (a.states[2].state_prompt += '!')],
    ['passed', '', (a) => (a.states[1].tools[0].url = 'https://example.com')],
    [
      'passed',
      '',
      ({
        states: [
          {
            edges: [edge],
          },
        ],
      }) => {
        edge.parameters = Object.fromEntries(Object.entries(edge.parameters).reverse());
      },
    ],
  ])('of a changed agent is %s: %s', async (status, words, change) => {
    const result = await replay(REPAIR, await record(), { agent: changed(change) });
    expect(result).toMatchObject({ status, message: expect.stringContaining(words) });
  });

  const [first, second] = REPAIR.turns;
  it.each([
    ['stale', "Turn 2: the caller's line", { turns: [first, { user: 'Ta.' }] }],
    ['stale', 'Turn 2: this turn was removed', { turns: [first], expect: { state: 'repair' } }],
    ['stale', "a mock's output", { tool_mocks: [mock('find_slot', 'None.')] }],
    ['stale', "a variable's value", { dynamic_variables: { shop: 'Gears' } }],
    ['stale', 'The "clock"', { clock: '2030-01-01T00:00Z' }],
    ['failed', 'it has no mock', { tool_mocks: [] }],
    ['failed', 'Turn 3: the agent hung up', { turns: [first, second, second] }],
    [
      'failed',
      'expected the state',
      { turns: [first, { user: 'Ta.' }], expect: { state: 'desk' } },
    ],
    ['passed', '', { expect: { says: 'nine' } }],
  ])('of a changed scenario is %s: %s', async (status, words, change) => {
    const result = await replay({ ...REPAIR, ...change }, await record());
    expect(result).toMatchObject({ status, message: expect.stringContaining(words) });
  });

  it('no longer stores a value that its edge has stopped asking for', async () => {
    const scenario = { ...REPAIR, expect: { variables: { fault: 'chain' } } };
    const agent = changed((a) => delete a.states[0].edges[0].parameters);
    expect(await replay(scenario, await record(scenario), { agent })).toMatchObject({
      status: 'failed',
      message:
        'At the end: expected the variable "fault" to be "chain", but it is unset. The agent hung up in turn 2.',
    });
  });

  it('still stores a value that the model passed unasked', async () => {
    const scenario = { ...REPAIR, expect: { variables: { fault: 'chain', mood: 'calm' } } };
    const move = call('transition_to_repair', { mood: 'calm', fault: 'chain' });
    const recording = await record(scenario, REPAIR_REPLIES.with(0, move));
    const agent = changed((a) => (a.general_prompt += '!'));
    expect((await replay(scenario, recording)).status).toBe('passed');
    expect((await replay(scenario, recording, { agent })).status).toBe('stale');
  });

  it('is an error at a turn that was added', async () => {
    const scenario = { ...REPAIR, expect: { state: 'repair' } };
    const recording = await record({ ...scenario, turns: [first] });
    expect(await replay(scenario, recording)).toMatchObject({
      status: 'error',
      failures: [
        { at: '"Thanks."', message: 'Turn 2: the recording has only 1 turn. Record again.' },
      ],
    });
  });
});

describe.each([
  ['state', 'repair', 'mending'],
  ['state', 'desk', 'say "hi"'],
  ['tool', 'find_slot', 'look_up'],
  ['variable', 'fault', '__proto__'],
  ['variable', 'shop', 'store'],
])('after a rename of the %s %s', (kind, from, to) => {
  const agent = workshop({
    begin_message: '{{shop}}, about a {{fault}}?',
    general_prompt: 'In {{current_agent_state}} of {{shop}}: repair at the desk with find_slot.',
  });
  const renamed = (value) =>
    JSON.parse(
      JSON.stringify(value).replace(
        new RegExp(`\\b${from}\\b`, 'g'),
        JSON.stringify(to).slice(1, -1),
      ),
    );
  const scenario = { ...REPAIR, name: 'a' };

  async function statusAfterRename(before, after, replayed = after[0]) {
    const unasked = call('transition_to_repair', { fault: 'chain', shop: 'Gears' });
    const recording = await record(scenario, REPAIR_REPLIES.with(0, unasked), { agent });
    const text = withRecordings(undefined, [recording], { names: ['a'] });
    const renaming = {
      changes: [{ kind, from, to }],
      before: agentOf(before),
      after: after.map(agentOf),
    };
    const [edited] = readRecordings(applyEdits(text, renameInRecording(text, renaming)));
    return (await replay(renamed(scenario), edited, { agent: replayed })).status;
  }

  it('a replay that passed still passes', async () => {
    expect(await statusAfterRename(agent, [renamed(agent)])).toBe('passed');
  });

  it('it passes whichever of the outcomes was chosen', async () => {
    const spared = { ...renamed(agent), general_prompt: renamed(agent).general_prompt + ' ' };
    expect(await statusAfterRename(agent, [renamed(agent), spared], spared)).toBe('passed');
  });

  it('a stale one stays stale', async () => {
    const edited = { ...agent, general_prompt: `${agent.general_prompt} Be brief.` };
    expect(await statusAfterRename(edited, [renamed(edited)])).toBe('stale');
  });
});
