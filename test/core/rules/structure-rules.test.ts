import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../core/config/config';
import { END_CALL, edgeTo, retellAgent } from '../../../core/rules/example-parts';
import { findingsIn } from '../../support/findings';

const state = (name, ...destinations) => ({
  name,
  edges: destinations.map((each) => edgeTo(each)),
});
const ending = (base, tool = END_CALL) => ({ ...base, tools: [tool] });
const dialgem = (...states) => ({
  ...retellAgent(...states),
  agent_type: 'multi_prompt',
  general_tools: undefined,
});
const noGeneralTools = (...states) => ({ ...retellAgent(...states), general_tools: [] });

/** Tests a rule with cases of: what it is about, the agent, and what gets underlined. */
function cases(rule, table) {
  describe(rule, () => {
    test.each(table)('%s', async (_, agent, expected) => {
      const findings = (await findingsIn(agent)).filter((finding) => finding.rule === rule);
      expect(findings.map(({ at }) => at)).toEqual(expected);
    });
  });
}

cases('unreachable-state', [
  ['an island', retellAgent(state('a'), state('b', 'c'), state('c', 'b')), ['b', 'c']],
  [
    'states that the start skips',
    { ...retellAgent(state('a', 'b'), state('b')), starting_state: 'b' },
    ['a'],
  ],
  ['an implicit start', { states: [state('a'), state('b')] }, ['b']],
  [
    'not what a misspelled edge meant',
    retellAgent(state('a', 'bookng'), state('booking', 'c'), state('c')),
    [],
  ],
  [
    'not with an unknown start',
    { ...retellAgent(state('a', 'b'), state('b')), starting_state: 'x' },
    [],
  ],
  [
    'not a duplicate, nor what it leads to',
    retellAgent(state('a'), state('a', 'b'), state('b')),
    [],
  ],
  [
    'not behind an edge without a destination',
    retellAgent({ name: 'a', edges: [{}] }, state('b')),
    [],
  ],
  [
    'not behind a misspelled list',
    retellAgent({ name: 'a', Edges: [edgeTo('b')] }, state('b')),
    [],
  ],
]);

cases('cannot-end', [
  [
    'a dead end and a loop',
    noGeneralTools(ending(state('a', 'b', 'c')), state('b'), state('c', 'd'), state('d', 'c')),
    ['b', 'c', 'd'],
  ],
  ['no ending tool at all', noGeneralTools(state('a', 'b'), state('b')), ['"general_tools"']],
  ['not before a state that ends', noGeneralTools(state('a', 'b'), ending(state('b'))), []],
  [
    'not with a transfer',
    noGeneralTools(ending(state('a'), { type: 'transfer_call', name: 'desk' })),
    [],
  ],
  ['not in a partial update', { states: [ending(state('a', 'b')), state('b')] }, []],
  ['not in Dialgem', { ...dialgem(state('a')), general_tools: [] }, []],
  [
    'not behind a misspelled edge',
    noGeneralTools(state('a', 'godbye'), ending(state('goodbye'))),
    [],
  ],
]);

const withParameters = (properties, required) => ({
  general_tools: [{ ...END_CALL, parameters: { type: 'object', properties, required } }],
});
cases('unknown-required-property', [
  ['at the top', withParameters({ day: {} }, ['day', 'Time', 'toString']), ['Time', 'toString']],
  [
    'in a list of objects',
    withParameters({ all: { items: { properties: {}, required: ['id'] } } }, []),
    ['id'],
  ],
  [
    'not in a free-form object',
    withParameters({ extra: { type: 'object', required: ['id'] } }, []),
    [],
  ],
]);

const described = (description) => [
  { name: 'a', edges: [{ destination_state_name: 'booking', description }] },
  state('booking'),
];
cases('empty-edge-description', [
  ['a blank one', retellAgent(...described(' ')), ['" "']],
  ['an absent one in Dialgem', dialgem(...described(undefined)), ['booking']],
  ['not an absent one in Retell, which is an error', retellAgent(...described(undefined)), []],
]);

cases('vague-edge-description', [
  ...['Move on when ready', 'when done', 'Next step.', 'Go to booking', 'If appropriate'].map(
    (text) => [text, retellAgent(...described(text)), [text]],
  ),
  ...['The caller is ready to pay.', 'Booking is complete', 'Wenn der Anrufer buchen will', ''].map(
    (text) => [`not "${text}"`, retellAgent(...described(text)), []],
  ),
]);

const named = (length) => retellAgent(state('a', 'b'.repeat(length)), state('b'.repeat(length)));
cases('transition-name-too-long', [
  ['51 characters', named(51), ['b'.repeat(51)]],
  ['not 50', named(50), []],
  ['not 65, which is an error', named(65), []],
  ['not a state that no edge leads to', retellAgent(state('b'.repeat(51))), []],
]);

const KEY = 'k7Qe91ZpLm20Vx58';
cases('plaintext-secret', [
  ['in a general tool', { general_tools: [{ ...END_CALL, cal_api_key: KEY }] }, [KEY]],
  [
    'in a state tool',
    retellAgent(ending(state('a'), { headers: { Authorization: `Bearer ${KEY}` } })),
    [KEY],
  ],
  ['for an MCP server', { mcps: [{ url: `https://example.com/?token=${KEY}` }] }, [KEY]],
  ['as a default', { default_dynamic_variables: { api_key: KEY } }, [KEY]],
  ['not a placeholder', { general_tools: [{ ...END_CALL, cal_api_key: '${CAL_KEY}' }] }, []],
]);

