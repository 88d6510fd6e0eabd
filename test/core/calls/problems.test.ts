import { describe, expect, test } from 'vitest';
import {
  agent,
  BEGIN,
  failedTool,
  hangUp,
  move,
  tool,
  transition,
  user,
} from '../../support/call-items.mjs';
import { edgeTo, flowOf, node, otherwise, runs, talk } from '../../support/flow-builder';
import { callOf, reportOn } from './report-on';

/** Each as its kind, its stage, the text at its place, and its message. */
async function problemsIn(script, { call = {}, ...options } = {}) {
  const { report, agentText } = await reportOn({ 'call.json': callOf(script, call) }, options);
  expect(report.calls).toHaveLength(1);
  return report.problems.map(({ kind, stage, span, message }) => [
    kind,
    stage,
    agentText.slice(span.start, span.end),
    message,
  ]);
}

const kindsIn = async (...args) => (await problemsIn(...args)).map(([kind]) => kind);
const times = (count, write) => Array.from({ length: count }, (_, index) => write(index));
const turns = (count) =>
  times(count, (index) => [user(`Question ${index}?`), agent(`This is answer ${index}.`)]);
const toOrder = transition('order', { item: 'tea' });
const buy = (size = 'small') => tool('buy', { size }, { id: 'o-1' });

const FLOW = flowOf([
  talk('ask', { name: 'Ask', edges: [edgeTo('note', 'Said.'), edgeTo('note', 'Typed.', 'typed')] }),
  node('note', 'extract_dynamic_variables', {
    variables: [{ name: 'order', type: 'string', description: 'The order.', required: true }],
    ...otherwise('find'),
  }),
  runs('find', { name: 'Find', edges: [edgeTo('ask', 'Not found.'), edgeTo('done', 'Found.')] }),
  talk('faq', {
    global_node_setting: { condition: 'A question.' },
    edges: [edgeTo('ask', 'Answered.')],
  }),
  node('human', 'transfer_call', { global_node_setting: { condition: 'Wants a person.' } }),
  node('done', 'end'),
]);
const inFlow = { agent: FLOW };
const go = (from, to, type) => move({ id: from, name: from }, { id: to, name: to }, type);
const begin = move(BEGIN, { id: 'ask', name: 'Ask' });
const toFind = [
  user('It is 7.'),
  go('ask', 'note'),
  tool('extract_dynamic_variables', '', { order: '7' }),
  go('note', 'find'),
];
const lookUp = (order) => [toFind, tool('look_up', { order })];
const finish = [go('find', 'done'), hangUp()];

describe('an ordinary call has no problem', () => {
  test.each(
    Object.entries({
      'a sale': [turns(2), toOrder, turns(3), buy(), transition('bye'), hangUp()],
      'going back once': [toOrder, turns(1), transition('menu'), turns(1), toOrder, buy()],
      'a move that is logged as a call and as a transition': [toOrder, go('menu', 'order')],
      'a move that is logged without its arguments': [go('menu', 'order'), turns(1)],
      'a tool of the state that the same reply left': [toOrder, turns(1), transition('bye'), buy()],
      'an extraction without arguments': [toOrder, tool('note_name', '', { customer: 'Ann' })],
      'a result without a verdict': [
        toOrder,
        buy().map((item) => ({ ...item, successful: undefined })),
      ],
      'a refusal in a result that succeeded': [
        toOrder,
        tool('buy', { size: 'XL' }, { error: 'Sold out' }),
      ],
      "the next agent's part": [tool('swap'), transition('billing'), tool('pay'), turns(9)],
      "a caller's braces": [
        user('It said {{name}} in your text.'),
        agent('Use {{"a": 1}} or {name}.'),
      ],
    }),
  )('%s', async (_name, script) => {
    expect(await problemsIn(script)).toEqual([]);
  });

  test.each(
    Object.entries({
      'two edges to one node, an extraction and a hang-up': [lookUp('7'), finish],
      'a correction': [lookUp('7'), go('find', 'ask'), lookUp('7'), finish],
      'questions to a global node': times(4, () => [
        go('ask', 'faq', 'global'),
        turns(1),
        go('faq', 'ask'),
      ]),
      'moves that the caller cut short': times(3, () => [
        go('ask', 'note'),
        go('note', 'ask', 'interrupt_go_back'),
      ]),
      'talk after a transfer': [
        go('ask', 'human', 'global'),
        tool('transfer_call'),
        user('Hi.'),
        user('Yes.'),
      ],
      'a word over a slow tool': [lookUp('7'), user('Hello?')],
    }),
  )('in a flow, %s', async (_name, script) => {
    expect(await problemsIn([begin, script], inFlow)).toEqual([]);
  });
});

