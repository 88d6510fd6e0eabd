import { describe, expect, test } from 'vitest';
import {
  agentOf,
  extract,
  fixed,
  lookUp,
  messages,
  script,
  state,
  summary,
  to,
  variableFindings,
  withInputs,
} from './agents';

const UNSET = 'warning unset-variable «x»';
const MAYBE = 'warning maybe-unset-variable «x»';
const OPTIONAL = 'info optional-variable «x»';

/** Only the direct edge to `c` passes `x`. */
const detour = (last = state('c', '{{x}}'), more = {}) =>
  agentOf([state('a', '', [to('b'), to('c', 'x')]), state('b', '', [to('c')]), last], more);

/** `a` comes before the edge that passes `x`. */
const early = (first, more = {}) =>
  agentOf([{ ...state('a', '', [to('b', 'x')]), ...first }, state('b', '{{x}}')], more);

describe('unset-variable', () => {
  test('says where the variable is set', async () => {
    expect(await messages(early({ state_prompt: 'Confirm {{x}}.' }))).toEqual([
      'No route to "a" sets "x", so the model sees {{x}} as written. It is set only by the edge from "a" to "b". Set it before this state, give it a default, or list it under "inputs" if it comes with the call.',
    ]);
  });

  test('reports a variable that only a sibling branch sets, and passes it on', async () => {
    const withEdge = (edge) =>
      agentOf([state('a', '', [to('b', 'x'), edge]), state('b'), state('c', '{{x}}')]);
    expect(await summary(withEdge(to('c')))).toEqual([UNSET]);
    expect(await fixed(withEdge(to('c')))).toEqual({
      'Pass "x" on the edge from "a" to "c"': withEdge(to('c', 'x')),
      'Give "x" an empty default': { ...withEdge(to('c')), default_dynamic_variables: { x: '' } },
    });
  });

  test('says so when no call reaches the setter', async () => {
    const agent = agentOf([state('a', '', [to('b', 'x')]), state('b', '{{x}}')], {
      starting_state: 'b',
    });
    expect(await messages(agent)).toEqual([expect.stringContaining('"b" (which no call reaches)')]);
  });

  test.each([
    ['a URL', { tools: [{ ...lookUp(), url: 'https://example.com/{{x}}' }] }],
    ['a header', { tools: [{ ...lookUp(), headers: { 'X-Id': '{{x}}' } }] }],
    ['a number', { tools: [{ type: 'transfer_call', name: 'hand', number: '{{x}}' }] }],
    ['code', { tools: [script('return dv.x.length;')] }],
    ['a nested name', { state_prompt: '{{current_time_{{x}} }}' }],
    ['another edge', { edges: [to('b', 'x'), { ...to('a'), description: 'About {{x}}.' }] }],
  ])('counts a use in %s', async (_, first) => {
    expect(await summary(early(first))).toEqual([UNSET]);
  });

  test('reports a variable once in each state', async () => {
    const agent = agentOf([
      state('a', '{{x}} {{ x }}', [to('b')], [{ ...lookUp(), description: '{{x}}' }]),
      state('b', '{{x}} {{x}}', [to('c', 'x')]),
      state('c'),
    ]);
    expect(await summary(agent)).toEqual([UNSET, UNSET]);
  });
});

describe('maybe-unset-variable', () => {
  test('names the route that lacks the variable', async () => {
    expect(await messages(detour())).toEqual([
      '"x" is not set on the route a → b → c, where the model sees {{x}} as written. Pass it on that route, or give it a default.',
    ]);
  });

  test('passes the variable where the routes meet, not on the last edge', async () => {
    const withEdge = (edge) =>
      agentOf([
        state('a', '', [to('b'), to('c', 'x')]),
        state('b', '', [edge]),
        state('c', '', [to('d')]),
        state('d', '{{x}}'),
      ]);
    expect((await fixed(withEdge(to('c'))))['Pass "x" on the edge from "b" to "c"']).toEqual(
      withEdge(to('c', 'x')),
    );
  });

  test('passes it on every edge that lacks it, and on no way back', async () => {
    const passing = (...names) =>
      agentOf([
        state('a', '', [to('b'), to('c'), to('d', 'x')]),
        state('b', '', [to('d', ...names)]),
        state('c', '', [to('d', ...names)]),
        state('d', '{{x}}', [to('e')]),
        state('e', '', [to('d')]),
      ]);
    expect((await fixed(passing()))['Pass "x" on the 2 edges that lack it']).toEqual(passing('x'));
  });

  test('knows that the starting state is first entered with nothing', async () => {
    const agent = agentOf([state('a', '{{x}}', [to('b')]), state('b', '', [to('a', 'x')])]);
    expect(await summary(agent)).toEqual([MAYBE]);
    expect(await messages(agent)).toEqual([expect.stringContaining('when a call starts in "a"')]);
    expect(Object.keys(await fixed(agent))).toEqual(['Give "x" an empty default']);
  });

  test('keeps a variable through a cycle', async () => {
    const agent = agentOf([
      state('a', '', [to('b', 'x')]),
      state('b', '{{x}}', [to('c')]),
      state('c', '{{x}}', [to('a'), to('b')]),
    ]);
    expect(await summary(agent)).toEqual([]);
  });

  test('shortens a long route to the edge that sets it apart', async () => {
    const chain = Array.from({ length: 50 }, (_, index) =>
      state(`s${index}`, '', [to(`s${index + 1}`)]),
    );
    chain[10].edges.push(to('s20', 'x'));
    const [message] = await messages(agentOf([...chain, state('s50', '{{x}}')]));
    expect(message).toContain('route s0 → … → s19 → s20 → … → s49 → s50, where');
  });

  test('neither reports nor counts a state that no call reaches', async () => {
    const agent = agentOf([
      state('a', '', [to('b', 'x')]),
      state('b', '{{x}}'),
      state('lost', '{{x}}', [to('b')]),
    ]);
    expect(await summary(agent)).toEqual([]);
  });
});

