import { describe, expect, test } from 'vitest';
import { reasonsFor } from '../../../core/runtime/log/describe-why';
import { takenExits } from '../../../core/runtime/log/source';
import { runOf } from '../../../core/runtime/log/step';
import { startEvent } from '../../../core/runtime/start';
import { mockPort } from '../../../core/runtime/tools/mocks';
import {
  always,
  edgeTo,
  equation,
  flowOf,
  LOOK_UP,
  node,
  otherwise,
  runs,
  say,
  skip,
  talk,
} from '../../support/flow-builder';
import { agentOf, call, linesOf, startCall } from './call';

const is = (name, value) => equation([[`{{${name}}}`, '==', value]]);
const mock = (tool_name, output, result) => ({
  tool_name,
  input_match_rule: { type: 'any' },
  output,
  result,
});
const FOUND = mock('look_up', '{"status":"sent"}');
const END = node('end', 'end');
const HUNG_UP = ['end_call (runtime): The call has ended.', 'info: The agent ended the call.'];

function start(nodes, { inputs = {}, mocks = [], state, ...fields } = {}) {
  return startCall(flowOf(nodes, fields), { inputs, state, tools: [mockPort(mocks)] });
}

async function opened(nodes, options, replies = []) {
  const chat = start(nodes, options);
  await chat.go(replies);
  return chat;
}

const offered = ({ requests }) => requests.map(({ tools }) => tools.map(({ name }) => name));
const reasonsIn = (run) => run.entries.flatMap((entry) => reasonsFor(entry, run.nodes));

describe('what the file decides', () => {
  const nodes = [
    say('hi', 'Hello {{name}}.', skip('ask')),
    say('ask', 'Ready?', always('sort')),
    node('sort', 'branch', {
      edges: [
        edgeTo(
          'hi',
          equation(
            [
              ['{{age}}', '<', '18'],
              ['{{plan}}', '==', 'gold'],
            ],
            '||',
          ),
        ),
        edgeTo(undefined, equation([['name', 'exists']])),
        edgeTo('bye', equation([['{{age}}', '>=', '18']])),
      ],
      ...otherwise('end'),
    }),
    {
      ...say('bye', 'Bye from {{current_node}} after {{previous_node}}.'),
      name: 'Farewell',
      type: 'end',
      speak_during_execution: true,
    },
    END,
  ];

  test('takes no model, and each move has its reasons', async () => {
    const chat = await opened(nodes, { inputs: { name: 'Ann', age: '40' } });
    const run = await chat.say('Yes', []);

    expect(linesOf(run)).toEqual([
      'agent: Hello Ann.',
      'hi -> ask',
      'agent: Ready?',
      'caller: Yes',
      'ask -> sort',
      'sort -> bye',
      'agent: Bye from Farewell after sort.',
      ...HUNG_UP,
    ]);
    expect(reasonsIn(run)).toEqual([
      'By the skip edge, without waiting for the caller.',
      "By the always edge, after the caller's turn.",
      'Not to hi: {{age}} < 18 or {{plan}} == "gold" is false (40 < 18 or unset == "gold"; "plan" is not set)',
      '{{name}} exists was skipped, since its edge leads nowhere ("Ann" exists)',
      '{{age}} >= 18 is true (40 >= 18)',
    ]);
    expect(chat.requests).toEqual([]);
    expect(runOf(JSON.parse(JSON.stringify(chat.conversation.events)))).toEqual(run);
  });

  test('a silent node that nothing leads out of shows its tests, and tries again after a turn', async () => {
    const chat = start([
      node('sort', 'branch', { edges: [edgeTo('end', is('plan', 'gold'))] }),
      END,
    ]);
    const stuck = await chat.go([]);
    expect(linesOf(stuck)).toEqual([expect.stringContaining('warning: Nothing matches in "sort"')]);
    expect(reasonsIn(stuck)).toEqual([
      'Not to end: {{plan}} == "gold" is false ("plan" is not set)',
    ]);

    chat.conversation.append({ type: 'variables-set', values: { plan: 'gold' } });
    expect((await chat.say('Hello?', [])).ended).toBe('hang-up');
  });

  test('a silent loop is stopped and named', async () => {
    const loop = [
      node('a', 'branch', otherwise('b')),
      node('b', 'branch', { name: 'Bee', ...otherwise('a') }),
    ];

    expect((await start(loop).go([])).failure.message).toBe(
      'Stopped after 50 moves without a turn of the caller. The call circles: a → Bee → a.',
    );
  });

  test('a node that cannot be run is passed with a warning', async () => {
    const run = await start([
      node('a', 'hologram', otherwise('b')),
      node('b', 'component', {
        component_id: 'far',
        component_type: 'shared',
        ...otherwise('end'),
      }),
      END,
    ]).go([]);

    expect(linesOf(run).filter((line) => line.startsWith('warning'))).toEqual([
      expect.stringContaining('"hologram" cannot be run'),
      expect.stringContaining('component is not in the file'),
    ]);
    expect(run.ended).toBe('hang-up');
  });
});

