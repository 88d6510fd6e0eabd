import { describe, expect, test } from 'vitest';
import {
  branch,
  component,
  END,
  enter,
  extract,
  firstMessage,
  flow,
  found,
  foundAfterFix,
  GOES_BACK,
  isGlobal,
  LOOK_UP,
  on,
  run,
  talk,
  to,
  transfer,
  when,
} from './flows';

const STUB = 'Describe the transition condition';
const TOOLS = { tools: [LOOK_UP] };
const ask = (more) => talk('ask', 'Ask what they need.', more);
const example = (destination) => ({
  finetune_transition_examples: [{ id: 'x', transcript: [], destination_node_id: destination }],
});
const sorting = (...formulas) =>
  flow([
    branch(
      'sort',
      formulas.map((each) => when(each, 'end')),
      'end',
    ),
    END,
  ]);
const onlyOn = (...formulas) => formulas.map((each) => when(each, 'end'));
const PLAN = { name: 'plan', type: 'enum', choices: ['gold', 'basic'] };

describe('what real flows do on purpose', () => {
  test.each([
    ['no else on a speaking node', flow([ask(to('end')), END])],
    ['two edges to one node', flow([ask(to('end', 'end')), END])],
    ['loose nodes in flex mode', flow([ask({}), talk('other', 'Help.'), END], { flex_mode: true })],
    [
      'a global that no edge leads to',
      flow([ask(to('end')), talk('help', 'Help.', isGlobal(GOES_BACK)), END]),
    ],
    [
      'a node behind a global',
      flow([
        ask(to('end')),
        talk('help', 'Help.', { ...isGlobal(), ...to('desk') }),
        transfer('desk', 'end'),
        END,
      ]),
    ],
    [
      'names that repeat or have spaces',
      flow([ask({ ...to('end'), name: 'The same' }), { ...END, name: 'The same' }]),
    ],
    [
      'a silent node with prompt edges alone',
      flow([{ ...run('look', 'end'), else_edge: undefined, ...to('end') }, END], TOOLS),
    ],
    [
      'a shared tool',
      flow([run('look', 'end', { tool_type: 'shared', tool_id: 'kept-elsewhere' }), END]),
    ],
    ['a shared component', flow([enter('verify', 'end', { component_type: 'shared' }), END])],
    [
      'one id in the flow and in a component',
      flow([enter('verify', 'end'), END], { components: [component([END])] }),
    ],
    [
      'a subagent that hangs up itself',
      flow([{ ...ask({}), type: 'subagent', tools: [{ type: 'end_call', name: 'hang_up' }] }]),
    ],
    ['unknown keys', flow([ask({ ...to('end'), parameter_mapping: {} }), END], { made_up: 1 })],
    [
      'an example that stays, moves or jumps',
      flow([
        ask({ ...to('end'), ...example(undefined) }),
        talk('help', 'Help.', { ...isGlobal(), ...to('end'), ...example('end') }),
        { ...talk('more', 'Go on.', { ...isGlobal(), ...to('end') }), ...example('help') },
        END,
      ]),
    ],
    [
      'a tool that the next node runs',
      flow(
        [talk('ask', 'Get the name, then call `find_pet`.', to('look')), run('look', 'end'), END],
        TOOLS,
      ),
    ],
    [
      'a move named by title, through a silent node',
      flow(
        [
          talk('ask', 'Then transition to Wrap_Up.', to('look')),
          run('look', 'end'),
          { ...END, name: 'Wrap_Up' },
        ],
        TOOLS,
      ),
    ],
  ])('%s gets no finding', async (_name, source) => {
    expect(await found(source)).toEqual([]);
  });
});