describe('unknown-move', () => {
  test('is not the opening move, whatever the name beside the id "begin"', async () => {
    expect(await kindsIn([move({ id: 'begin', name: 'Start' }, { id: 'ask' })], inFlow)).toEqual(
      [],
    );
  });

  test('names each thing that the file lacks, and goes on', async () => {
    const script = [
      transition('bye'),
      turns(1),
      transition('refund'),
      user('So?'),
      tool('pay_back'),
    ];
    expect(await problemsIn(script)).toEqual([
      [
        'unknown-move',
        'menu',
        '"menu"',
        'The call moved from "menu" to "bye", but the file has no such edge.',
      ],
      [
        'unknown-move',
        'refund',
        '"refund"',
        'The model called "pay_back", but "refund" has no such tool.',
      ],
      [
        'unknown-move',
        'bye',
        '"bye"',
        'The call moved from "bye" to "refund", but the file has no such edge.',
      ],
    ]);
  });

  test('a lost state is one problem, whatever was done in it', async () => {
    const script = [
      transition('old'),
      turns(1),
      tool('old_tool'),
      toOrder,
      failedTool('buy', { size: 'S' }, ''),
    ];
    expect(await problemsIn(script)).toEqual([
      [
        'unknown-move',
        'menu',
        '"menu"',
        'The call moved to "old", but the file has no such state.',
      ],
      ['tool-failed', 'order', '"buy"', 'The tool "buy" failed.'],
    ]);
  });

  test('a lost start is placed at the list of states', async () => {
    expect(await problemsIn([go('hello', 'menu')])).toEqual([
      ['unknown-move', 'hello', '[', 'The call began in "hello", but the file has no such state.'],
    ]);
  });

  test('a lost node goes by its id, and is called by its name', async () => {
    const script = [begin, move({ id: 'ask' }, { id: 'node-9', name: 'Prices' })];
    const { report } = await reportOn({ 'call.json': callOf(script) }, inFlow);
    expect(report.calls[0].path).toEqual(['ask', 'node-9']);
    expect(report.stages.at(-1)).toMatchObject({ id: 'node-9', title: 'Prices', isInFile: false });
    expect(report.problems[0].message).toBe(
      'The call moved to "Prices", but the file has no such node.',
    );
  });
});

describe('stuck', () => {
  const again = times(3, () => [user('I told you.'), agent('What would you like?')]);

  test('is a long talk that leads nowhere', async () => {
    expect(await problemsIn(turns(6))).toEqual([
      [
        'stuck',
        'menu',
        '"menu"',
        'The call was stuck in "menu": the talk went on and led nowhere.',
      ],
    ]);
  });

  test.each(
    Object.entries({
      'the same question three times': [again],
      'the same question, until the agent gives up': [
        again,
        user('No!'),
        agent('Goodbye.'),
        hangUp(),
      ],
      'a short question three times, until the agent gives up': [
        times(3, () => [user('Eh?'), agent('Your name?')]),
        hangUp(),
      ],
      'the same question, until the agent hands over': [again, tool('swap')],
      'a long talk that ends in a refusal': [turns(6), user('No, thanks.')],
      'the same tool with the same answer': [
        toOrder,
        times(9, (index) => [turns(9)[index], buy()]),
      ],
    }),
  )('is %s', async (_name, script) => {
    expect(await kindsIn(script)).toEqual(['stuck']);
  });

  test('is a silent node that takes no edge', async () => {
    const script = [begin, lookUp('7'), user('Hello?'), user('Anyone?')];
    expect(await problemsIn(script, inFlow)).toEqual([
      ['stuck', 'find', '"Find"', 'The call was stuck in "Find": none of its edges was taken.'],
    ]);
  });

  test('is a dead end that the platform names, with or without a route', async () => {
    expect(await kindsIn([], { call: { disconnection_reason: 'flow_dead_end' } })).toEqual([
      'stuck',
    ]);
  });

  test.each(
    Object.entries({
      'five turns': [turns(5)],
      'a long talk that ends in thanks': [turns(9), user('Great, thank you!'), agent('Bye.')],
      'a list of wishes': times(4, () => [user('Tea.'), agent('Would you like anything else?')]),
      'a long talk that moves on': [turns(12), toOrder],
      'a long talk in which tools work': [toOrder, turns(5), buy(), turns(5)],
      'a long talk that the agent ends': [turns(12), hangUp()],
      'a long talk in the last state': [toOrder, transition('bye'), turns(12)],
      'lines in pieces': times(5, (index) => [
        user('Well,'),
        user('yes.'),
        agent(`Option ${index} is`),
        user('Mm-hm.'),
        agent('rather'),
        user('Right.'),
        agent('good.'),
      ]),
      'reminders to a silent caller': [turns(1), times(4, () => agent('Are you still there?'))],
      'short acknowledgements': times(4, () => [user('Five.'), agent('Okay, got it.')]),
      'repeats that the call got past': [again, turns(2)],
    }),
  )('is not %s', async (_name, script) => {
    expect(await kindsIn(script)).toEqual([]);
  });

  test('is not a transfer that only the ending tells of', async () => {
    const script = [begin, go('ask', 'human', 'global'), user('Hi.'), user('Yes.')];
    const call = { disconnection_reason: 'call_transfer' };
    expect(await kindsIn(script, { ...inFlow, call })).toEqual([]);
  });

  test.each(['agent_hangup', 'voicemail_reached'])(
    'is not a long talk that ends in %s',
    async (reason) => {
      expect(await kindsIn(turns(12), { call: { disconnection_reason: reason } })).toEqual([]);
    },
  );

  test('is not a call that may yet go on', async () => {
    const call = { call_status: 'ongoing', disconnection_reason: null };
    expect(await kindsIn(turns(12), { call })).toEqual([]);
  });
});