describe('optional-variable', () => {
  const twoWays = (name) =>
    agentOf([
      state('a', '', [to('b'), to('c', 'x')]),
      state('b', '', [to('c', name)]),
      state('c', '{{x}}'),
    ]);

  test('names the edge, and makes the parameter required there', async () => {
    expect(await summary(twoWays('x?'))).toEqual([OPTIONAL]);
    expect(await messages(twoWays('x?'))).toEqual([
      expect.stringContaining('optional on the edge from "b" to "c"'),
    ]);
    expect((await fixed(twoWays('x?')))['Make "x" required']).toEqual(twoWays('x'));
  });

  test('is quiet once an earlier edge has required it', async () => {
    const agent = agentOf([
      state('a', '', [to('b', 'x')]),
      state('b', '', [to('c', 'x?')]),
      state('c', '{{x}}'),
    ]);
    expect(await summary(agent)).toEqual(['hint overwritten-variable «x»']);
  });

  test('gives way to a route that lacks it', async () => {
    const agent = detour();
    agent.states[0].edges[1] = to('c', 'x?');
    expect(await summary(agent)).toEqual([MAYBE]);
  });
});

describe('what sets a variable', () => {
  test.each([lookUp('x'), extract('x')])(
    'a $type tool, for its state and those after',
    async (tool) => {
      const agent = agentOf([
        state('a', '{{x}}', [to('b')]),
        state('b', '{{x}}', [to('c')], [tool]),
        state('c', '{{x}}'),
      ]);
      expect(await messages(agent)).toEqual([
        expect.stringMatching(/^No route to "a" .* the tool "\w+" in "b"/),
      ]);
    },
  );

  test('a general tool, for every state', async () => {
    expect(await summary(detour(undefined, { general_tools: [lookUp('x')] }))).toEqual([]);
  });

  test('a default, even an empty one, but not null', async () => {
    const withDefault = (x) => summary(detour(undefined, { default_dynamic_variables: { x } }));
    expect(await withDefault('none')).toEqual([]);
    expect(await withDefault('')).toEqual([]);
    expect(await withDefault(null)).toEqual([MAYBE]);
  });

  test('a declared input', async () => {
    expect(await summary(detour(), withInputs('x'))).toEqual([]);
  });

  test('a matching contact, ahead of the edge that collects the same field', async () => {
    const agent = agentOf(
      [
        state('a', 'Greet {{first_name}}.', [to('b', 'first_name')]),
        state('b', '{{first_name}} {{last_name}}'),
      ],
      {
        begin_message: 'Hello {{first_name}}.',
      },
    );
    expect(await summary(agent)).toEqual([]);
  });

  test.each(['__proto__', 'constructor', 'two words', 'größe'])(
    'an edge that passes %s',
    async (name) => {
      const agent = agentOf([
        state('a', `{{${name}}}`, [to('b', name)]),
        state('b', `{{${name}}}`),
      ]);
      expect(await summary(agent)).toEqual([`warning unset-variable «${name}»`]);
    },
  );
});

describe('what applies in every state', () => {
  test.each([
    { general_prompt: 'The caller wants {{x}}. Mind {{x}}.' },
    { general_tools: [{ ...lookUp(), url: 'https://example.com/{{x}}' }] },
  ])('gets one info for a variable from an edge: %j', async (general) => {
    expect(await summary(early({}, general))).toEqual(['info maybe-unset-variable «x»']);
  });

  test("has what the starting state's tools set", async () => {
    expect(await summary(early({ tools: [lookUp('x')] }, { general_prompt: '{{x}}' }))).toEqual([]);
  });

  test("has what a single-prompt agent's tools set", async () => {
    expect(await summary({ general_prompt: '{{x}}', general_tools: [extract('x')] })).toEqual([]);
  });
});