describe('a speaking node', () => {
  const edges = [edgeTo('b', 'Wants {{thing}}.'), edgeTo('c', is('vip', 'yes'))];
  const nodes = (fields) => [talk('a', { edges, ...fields }), say('b', 'In b.'), say('c', 'In c.')];

  test('speaks and hears the caller before an equation, which beats a prompt edge', async () => {
    const chat = await opened(nodes(), { inputs: { vip: 'yes' } }, ['Hello.']);
    const run = await chat.say('Hi', []);

    expect(linesOf(run)).toEqual(['agent: Hello.', 'caller: Hi', 'a -> c', 'agent: In c.']);
    expect(offered(chat)).toEqual([[]]);
  });

  test('stays until the model chooses an edge, and says nothing beside the move', async () => {
    const chat = await opened(nodes(), { inputs: { thing: 'tea', vip: 'no' } }, ['Hello.']);
    await chat.say('Hm', ['Yes?']);
    const run = await chat.say('Tea', [['Sure.', call('transition_to_b')]]);

    expect(linesOf(run).slice(2)).toEqual([
      'agent: Yes?',
      'info: No equation holds, so the call stays in "a".',
      'caller: Tea',
      'info: Not said, since the move comes first: "Sure."',
      'a -> b',
      'agent: In b.',
    ]);
    expect(reasonsIn(run).at(-1)).toBe('The model chose: Wants tea.');
    expect(run.messages.map(({ text }) => text)).toEqual(['Hello.', 'Hm', 'Yes?', 'Tea', 'In b.']);
  });

  test('with an else edge is left after one turn', async () => {
    const chat = await opened(nodes(otherwise('c')), { inputs: { thing: 'tea' } }, ['Hello.']);
    const heard = [];
    const words = (_request, { onText }) => (onText?.('NONE'), { text: 'NONE', calls: [] });
    const run = await chat.say('Hm', [words], { onText: (piece) => heard.push(piece) });

    expect(linesOf(run).slice(2)).toEqual([
      'info: The model chose none of the conditions.',
      'a -> c',
      'agent: In c.',
    ]);
    expect(reasonsIn(run).slice(1)).toEqual([
      'Not to b: "Wants tea." was not chosen',
      'By the else edge.',
    ]);
    expect(heard).toEqual([]);
  });

  test('can still move after a bad call', async () => {
    const chat = await opened(nodes(), {}, ['Hello.']);

    expect((await chat.say('Tea', [call('nope'), call('transition_to_b')])).state).toBe('b');
  });

  test('says its static text once, and then lets the model go on', async () => {
    const chat = await opened([say('a', 'Your name?')], { start_speaker: 'user' });
    await chat.say('Hi', []);
    const run = await chat.say('What?', ['Your name, please.']);

    expect(linesOf(run)).toEqual([
      'caller: Hi',
      'agent: Your name?',
      'caller: What?',
      'agent: Your name, please.',
    ]);
    expect(chat.requests[0].system).toContain('Your name?');
  });

  test("is not moved by its tool's result", async () => {
    const fields = {
      type: 'subagent',
      tool_ids: ['t1'],
      edges: [edgeTo('end', is('status', 'sent')), edgeTo('end', 'Done.', 'done')],
    };
    const chat = await opened([talk('a', fields), END], { mocks: [FOUND] }, ['Hello.']);
    const run = await chat.say('Order 7', [call('look_up', { order: '7' }), 'It is sent.']);

    expect(run.state).toBe('a');
    expect(offered(chat)).toEqual([['look_up'], ['look_up', 'transition_to_end'], ['look_up']]);
    expect((await chat.say('Thanks', [])).ended).toBe('hang-up');
  });

  test('asks its own model', async () => {
    const own = { model_choice: { type: 'cascading', model: 'small' }, ...skip('b') };
    const { requests } = await opened([talk('a', own), talk('b')], {}, ['One.', 'Two.']);

    expect(requests.map(({ model }) => model)).toEqual(['small', undefined]);
  });

  test('tells two edges to one node apart', async () => {
    const twice = [
      talk('a', { edges: [edgeTo('end', 'One.', 'e1'), edgeTo('end', 'Two.', 'e2')] }),
      END,
    ];
    const chat = await opened(twice, {}, ['Hello.']);
    const run = await chat.say('Two', [call('transition_to_end_2')]);

    expect(takenExits(agentOf(chat.file), run).map(({ exit }) => exit.id)).toEqual(['e2']);
  });
});