describe('loop', () => {
  const round = (state, ...work) => [
    transition(state, { item: 'tea' }),
    turns(1),
    work,
    transition('menu'),
  ];

  test('is one problem for a circle, placed at its way back', async () => {
    const { report, agentText } = await reportOn({
      'call.json': callOf(times(4, () => round('refund'))),
    });
    const [{ span, ...loop }, ...others] = report.problems;
    expect([loop, others]).toMatchObject([
      {
        kind: 'loop',
        stage: 'menu',
        message: 'The call went in circles through "menu" and "refund".',
        calls: [{ detail: '4 rounds' }],
      },
      [],
    ]);
    expect(agentText.slice(0, span.end)).toMatch(/"Refund\.",[^}]*"menu"$/);
  });

  test('is a search that never gets out, or that asks the same each time', async () => {
    const retry = (order) => [lookUp(order), go('find', 'ask')];
    expect(await kindsIn([begin, ['1', '2', '3'].map(retry)], inFlow)).toEqual(['loop']);
    expect(await kindsIn([begin, ['1', '1'].map(retry), lookUp('1'), finish], inFlow)).toEqual([
      'loop',
    ]);
    expect(await kindsIn([begin, ['1', '2'].map(retry), lookUp('3'), finish], inFlow)).toEqual([]);
  });

  test('is not a menu, or three sales', async () => {
    expect(
      await kindsIn(['order', 'refund', 'hours', 'order'].map((state) => round(state))),
    ).toEqual([]);
    expect(
      await kindsIn([['S', 'M', 'L'].map((size) => round('order', buy(size))), hangUp()]),
    ).toEqual([]);
  });
});