describe('the opening message', () => {
  const opening = { begin_message: 'If {{x}} is known to you, welcome.' };

  test.each([
    ['an edge', early({}, opening)],
    ["the starting state's tool", agentOf([state('a', '', [], [lookUp('x')])], opening)],
    ['a general tool', { ...opening, general_prompt: '{{x}}', general_tools: [lookUp('x')] }],
  ])('comes before %s', async (_, agent) => {
    expect(await summary(agent)).toEqual([UNSET]);
    expect(await messages(agent)).toEqual([expect.stringContaining('says {{x}} aloud')]);
  });

  test('has defaults and inputs', async () => {
    expect(await summary(early({}, { ...opening, default_dynamic_variables: { x: '' } }))).toEqual(
      [],
    );
    expect(await summary(early({}, opening), withInputs('x'))).toEqual([]);
  });

  test('has no previous state, which a prompt may always ask for', async () => {
    const text = '{{current_agent_state}} {{previous_agent_state}}';
    const agent = agentOf([state('a', text)], { general_prompt: text, begin_message: text });
    expect(await summary(agent)).toEqual(['warning unset-variable «previous_agent_state»']);
  });
});

describe('text that expects a variable to be unset', () => {
  test.each([
    'If {{x}} is known, skip this.',
    'If {{x}} is already set, confirm {{x}}. Otherwise ask.',
    'Read {{x}} back.\nWhen {{x}} is empty, ask for it.',
    'Check whether "{{x}}" has a value.',
    "If the caller's address {{x}} isn't available, ask.",
    'If {{call_id}}, {{x}} or {{call_type}} is missing, apologize.',
    'Unless you already have {{x}}, ask.',
    'If there is no {{x}}, ask.',
    'If {{x}} still shows curly braces, ask.',
    'Mention {{x}} if known.',
    'Address: {{x}} (if any)',
    'Address: {{x}}. If that is blank, ask.',
    'If available, mention {{x}}.',
    'Wenn {{x}} leer ist, frage nach.',
    'Si {{x}} está vacío, pregunta.',
    'If we have an address on file ({{x}}), confirm it.',
  ])('is quiet where some route sets it, and in vain where none does: %s', async (prompt) => {
    expect(await summary(detour(state('c', prompt)))).toEqual([]);
    expect(await summary(early({ state_prompt: prompt }))).toEqual([UNSET]);
  });

  test.each([
    'Address: {{x}} (may be empty)',
    '{{x}} is not set yet.',
    'Skip this when {{x}} != "".',
    'Ask for the address and store it in {{x}}.',
    'Save the answer as `{{x}}`, then repeat {{x}}.',
    'Record their reply in the variable {{x}}.',
    'Set {{x}} to what they say.',
    'Collect {{call_id}} and {{x}}.',
    'Ask the caller for their {{x}}.',
    '1. Ask where they live -> {{x}}',
    'Ask for the address ({{x}}).',
    '## Information to collect\n- Name\n- Address: {{x}}',
    '## Variables to extract\n- {{x}}',
    'Collect:\n- {{x}}: the street address',
    'Gather the following:\r\n1. {{x}}',
    'Ask the caller for {{x}}.',
    'Get their {{x}}.',
    'Pass {{x}} when you transition.',
    'Known address (may be empty): {{x}}',
    'Address, if any: {{x}}',
    'Do not mention {{x}} yet.',
    'Speichere die Antwort in {{x}}.',
    'Guarda la respuesta en {{x}}.',
  ])('is quiet: %s', async (prompt) => {
    expect(await summary(early({ state_prompt: prompt }))).toEqual([]);
    expect(await summary(detour(state('c', prompt)))).toEqual([]);
  });

  test.each([
    'If the caller agrees, send the van to {{x}}.',
    'If {{x}} is far away, warn about the fee.',
    'Ask if {{x}} is right.',
    'Confirm {{x}}. If the caller objects, apologize.',
    'If {{call_id}} is known, go on. Then confirm {{x}}.',
    'If a slot is available, book it for {{x}}.',
    'Book {{x}} if a slot is available.',
    'Book {{x}}. If no slot is available, apologize.',
    'Say that our store in {{x}} is open.',
    'Save the booking. Then drive to {{x}}.',
    'Keep it short and welcome them to {{x}}.',
    '## Collected so far\n- Address: {{x}}',
    'Collect:\n- The gate code for {{x}}',
    'Pass {{x}} to the tool.',
    'Do not misspell {{x}}.',
    'Ask to speak with {{x}}.',
    'Ask whether the address ({{x}}) is still right.',
    'Tell them that {{x}} is available.',
  ])('is not: %s', async (prompt) => {
    expect(await summary(early({ state_prompt: prompt }))).toEqual([UNSET]);
  });

  test.each(['dv.x ?? ""', 'if (dv.x) { return dv.x; }', 'dv.x?.trim()', 'typeof dv["x"]'])(
    'is quiet in code: %s',
    async (code) => {
      expect(await summary(early({ tools: [script(code)] }))).toEqual([]);
    },
  );

  test('covers every state if it is a test in the general prompt', async () => {
    expect(await summary(detour(undefined, { general_prompt: 'If {{x}} is empty, ask.' }))).toEqual(
      [],
    );
  });

  test('covers no other state', async () => {
    const agent = detour();
    agent.states[0].state_prompt = 'Do not mention {{x}} yet.';
    expect(await summary(agent)).toEqual([MAYBE]);
  });

  test('includes an edge that names what it collects', async () => {
    const edge = { ...to('b', 'x'), description: 'The caller has told us {{x}}.' };
    edge.parameters.properties.x.description = 'Becomes {{x}}.';
    expect(await summary(early({ edges: [edge] }))).toEqual([]);
  });
});