describe('a node that runs a tool', () => {
  const nodes = (fields) => [
    runs('f', { edges: [edgeTo('yes', is('status', 'sent'))], ...otherwise('no'), ...fields }),
    say('yes', 'It is {{status}}.'),
    say('no', 'So far {{status}}.'),
  ];
  const options = { mocks: [FOUND] };

  test('has the model write the arguments, and nothing else', async () => {
    const says = {
      speak_during_execution: true,
      instruction: { type: 'static_text', text: 'Wait.' },
    };
    const chat = await opened(nodes(says), options, [
      ['Hm.', call('look_up', { order: '7' }), call('look_up')],
    ]);

    expect(linesOf(chat.conversation.run)).toEqual([
      'agent: Wait.',
      'look_up (mock): {"status":"sent"}',
      'f -> yes',
      'agent: It is sent.',
    ]);
    expect(chat.requests).toMatchObject([{ mustCall: true, tools: [{ name: 'look_up' }] }]);
  });

  test('runs it even if the model only talks', async () => {
    const run = await start(nodes(), options).go(['Which order?']);

    expect(linesOf(run).slice(0, 3)).toEqual([
      'warning: The model did not call look_up, which runs without arguments. It answered "Which order?".',
      'warning: The model called look_up without the required "order".',
      'look_up (mock): {"status":"sent"}',
    ]);
  });

  test('asks no model if there are no arguments', async () => {
    const run = await start(nodes(), {
      ...options,
      tools: [{ ...LOOK_UP, parameters: undefined }],
    }).go([]);

    expect(run.state).toBe('yes');
  });

  test('that does not wait chooses its exit without the result', async () => {
    const chat = start(
      nodes({
        wait_for_result: false,
        edges: [edgeTo('yes', is('status', 'sent')), edgeTo('yes', 'Sent.', 'p')],
      }),
      options,
    );
    const run = await chat.go([call('look_up', { order: '7' }), 'NONE']);

    expect(linesOf(run).slice(-2)).toEqual(['f -> no', 'agent: So far sent.']);
    expect(chat.requests[1].messages.at(-1).text).toBe('The tool is still running.');
  });

  test('runs it again on a retry after Stop', async () => {
    const chat = start(nodes(), options);
    const stop = new AbortController();
    const [answer] = chat.ports.tools;
    chat.ports.tools = [() => (stop.abort(), new Promise(() => {}))];
    await chat.go([call('look_up', { order: '7' })], { signal: stop.signal });
    chat.ports.tools = [answer];
    chat.conversation.append({ type: 'retried' });

    expect((await chat.go([call('look_up', { order: '7' })])).state).toBe('yes');
  });

  test('extracts in one request, and many such nodes can follow each other', async () => {
    const variables = [{ name: 'pet', type: 'string', description: 'The pet.' }];
    const chain = Array.from({ length: 12 }, (_, at) =>
      node(`x${at}`, 'extract_dynamic_variables', { variables, ...otherwise(`x${at + 1}`) }),
    );
    const replies = chain.map(() => call('extract_dynamic_variables', { pet: 'Otto', other: 1 }));
    const run = await start([...chain, say('x12', 'Hi {{pet}}.')]).go(replies);

    expect(run.collected).toEqual({ pet: 'Otto' });
    expect(linesOf(run).at(-1)).toBe('agent: Hi Otto.');
  });

  test.each([
    ['code', { type: 'code', code: 'throw 1' }, 'Tally up'],
    ['code by its id', { type: 'code', code: 'throw 1' }, 'f'],
    ['an MCP tool', { type: 'mcp', mcp_tool_name: 'tally' }, 'tally'],
  ])('takes %s from a mock', async (_what, fields, name) => {
    const own = { name: 'Tally up', response_variables: { status: 'status' }, ...fields };

    expect((await start(nodes(own), { mocks: [mock(name, FOUND.output)] }).go([])).state).toBe(
      'yes',
    );
  });

  const onward = { edge: edgeTo('no', 'Transfer failed') };
  const sms = {
    success_edge: edgeTo('yes', 'Sent successfully'),
    failed_edge: edgeTo('no', 'Failed to send'),
  };

  test.each([
    ['transfer_call', onward, undefined, { state: 't', ended: 'hand-over' }],
    ['transfer_call', onward, false, { state: 'no' }],
    ['agent_swap', onward, false, { state: 'no' }],
    ['sms', sms, undefined, { state: 'yes' }],
    ['sms', sms, false, { state: 'no' }],
  ])('%s %#', async (type, exits, result, outcome) => {
    const { state, ended } = await start([node('t', type, exits), ...nodes()], {
      mocks: [mock('t', '', result)],
    }).go([]);

    expect({ state, ended }).toEqual(outcome);
  });
});