describe('tool-failed', () => {
  const unjudged = (...args) => tool(...args).map((item) => ({ ...item, successful: undefined }));

  test.each([
    'error',
    'Error: 500',
    'Axios Error: ERR_BAD_REQUEST',
    'TimeoutError',
    'Error calling the function',
    'An unexpected error occurred.',
    'Failed to fetch',
    'Request timed out',
    'The request failed with status code 502',
    'timeout of 10000ms exceeded',
    'HTTP 503',
    '404 Not Found',
    '<html><title>502 Bad Gateway</title>',
    'connect ECONNREFUSED',
    { error: 'timeout' },
    { error: { code: 7 } },
    { errors: ['Down.'] },
    { success: false },
    { status: 'error' },
    { statusCode: 500 },
  ])('is %j, if the log has no verdict', async (result) => {
    expect(await kindsIn([unjudged('notify', {}, result)])).toEqual(['tool-failed']);
    expect(await kindsIn([tool('notify', {}, result)])).toEqual([]);
  });

  test.each([
    '',
    'No error.',
    'No errors were found.',
    'Error correction course booked',
    'We refunded the billing error.',
    'Your last payment failed.',
    '500 Main Street',
    { error: null },
    { error: false },
    { error: 'none' },
    { errors: [] },
    { success: true, error: 'One line was skipped.' },
    { status: 'ok', timeout: 30 },
    { order: { status: 'failed' } },
    { note: 'Error: none' },
  ])('is not %j', async (result) => {
    expect(await kindsIn([unjudged('notify', {}, result)])).toEqual([]);
  });

  test('by its text alone is no success for a guarantee, but may have set variables', async () => {
    const script = [
      toOrder,
      unjudged('buy', { size: 'S' }, { success: false, id: 'o-1' }),
      transition('bye'),
    ];
    const kindsUnder = (condition) =>
      kindsIn(script, { guarantees: [{ visit: 'bye', ...condition }] });
    expect(await kindsUnder({ only_after: { call: 'buy' } })).toContain('broken-guarantee');
    expect(await kindsUnder({ needs: ['order_id'] })).toEqual(['tool-failed']);
  });

  test('is one cause for a general tool, in whichever state', async () => {
    const { report } = await reportOn({
      'calls.json': [
        callOf([failedTool('notify', {}, 'Request failed with status code 502')]),
        callOf([toOrder, failedTool('notify', {}, 'Timed out')], { call_id: 'call_2' }),
        callOf([failedTool('notify', {}, '555 0101 is unknown')], { call_id: 'call_3' }),
      ],
    });
    expect(report.problems).toHaveLength(1);
    expect(report.problems[0].stage).toBeUndefined();
    expect(report.problems[0].calls.map(({ stage, detail }) => [stage, detail])).toEqual([
      ['menu', 'HTTP 502'],
      ['order', 'timed out'],
      ['menu', undefined],
    ]);
  });

  test("is a node's tool, once however often it failed", async () => {
    const fails = failedTool('look_up', { order: '7' }, 'No.');
    const script = [begin, toFind, fails, go('find', 'ask'), toFind, fails, finish];
    expect(await problemsIn(script, inFlow)).toEqual([
      ['tool-failed', 'find', '"look_up"', 'The tool "look_up" failed.'],
    ]);
  });
});

describe('missing-argument', () => {
  test('is placed at the parameter of a tool or an edge', async () => {
    expect(await problemsIn([transition('order'), tool('buy', { size: null })])).toEqual([
      [
        'missing-argument',
        'menu',
        '"item"',
        'The model called "transition_to_order" without the required "item".',
      ],
      [
        'missing-argument',
        'order',
        '"size"',
        'The model called "buy" without the required "size".',
      ],
    ]);
  });

  test("is found in a node's call", async () => {
    expect(await kindsIn([begin, toFind, tool('look_up', ''), finish], inFlow)).toEqual([
      'missing-argument',
    ]);
  });

  test('is not read into arguments that were scrubbed away', async () => {
    expect(await kindsIn([toOrder, tool('buy', '[redacted]')])).toEqual([]);
  });
});

describe('placeholders', () => {
  test('one that is spoken is placed where the file reads it', async () => {
    expect(
      await problemsIn([
        agent('This is {{ shop }}.'),
        toOrder,
        agent('Hi {{customer}}, {{nobody}}.'),
      ]),
    ).toEqual([
      ['spoken-placeholder', 'menu', '{{shop}}', 'The agent said "{{shop}}" in place of a value.'],
      [
        'spoken-placeholder',
        'order',
        '"order"',
        'The agent said "{{nobody}}" in place of a value.',
      ],
      [
        'spoken-placeholder',
        'order',
        '{{customer}}',
        'The agent said "{{customer}}" in place of a value.',
      ],
    ]);
  });

  test('one in an argument is found at any depth, also of an edge', async () => {
    const script = [
      transition('order', { item: '{{shop}}' }),
      tool('buy', { size: 'S', note: { to: ['{{customer}}'] } }),
    ];
    expect(await problemsIn(script)).toEqual([
      [
        'placeholder-argument',
        'menu',
        '{{shop}}',
        '"transition_to_order" was given "{{shop}}" in place of a value.',
      ],
      [
        'placeholder-argument',
        'order',
        '{{customer}}',
        '"buy" was given "{{customer}}" in place of a value.',
      ],
    ]);
  });

  test('a result may hold one', async () => {
    expect(await kindsIn([tool('notify', {}, 'Sent {{template}}')])).toEqual([]);
  });
});