describe('one mistake gives one message', () => {
  const renameKey = (agent, key, typo) => JSON.stringify(agent).replace(`"${key}"`, `"${typo}"`);
  const simple = agentOf([state('a', '', [to('booking', 'x')]), state('booking', '{{x}}')]);

  test.each([
    [
      'a misspelled destination',
      agentOf([
        state('a', '', [to('b'), to('bookng', 'x')]),
        state('b', '', [to('booking')]),
        state('booking', '{{x}}'),
      ]),
    ],
    [
      'a setter behind one',
      agentOf([
        state('a', '', [to('bookng'), to('c')]),
        state('booking', '', [to('c', 'x')]),
        state('c', '{{x}}'),
      ]),
    ],
    ['a misspelled starting state', { ...simple, starting_state: 'aa', general_prompt: '{{x}}' }],
    ['a duplicate edge', agentOf([state('a', '', [to('b'), to('b', 'x')]), state('b', '{{x}}')])],
    [
      'a duplicate state',
      agentOf([state('a', '', [to('b')]), state('a', '', [to('b', 'x')]), state('b', '{{x}}')]),
    ],
    ['a misspelled required name', JSON.stringify(simple).replace('["x"]', '["X"]')],
    ['a misspelled "parameters"', renameKey(simple, 'parameters', 'paramters')],
    [
      'a misspelled "state_prompt"',
      JSON.stringify(simple).replaceAll('state_prompt', 'state_promt'),
    ],
    ['a misspelled "required"', renameKey(simple, 'required', 'requried')],
  ])('%s', async (_, agent) => {
    expect(await summary(agent)).toEqual([]);
  });

  test('a broken edge elsewhere hides nothing', async () => {
    const agent = detour();
    agent.states[1].edges.push(to('nowhere'));
    expect(await summary(agent)).toEqual([MAYBE]);
  });
});

describe('overwritten-variable', () => {
  const twice = (first, second) =>
    agentOf([
      state('a', '', [first]),
      state('b', '', [to('c')]),
      state('c', '', [second]),
      state('d', '{{x}}'),
    ]);

  test('marks the second edge and points to the first', async () => {
    const [finding, ...others] = await variableFindings(twice(to('b', 'x'), to('d', 'x')));
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ rule: 'overwritten-variable', severity: 'hint' });
    expect(finding.message).toContain('that the edge from "a" to "b" collected');
    expect(finding.related[0].span.start).toBeLessThan(finding.span.start);
  });

  test('is quiet for branches that meet only by going back', async () => {
    const agent = agentOf([
      state('a', '', [to('b', 'x'), to('c', 'x')]),
      state('b', '{{x}}', [to('a')]),
      state('c', '{{x}}', [to('a')]),
    ]);
    expect(await summary(agent)).toEqual([]);
  });

  test('is quiet for tools and an edge that set it on purpose', async () => {
    const agent = agentOf([
      state('a', '', [to('b', 'x')], [extract('x')]),
      state('b', '{{x}}', [], [lookUp('x')]),
    ]);
    expect(await summary(agent)).toEqual([]);
  });

  test('is quiet for gates', async () => {
    const text = JSON.stringify(twice(to('b', 'x'), to('d', 'x'))).replaceAll(
      '"string"',
      '"boolean"',
    );
    expect(await summary(text)).toEqual([]);
  });
});
