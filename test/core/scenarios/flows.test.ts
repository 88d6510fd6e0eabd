import { describe, expect, it } from 'vitest';
import { coverageOf } from '../../../core/scenarios/coverage';
import { addChatDraft, draftFromChat } from '../../../core/scenarios/drafts/chat-draft';
import { agentOf } from '../runtime/call';
import { orderDesk, phoneMenu } from './flows';
import { call, mock, record, replay, run } from './rig';
import { importCall } from '../../support/import-call';

const GOLD = {
  name: 'gold',
  dynamic_variables: { plan: 'gold' },
  turns: [{ user: 'Hi.' }],
  expect: { path: ['Welcome', 'Which plan', 'n3', 'n5', 'n6'], called: ['send_sms'], ended: true },
};

const LOST = {
  name: 'lost',
  tool_mocks: [mock('look_up', '{"status":"sent"}')],
  turns: [
    { user: 'When do you open?', expect: { state: 'Hours' } },
    { user: 'Thanks.', expect: { state: 'Welcome' } },
    { user: 'Order 7 is lost.' },
  ],
  expect: { state: 'Explain' },
};
const LOST_REPLIES = [
  call('jump_to_Hours'),
  call('go_back'),
  call('transition_to_Look_it_up_2'),
  call('look_up', { order: '7' }),
  'It is on its way.',
];

const inMenu = (scenario, options = {}) =>
  run(scenario, [], { agent: phoneMenu(), model: undefined, ...options });
const takenIn = (flow, { events }) =>
  coverageOf(agentOf(flow), [events])
    .edges.filter(({ count }) => count > 0)
    .map(({ exit }) => exit);

describe('a flow that decides everything', () => {
  it.each(['live', 'record', 'replay'])('passes with no model or recording: %s', async (mode) => {
    const result = await inMenu(GOLD, { mode });
    expect(result).toMatchObject({ status: 'passed', path: ['n1', 'n2', 'n3', 'n5', 'n6'] });
    expect(result.recording).toBeUndefined();
  });

  it('fails in names, with the id of a node whose name repeats', async () => {
    const { message } = await inMenu({ ...GOLD, expect: { visits: ['n4'] } });
    expect(message).toContain(
      'expected a visit to "Notice (n4)", but the path was Welcome → Which plan → Notice (n3) → n5 → Bye.',
    );
  });

  it('is not run with a name that two nodes have', async () => {
    expect(await inMenu({ ...GOLD, expect: { never_visits: ['Notice'] } })).toMatchObject({
      status: 'error',
      message: '2 nodes are named "Notice". Write the id of the one that you mean: "n3" and "n4".',
    });
  });

  it('rules a node out by its name', async () => {
    const { status } = await inMenu({ ...GOLD, expect: { never_visits: ['Which plan'] } });
    expect(status).toBe('failed');
  });

  it('covers only the edge that it took, of two with the same ends', async () => {
    const tool_mocks = [{ ...mock('n5', ''), result: false }];
    const loyal = { ...GOLD, dynamic_variables: { years: 11 }, tool_mocks };
    expect(takenIn(phoneMenu(), await inMenu(GOLD))).toEqual(['always', 'gold', 'skip', 'sent']);
    expect(takenIn(phoneMenu(), await inMenu(loyal))).toEqual([
      'always',
      'loyal',
      'skip',
      'not-sent',
    ]);
  });

  it('says which equations left it stuck', async () => {
    const agent = phoneMenu();
    delete agent.nodes[1].else_edge;
    const { message } = await inMenu({ ...GOLD, dynamic_variables: { plan: 'tin' } }, { agent });
    expect(message).toContain('Nothing matches in "Which plan"');
    expect(message).toContain('{{plan}} == "gold" is false ("tin" == "gold").');
  });

  it('still needs a judge for a metric', async () => {
    const { status } = await inMenu({ ...GOLD, metrics: ['Polite.'] }, { mode: 'replay' });
    expect(status).toBe('error');
  });
});