describe('a global node', () => {
  const global = (id, fields, setting) =>
    say(id, `In ${id}.`, {
      global_node_setting: {
        condition: `Wants ${id}.`,
        go_back_conditions: [edgeTo(undefined, 'Enough.', 'back')],
        ...setting,
      },
      ...fields,
    });

  test('goes back through nested jumps, and the static text is said again', async () => {
    const chat = await opened([say('a', 'In a.'), global('g'), global('h')]);
    for (const name of ['jump_to_g', 'jump_to_h', 'go_back', 'go_back']) {
      await chat.say('Hm', [call(name)]);
    }

    expect(chat.conversation.run.route).toEqual(['a', 'g', 'h', 'g', 'a']);
    expect(linesOf(chat.conversation.run).at(-1)).toBe('agent: In a.');
    expect(reasonsIn(chat.conversation.run)[0]).toBe(
      'The model chose the global condition: Wants g.',
    );
  });

  test('cools down for as many moves as it says', async () => {
    const chat = await opened([
      say('a', 'In a.', { edges: [edgeTo('b', 'On.')] }),
      say('b', 'In b.'),
      global('g', {}, { cool_down: 2 }),
    ]);
    for (const reply of [call('jump_to_g'), call('go_back'), call('transition_to_b'), 'Yes?']) {
      await chat.say('Hm', [reply]);
    }

    expect(offered(chat)).toEqual([
      ['transition_to_b', 'jump_to_g'],
      ['go_back'],
      ['transition_to_b'],
      ['jump_to_g'],
    ]);
  });

  test('is not weighed by a silent node on the way, and has no way back after an edge', async () => {
    const chat = await opened([node('a', 'branch', otherwise('g')), global('g')]);
    await chat.say('Hm', ['Yes?']);

    expect(offered(chat)).toEqual([[]]);
  });

  test('does not make the node that it goes back to run its tool again', async () => {
    const chat = await opened([runs('f'), global('g')], { mocks: [FOUND] }, [
      call('look_up', { order: '7' }),
    ]);
    await chat.say('Hm', [call('jump_to_g')]);
    const run = await chat.say('Enough', [call('go_back')]);

    expect(linesOf(run).slice(-2)).toEqual([
      'g -> f',
      expect.stringContaining('No edge leads on from "f"'),
    ]);
  });
});

describe('a component', () => {
  const part = {
    conversation_flow_component_id: 'c',
    name: 'Part',
    start_node_id: 'in',
    nodes: [say('in', 'Inside.', skip('end')), END],
  };
  const use = (id, to) =>
    node(id, 'component', { component_id: 'c', component_type: 'local', ...otherwise(to) });
  const nodes = [use('one', 'two'), use('two', 'end'), END];

  test('returns to the node that entered it', async () => {
    const { route, ended } = await start(nodes, { components: [part] }).go([]);

    expect(route).toEqual(['one', 'c/in', 'c/end', 'one', 'two', 'c/in', 'c/end', 'two', 'end']);
    expect(ended).toBe('hang-up');
  });

  test('that a call starts in returns to its first user', async () => {
    const { route } = await start(nodes, { components: [part], state: 'in' }).go([]);

    expect(route.slice(0, 3)).toEqual(['c/in', 'c/end', 'one']);
  });
});

test('in flex mode the model calls any tool and moves freely', async () => {
  const chat = await opened([say('a', 'Hello.'), runs('f'), END], {
    flex_mode: true,
    mocks: [FOUND],
  });
  const run = await chat.say('Order 7', [
    call('look_up', { order: '7' }),
    call('transition_to_end'),
  ]);

  expect(offered(chat)[0]).toEqual(['look_up', 'transition_to_f', 'transition_to_end']);
  expect(linesOf(run).slice(2)).toEqual([
    'look_up (mock): {"status":"sent"}',
    'a -> end',
    ...HUNG_UP,
  ]);
});

test.each([
  ['Twin', 'Several nodes have that name. Give the id: "n1" and "n2".'],
  ['Billng', 'there is no such node. Did you mean "Billing"?'],
])('a call cannot start in %s', (state, advice) => {
  const names = ['Twin', 'Twin', 'Billing'];
  const agent = agentOf(flowOf(names.map((name, at) => talk(`n${at + 1}`, { name }))));

  expect(startEvent(agent, { state }).reason).toContain(advice);
  expect(startEvent(agent, { state: 'Billing' }).state).toBe('n3');
});