describe('what is broken', () => {
  test.each([
    ['error unknown-starting-state «nope»', flow([END], { start_node_id: 'nope' })],
    ['error unknown-destination «endd»', flow([ask(to('endd')), END])],
    [
      'error unknown-destination «Goodbye»',
      flow([ask(to('Goodbye')), { ...END, name: 'Goodbye' }]),
    ],
    ['error self-edge «ask»', flow([ask(to('ask', 'end')), END])],
    [
      'error duplicate-edge-id «e»',
      flow([
        ask({
          edges: [{ ...on('They are done.', 'end'), id: 'e' }],
          else_edge: { ...on('Else', 'end'), id: 'e' },
        }),
        END,
      ]),
    ],
    [
      'error wrong-fixed-prompt «Go on»',
      flow([ask({ skip_response_edge: on('Go on', 'end') }), END]),
    ],
    ['error orphaned-example «gone»', flow([ask({ ...to('end'), ...example('gone') }), END])],
    [
      'error unknown-tool «find_pet»',
      flow([run('look', 'end', { tool_id: 'find_pet' }), END], TOOLS),
    ],
    ['warning missing-starting-state «null»', flow([END], { start_node_id: null })],
    [
      'warning unknown-node-type «logic_split»',
      flow([{ ...branch('sort', [], 'end'), type: 'logic_split' }, END]),
    ],
    [
      'warning unconnected-edge «edge-2»',
      flow([ask({ edges: [on('They are done.', 'end'), on('They want a vet.')] }), END]),
    ],
    [
      'info unconnected-edge «edge-2»',
      flow([ask({ edges: [on('They are done.', 'end'), on(STUB)] }), END]),
    ],
    [
      'warning unavailable-tool «find_pet»',
      flow([run('look', 'ask'), talk('ask', 'Call `find_pet`.', to('end')), END], TOOLS),
    ],
    ['info unused-tool «find_pet»', flow([END], TOOLS)],
  ])('%s, and its fix mends it', async (finding, source) => {
    expect(await found(source)).toEqual([finding]);
    expect(await foundAfterFix(source)).toEqual([]);
  });

  test.each([
    [['error duplicate-state «end»', 'error duplicate-state «end»'], flow([END, END])],
    [
      ['error unknown-destination «end»'],
      flow([enter('verify', 'end'), END], { components: [component([ask(to('end'))])] }),
    ],
    [
      ['warning unknown-component «other»'],
      flow([enter('verify', 'end', { component_id: 'other' }), END], {
        components: [component([END])],
      }),
    ],
    [['info unused-tool «Part»'], flow([END], { components: [component([END])] })],
    [
      ['warning unreachable-state «Lost»'],
      flow([END, talk('node-1', 'Help.', { name: 'Lost', ...to('end') })]),
    ],
    [['warning dead-end «more»'], flow([ask(to('more')), talk('more', 'Go on.')])],
    [['warning dead-end «help»'], flow([ask(to('end')), talk('help', 'Help.', isGlobal()), END])],
    [
      ['warning dead-end «ask»'],
      flow([enter('verify', 'end'), END], { components: [component([ask({})])] }),
    ],
    [['info dead-end «ask»'], flow([ask({})])],
    [['info cannot-end «ask»'], flow([ask(to('more')), talk('more', 'Go on.', to('ask'))])],
    [
      [`warning empty-edge-description «"${STUB}"»`],
      flow([ask({ edges: [on(STUB, 'end')] }), END]),
    ],
    [['warning empty-instruction «" "»'], flow([talk('ask', ' ', to('end')), END])],
    [
      ['warning missing-edge «Wrap_Up»'],
      flow([
        talk('ask', 'Then transition to Wrap_Up.', to('more')),
        talk('more', 'Go on.', to('end')),
        { ...END, name: 'Wrap_Up' },
      ]),
    ],
  ])('%j', async (findings, source) => {
    expect(await found(source)).toEqual(findings);
  });

  test('a name in place of an id is told the id', async () => {
    const source = flow([ask(to('Goodbye')), { ...END, name: 'Goodbye' }]);
    expect(await firstMessage(source)).toBe(
      'This edge leads to "Goodbye", which is not a node. Did you mean "end", the id of "Goodbye"?',
    );
  });

  test('ids made from the time are no slips for each other', async () => {
    const source = flow([
      ask(to('node-1747143198488', 'node-1747143198489')),
      { ...END, id: 'node-1747143198488' },
    ]);
    expect(await firstMessage(source)).not.toContain('Did you mean');
  });

  test('Dialgem has no set phrases', async () => {
    const body = flow([ask({ skip_response_edge: on('Go on', 'end') }), END]);
    expect(await found({ agent_type: 'flow', flow_config: body })).toEqual([]);
  });
});