describe('a flow in which a model chooses', () => {
  const recordLost = () => record(LOST, LOST_REPLIES, { agent: orderDesk() });
  async function replayAfter(change) {
    const agent = orderDesk();
    change(agent);
    return replay(LOST, await recordLost(), { agent });
  }

  it('needs a recording to replay', async () => {
    const { message } = await replay(LOST, undefined, { agent: orderDesk() });
    expect(message).toBe('This scenario has no recording. Record it first.');
  });

  it("records the model's moves by id, and none that the file decides", async () => {
    expect((await recordLost()).steps.flatMap(({ calls = [] }) => calls)).toEqual([
      { move: 'n5' },
      { move: 'n1', exit: 'back' },
      { move: 'n2', exit: 'lost' },
      { tool: 'look_up', arguments: { order: '7' } },
    ]);
  });

  it('replays along the same edges', async () => {
    const result = await replayAfter(() => undefined);
    expect(result.status).toBe('passed');
    expect(takenIn(orderDesk(), result)).toEqual(['lost', 'to-n3', 'back']);
  });

  it('replays and saves the free moves of flex mode', async () => {
    const agent = { ...orderDesk(), flex_mode: true };
    const scenario = { ...LOST, turns: [{ user: 'Order 7 is lost.' }] };
    const replies = [
      call('transition_to_Look_it_up'),
      call('look_up', { order: '7' }),
      call('transition_to_Explain'),
      'It is on its way.',
    ];
    const result = await replay(scenario, await record(scenario, replies, { agent }), { agent });
    expect(result).toMatchObject({ status: 'passed', path: ['n1', 'n2', 'n3'] });
    expect(await draftFromChat(agentOf(agent), result.events)).toMatchObject({
      fields: { expect: { path: result.path } },
    });
  });

  it('follows an edge by its id when the edges change places', async () => {
    const result = await replayAfter(({ nodes }) => nodes[0].edges.reverse());
    expect(takenIn(orderDesk(), result)).toContain('lost');
  });

  it.each([
    ['passed', '', ({ nodes }) => (nodes[0].display_position = { x: 1, y: 2 })],
    ['stale', 'in "Explain" have changed', ({ nodes }) => (nodes[2].instruction.text = 'Soothe.')],
    [
      'stale',
      'in "Welcome" have changed',
      ({ nodes }) => (nodes[4].global_node_setting.condition = 'Ever.'),
    ],
    [
      'stale',
      'a fixed text',
      ({ nodes }) =>
        Object.assign(nodes[1], {
          speak_during_execution: true,
          instruction: { type: 'static_text', text: 'Hold on.' },
        }),
    ],
    [
      'failed',
      '"Welcome" no longer offers the model that move',
      ({ nodes }) => nodes[0].edges.pop(),
    ],
    [
      'failed',
      'no longer offers the model that move',
      ({ nodes }) => (nodes[0].edges[1].destination_node_id = 'n3'),
    ],
    [
      'failed',
      'the call now ends',
      ({ nodes }) => (nodes[1].edges[0].transition_condition.equations[0].right = 'gone'),
    ],
  ])('is %s after a change: %s', async (status, words, change) => {
    expect(await replayAfter(change)).toMatchObject({
      status,
      message: expect.stringContaining(words),
    });
  });
});

describe('Save as Test', () => {
  async function saved(flow, { events }) {
    const agent = agentOf(flow);
    const draft = await draftFromChat(agent, events);
    expect(draft.reason).toBeUndefined();
    const { text, recording, reason } = await addChatDraft(
      { text: '', agentPath: 'a' },
      agent,
      draft,
    );
    expect(reason).toBeUndefined();
    return { scenario: JSON.parse(text).scenarios[0], recording };
  }

  it('writes ids, a failing mock and no recording where the file decided', async () => {
    const tool_mocks = [{ ...mock('send_sms', 'No signal.'), result: false }];
    const { scenario, recording } = await saved(phoneMenu(), await inMenu({ ...GOLD, tool_mocks }));
    expect(recording).toBeUndefined();
    expect(scenario).toEqual({
      name: 'Hi.',
      dynamic_variables: { plan: 'gold' },
      tool_mocks: [{ ...mock('n5', 'No signal.'), result: false }],
      turns: [{ user: 'Hi.', expect: { state: 'n6', called: ['send_sms', 'end_call'] } }],
      expect: { path: ['n1', 'n2', 'n3', 'n5', 'n6'], ended: true },
    });
  });

  it('keeps a start in a silent node', async () => {
    const chat = await inMenu({ ...GOLD, starting_state: 'Which plan', turns: [] });
    expect((await saved(phoneMenu(), chat)).scenario).toMatchObject({
      starting_state: 'n2',
      turns: [],
    });
  });

  it('repeats a real call whose log ends with the move to an end node', async () => {
    const move = (from, to) => ({
      role: 'node_transition',
      former_node_id: from,
      former_node_name: from,
      new_node_id: to,
      new_node_name: to,
    });
    const transcript_with_tool_calls = [
      move('begin', 'n1'),
      { role: 'agent', content: 'Orders, hello.' },
      { role: 'user', content: 'Order 7' },
      { role: 'user', content: 'is late.' },
      move('n1', 'n2'),
      {
        role: 'tool_call_invocation',
        tool_call_id: 'c',
        name: 'look_up',
        arguments: '{"order":"7"}',
      },
      { role: 'tool_call_result', tool_call_id: 'c', content: '{"status":"none"}' },
      move('n2', 'n4'),
    ];
    const log = importCall(JSON.stringify({ transcript_with_tool_calls }), agentOf(orderDesk()));
    expect((await saved(orderDesk(), log)).scenario).toMatchObject({
      tool_mocks: [mock('look_up', '{"status":"none"}')],
      turns: [{ user: 'Order 7 is late.' }],
      expect: { path: ['n1', 'n2', 'n4'], ended: true },
    });
  });

  it('leaves out a turn that was cut short', async () => {
    const chat = await run(LOST, LOST_REPLIES.slice(0, 3), { agent: orderDesk() });
    const { scenario } = await saved(orderDesk(), chat);
    expect(scenario.expect).toEqual({ path: ['n1', 'n5', 'n1'], ended: false });
  });

  it("keeps the model's choice of edge", async () => {
    const chat = await run(LOST, LOST_REPLIES, { agent: orderDesk() });
    const { scenario, recording } = await saved(orderDesk(), chat);
    const result = await replay(scenario, recording, { agent: orderDesk() });
    expect(result.status).toBe('passed');
    expect(takenIn(orderDesk(), result)).toEqual(['lost', 'to-n3', 'back']);
  });
});