describe('broken-guarantee', () => {
  const paid = { name: 'paid', visit: 'bye', only_after: { call: 'buy' } };
  const named = { name: 'named', call: 'buy', needs: ['customer'] };
  const sale = [toOrder, buy(), transition('bye')];

  test('is placed at its subject', async () => {
    const script = [toOrder, failedTool('buy', { size: 'S' }, ''), transition('bye')];
    const problems = await problemsIn(script, { guarantees: [paid, named] });
    expect(problems.filter(([kind]) => kind === 'broken-guarantee')).toEqual([
      [
        'broken-guarantee',
        'order',
        '"buy"',
        'The guarantee "named" is broken: the agent called "buy" without "customer".',
      ],
      [
        'broken-guarantee',
        'bye',
        '"bye"',
        'The guarantee "paid" is broken: the call reached "bye" before a call of "buy" had succeeded.',
      ],
    ]);
  });

  test.each(
    Object.entries({
      'came with the call': { retell_llm_dynamic_variables: { customer: 'Ann' } },
      'was set in a way that the log does not show': {
        collected_dynamic_variables: { customer: 'Ann' },
      },
      'may have been scrubbed': {
        transcript_with_tool_calls: null,
        scrubbed_transcript_with_tool_calls: sale.flat(),
      },
    }),
  )('is not a variable that %s', async (_name, call) => {
    expect(await kindsIn(sale, { guarantees: [paid, named], call })).toEqual([]);
  });

  test('is not a variable that an extraction gave as its result', async () => {
    const script = [toOrder, tool('note_name', '', { customer: 'Ann' }), buy()];
    expect(await kindsIn(script, { guarantees: [named] })).toEqual([]);
  });

  test('goes by words alone where the log has no route', async () => {
    const guarantees = [
      { name: 'once', say: 'sorry', at_most: 1 },
      { name: 'true', say: 'sold', only_after: { call: 'buy' } },
    ];
    const transcript = ['Sorry, sold.', 'Sorry.'].map((text) => ({ role: 'agent', text }));
    const problems = await problemsIn([], { guarantees, call: { transcript } });
    expect(problems.map(([, stage, , message]) => [stage, message])).toEqual([
      [undefined, 'The guarantee "once" is broken: the agent said "sorry" 2 times.'],
    ]);
  });

  test.each([
    { visit: 'bye', only_after: { visit: 'order' } },
    { call: 'buy', only_in: ['order'] },
    { visit: 'bye', needs: ['order_id'] },
  ])('is not %j in a call from before a state was renamed', async (guarantee) => {
    const script = [transition('old_order'), user('Small.'), buy(), transition('bye')];
    expect(await kindsIn(script, { guarantees: [guarantee] })).toEqual(['unknown-move']);
  });

  test('is not a call from before a tool was renamed', async () => {
    const script = [toOrder, tool('old_buy'), transition('bye')];
    expect(await kindsIn(script, { guarantees: [paid] })).toEqual(['unknown-move']);
  });

  test('is still found before a lost state, and after one that cannot explain it', async () => {
    const ordered = { visit: 'refund', only_after: { visit: 'order' } };
    const script = [transition('refund'), transition('old'), transition('bye')];
    const kinds = await kindsIn(script, { guarantees: [ordered, paid] });
    expect(kinds.toSorted()).toEqual(['broken-guarantee', 'broken-guarantee', 'unknown-move']);
  });

  test('one that names a lost state is noted, and not broken', async () => {
    const guarantees = [
      { visit: 'bye', only_after: { visit: 'old' } },
      { call: 'buy', only_in: ['old'] },
    ];
    const { report } = await reportOn({ 'call.json': callOf(sale) }, { guarantees });
    expect([report.problems, report.notes]).toEqual([
      [],
      ['What guarantees say of "old" was not checked: the file has no such state.'],
    ]);
  });

  test('one that cannot be read is noted', async () => {
    const { report } = await reportOn(
      { 'call.json': callOf(sale) },
      { guarantees: [{ visit: 7 }] },
    );
    expect(report.notes).toEqual([
      '"a.agent.test.json" has a mistake, so not all of its guarantees were checked.',
    ]);
  });
});