cases('misspelled-key', [
  ['a near key', retellAgent({ name: 'a', statePrompt: '' }), ['statePrompt']],
  ['not any unknown key', retellAgent({ name: 'a', colour: '' }), []],
]);

const words = (count) => ' word'.repeat(count);
cases('long-prompt', [
  [
    'a state',
    { general_prompt: words(3000), states: [{ name: 'a', state_prompt: words(1100) }, state('b')] },
    ['a'],
  ],
  [
    'the general prompt, once',
    { general_prompt: words(4001), states: [state('a'), state('b')] },
    ['"general_prompt"'],
  ],
  ['not at the line', { general_prompt: words(4000) }, []],
  ['not past the limit, which is an error', { general_prompt: words(40_000) }, []],
  ['not in Dialgem', { system_prompt: words(5000) }, []],
]);

test('the config moves the billing line', async () => {
  const findings = await findingsIn(
    { system_prompt: words(101) },
    { ...DEFAULT_CONFIG, billingTokens: 100 },
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['long-prompt']);
});

cases('no-way-back', [
  [
    'the first state of each one-way branch',
    retellAgent(state('a', 'b', 'd'), state('b', 'c'), state('c'), state('d', 'a')),
    ['b'],
  ],
  [
    'not with a way back further on',
    retellAgent(state('a', 'b'), state('b', 'c'), state('c', 'a')),
    [],
  ],
  [
    'not with a menu after the start',
    retellAgent(state('a', 'menu'), state('menu', 'c'), state('c', 'menu')),
    [],
  ],
  [
    'not a state that ends the call',
    retellAgent(state('a', 'b', 'say_goodbye'), ending(state('b')), state('say_goodbye')),
    [],
  ],
  ...['wrong_number', 'NotInterested', 'endCall', 'transfer', 'human-handoff', 'emergency'].map(
    (name) => [`not the ending ${name}`, retellAgent(state('a', name), state(name)), []],
  ),
  ...['transfer_funds', 'weekend_hours', 'complete_order'].map((name) => [
    `${name}, which is no ending`,
    retellAgent(state('a', name), state(name)),
    [name],
  ]),
  [
    'not an ending in two steps',
    retellAgent(state('a', 'opt_out'), state('opt_out', 'goodbye'), state('goodbye')),
    [],
  ],
  [
    'an ending by name that leads on to more work',
    retellAgent(state('a', 'escalation'), state('escalation', 'b'), state('b')),
    ['escalation'],
  ],
  ...[
    [{ general_prompt: 'You make outbound calls for a gym.' }, []],
    [{ general_prompt: 'Be kind. You are calling members whose card has expired.' }, []],
    [{ general_prompt: 'You are Ola from the gym, calling a new member.' }, []],
    [{ begin_message: "Hello, I'm calling about your membership." }, []],
    [{ begin_message: 'Hello, this is the gym calling.' }, []],
    [{ begin_message: 'This is the gym, thanks for calling.' }, ['b']],
    [{ begin_message: 'This is the gym, who is calling?' }, ['b']],
    [{ general_prompt: 'Ask: "What is it that you are calling about?"' }, ['b']],
    [{ general_prompt: 'You never make outbound calls.' }, ['b']],
  ].map(([words, expected]) => [
    `who calls whom in ${JSON.stringify(words)}`,
    { ...retellAgent(state('a', 'b'), state('b')), ...words },
    expected,
  ]),
]);

const prompted = (prompt) => retellAgent({ name: 'a', state_prompt: prompt });
cases('multi-job-state', [
  ['three steps', prompted('Hi.\nFirst, greet. Then ask.\nFinally, book.'), ['First']],
  [
    'not a first name',
    prompted('Ask for their first name, then spell it, and finally thank them.'),
    [],
  ],
  ['not two steps', prompted('First greet, then ask.'), []],
]);

const transferTo = (number) => ({ type: 'transfer_call', name: 'desk', number });
cases('ending-tool-in-state', [
  [
    'once for all copies',
    noGeneralTools(ending(state('a')), ending(state('b'), { description: 'Bye.', ...END_CALL })),
    ['end_call'],
  ],
  [
    'not when one state lacks it',
    noGeneralTools(ending(state('a')), ending(state('b')), state('c')),
    [],
  ],
  [
    'not transfers to different numbers',
    noGeneralTools(ending(state('a'), transferTo('+1')), ending(state('b'), transferTo('+2'))),
    [],
  ],
]);

const customTool = (fields) => ({
  general_prompt: '',
  general_tools: [{ type: 'custom', name: 'find', url: 'https://example.com', ...fields }],
});

cases('unsupported-value', [
  ['a temperature', { general_prompt: '', model_temperature: 1.7 }, ['1.7']],
  ['a first speaker', { general_prompt: '', start_speaker: 'bot' }, ['"bot"']],
  [
    'a request',
    customTool({ timeout_ms: 10, max_retry: 6, method: 'FETCH' }),
    ['10', '6', '"FETCH"'],
  ],
  ['a long description', customTool({ description: 'a'.repeat(1025) }), ['"description"']],
  ["a script's own time limit", customTool({ type: 'code', timeout_ms: 120_000 }), ['120000']],
  [
    'not the limits themselves',
    customTool({ timeout_ms: 1000, max_retry: 5, description: 'a'.repeat(1024) }),
    [],
  ],
  [
    'not null, nor a wrong type',
    customTool({ timeout_ms: null, max_retry: '9', method: null }),
    [],
  ],
  ['not an unknown tool type', customTool({ type: 'new', timeout_ms: 1 }), []],
  ['not Dialgem', { ...customTool({ timeout_ms: 100 }), agent_type: 'llm' }, []],
]);