describe('equations', () => {
  const INPUTS = ['a', 'b'];
  const silent = (...formulas) =>
    flow(
      [run('look', undefined, { else_edge: undefined, edges: onlyOn(...formulas) }), END],
      TOOLS,
    );

  test.each([
    ['an earlier, wider range', sorting('{{a}} > 4', '{{a}} >= 8'), '«edge-2»'],
    ['a repeat', sorting('{{a}} == x', '{{a}} == x'), '«edge-2»'],
    ['two earlier halves', sorting('{{a}} == x', '{{a}} != x', '{{b}} == y'), '«edge-3»'],
    ['an earlier test that it exists', sorting('{{a}} exists', '{{a}} == x'), '«edge-2»'],
    ['two values at once', sorting('{{a}} == x && {{a}} == y'), '«edge-1»'],
    ['an empty range', sorting('{{a}} > 5 && {{a}} < 3'), '«edge-1»'],
    ['an order against a word', sorting('{{a}} >= many'), '«many»'],
    [
      'a skip edge',
      flow([ask({ ...to('end'), skip_response_edge: on('Skip response', 'end') }), END]),
      '«edge-1»',
    ],
    [
      'an always edge',
      flow([ask({ ...to('end'), always_edge: on('Always', 'end') }), END]),
      '«edge-1»',
    ],
    [
      'an enum',
      flow([extract('note', PLAN, 'sort'), branch('sort', onlyOn('{{plan}} == Gold'), 'end'), END]),
      '«Gold»',
    ],
    [
      'a boolean',
      flow([
        extract('note', { name: 'ok', type: 'boolean' }, 'sort'),
        branch('sort', onlyOn('{{ok}} == yes'), 'end'),
        END,
      ]),
      '«yes»',
    ],
  ])('an edge is impossible for %s', async (_name, source, at) => {
    expect(await found(source, INPUTS)).toEqual([`warning impossible-edge ${at}`]);
  });

  test.each([
    ['the narrow range first', sorting('{{a}} > 8', '{{a}} > 4')],
    ['a range between whole numbers', sorting('{{a}} > 1 && {{a}} < 2')],
    ['another spelling of a number', sorting('{{a}} == 5', '{{a}} >= 5 && {{a}} <= 5')],
    ['either of two values', sorting('{{a}} == x || {{a}} == y')],
    ['two parts of one text', sorting('{{a}} contains x && {{a}} contains y')],
    ['two variables against each other', sorting('{{a}} == {{b}}', '{{a}} > {{b}}')],
    [
      'a choice of an enum',
      flow([extract('note', PLAN, 'sort'), branch('sort', onlyOn('{{plan}} == gold'), 'end'), END]),
    ],
    ['equations that leave nothing over', silent('{{pet}} exists', '{{pet}} not_exist')],
    [
      'a subagent whose tool sets the variable',
      flow(
        [
          { ...ask({ edges: onlyOn('{{pet}} exists') }), type: 'subagent', tool_ids: ['tool-1'] },
          END,
        ],
        TOOLS,
      ),
    ],
    [
      'a speaking node that waits for the clock',
      flow([ask({ edges: onlyOn('{{session_duration_ms}} > 60000') }), END]),
    ],
    [
      'a speaking node with every choice',
      flow([
        extract('note', PLAN, 'ask'),
        ask({ edges: onlyOn('{{plan}} == gold', '{{plan}} == basic') }),
        END,
      ]),
    ],
    [
      'a retry that tests its result',
      flow([run('look', 'sort'), branch('sort', onlyOn('{{pet}} exists'), 'look'), END], TOOLS),
    ],
    [
      'a circle that no values follow',
      flow([
        branch('one', [when('{{a}} == x', 'two')], 'end'),
        branch('two', onlyOn('{{a}} == x'), 'one'),
        END,
      ]),
    ],
    [
      'a circle through a speaking node',
      flow([ask(to('sort')), branch('sort', onlyOn('{{a}} == x'), 'ask'), END]),
    ],
  ])('nothing is found for %s', async (_name, source) => {
    expect(await found(source, INPUTS)).toEqual([]);
  });

  test('true and false still miss a failed tool', async () => {
    const source = silent('{{pet}} == true', '{{pet}} == false');
    expect(await found(source)).toEqual(['warning no-fallback «look»']);
    expect(await foundAfterFix(source)).toEqual([]);
  });

  test('a speaking node waits in vain for what it cannot set', async () => {
    expect(await found(flow([ask({ edges: onlyOn('{{a}} == x') }), END]), INPUTS)).toEqual([
      'warning stuck-node «ask»',
    ]);
  });

  test('a silent circle is reported once, with its route', async () => {
    const source = flow(
      [run('look', 'sort'), branch('sort', onlyOn('{{direction}} == outbound'), 'look'), END],
      TOOLS,
    );
    expect(await found(source)).toEqual(['warning silent-loop «look»']);
    expect(await firstMessage(source)).toContain('look → sort → look');
  });
});
