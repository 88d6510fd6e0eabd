import { describe, expect, test } from 'vitest';
import { END, flow, found, foundAfterFix, run, talk, to, transfer } from './flows/flows';

const CUSTOM = { type: 'custom', name: 'find_slot', url: 'https://example.com/slots' };
const HANG_UP = { type: 'end_call', name: 'end_call' };

/** The same tool and prompt, in a single prompt, a state and a flow. */
const everyKind = (tool, prompt = 'Take bookings.') => [
  { general_prompt: prompt, general_tools: [HANG_UP, tool] },
  {
    general_tools: [HANG_UP],
    starting_state: 'a',
    states: [{ name: 'a', state_prompt: prompt, tools: [tool] }],
  },
  flow([talk('a', prompt, { ...to('end'), type: 'subagent', tools: [tool] }), END]),
];

async function expectInEveryKind(sources, expected) {
  for (const source of sources) {
    expect(await found(source)).toEqual(expected);
  }
}

describe('dead air', () => {
  const silent = (name, more = {}) => ({ ...CUSTOM, name, speak_after_execution: false, ...more });

  test.each([
    [silent('find_slot'), 'Call find_slot and offer the first two.'],
    [silent('get_balance'), 'Use `get_balance`. Then tell the caller what they owe.'],
    [silent('book_slot'), 'Call book_slot, then read the confirmation number to them.'],
    [silent('find_slot'), 'Use find_slot. Clearly communicate the free times.'],
    [silent('book_slot'), 'Give them the result of `book_slot`.'],
    [silent('tally'), 'Read out the sum that tally() returns.'],
    [silent('book_slot'), 'When book_slot returns, let them know.'],
    [
      silent('tally', { response_variables: { sum: 'a' } }),
      'Call tally.\n- Say that it comes to {{sum}}.',
    ],
  ])('%# is found and mended', async (tool, prompt) => {
    await expectInEveryKind(everyKind(tool, prompt), [`warning dead-air «${tool.name}»`]);
    expect(await foundAfterFix(everyKind(tool, prompt)[0])).toEqual([]);
  });

  test.each([
    [silent('log_call'), 'Call log_call, and tell them that someone will ring back.'],
    [silent('find_slot'), 'Call find_slot and say goodbye.'],
    [silent('find_slot'), 'Call find_slot. Do not read the result out.'],
    [silent('find_slot'), 'Tell them to hold on, and call find_slot.'],
    [silent('log_call'), 'Call log_call with the outcome, and tell them to drive safely.'],
    [silent('log_call'), 'Report the outcome using log_call.'],
    [silent('find_slot'), 'Never read out the result of find_slot.'],
    [silent('find_slot'), 'Call find_slot and provide the day as its argument.'],
    [silent('find_slot'), 'Call find_slot for the log. Give our address if they ask.'],
    [CUSTOM, 'Call find_slot and offer the first two.'],
  ])('%# is none', (tool, prompt) => expectInEveryKind(everyKind(tool, prompt), []));

  test('a function node is followed by the next node, whatever its tool says', async () => {
    const tools = [{ ...silent('find_slot'), tool_id: 'tool-1' }];
    const ask = talk('ask', 'Call find_slot and offer the first two.', to('look'));
    expect(await found(flow([ask, run('look', 'end'), END], { tools }))).toEqual([]);
  });
});

test.each([
  'https://',
  '',
  'slots.example.com/free',
  'http://localhost:3000/a',
  'http://192.168.1.20/a',
  'http://backend:8000/a',
  'https://your-domain.com/a',
  'https://YOUR_APP_URL.com/a',
  'https://YOUR-DEPLOYMENT.example/a',
  'https://xxxx.tunnel.example/a',
])('the URL %j cannot work', (url) =>
  expectInEveryKind(everyKind({ ...CUSTOM, url }), [`warning unusable-tool-url «${url || '""'}»`]),
);

test.each([
  '${API}/slots',
  'https://${HOST}/slots',
  'https://{{user_number}}.example.com',
  'https://yourtown.example',
  'https://your-plumber.example',
  'https://todo-list.example',
  'https://replace-tyres.example',
  'https://10minutes.example/a',
])('the URL %j may work', (url) => expectInEveryKind(everyKind({ ...CUSTOM, url }), []));

test.each([
  [{ ...CUSTOM, type: 'function' }, 'unknown-tool-type «function»'],
  [{ ...CUSTOM, type: 'Custom' }, 'unknown-tool-type «Custom»'],
  [
    { type: 'extract_dv', name: 'note', description: 'Notes.', variables: [] },
    'unknown-tool-type «extract_dv»',
  ],
  [{ ...CUSTOM, headers: [] }, 'list-for-map «[]»'],
  [{ ...CUSTOM, query_params: [{ key: 'day', value: 'today' }] }, 'list-for-map «[»'],
])('%j is found and mended', async (tool, finding) => {
  await expectInEveryKind(everyKind(tool), [`warning ${finding}`]);
  expect(await foundAfterFix(everyKind(tool)[0])).toEqual([]);
});

test.each([
  [{}, ['warning transfer-without-destination «to_desk»']],
  [
    { transfer_destination: { type: 'predefined', number: '' } },
    ['warning transfer-without-destination «to_desk»'],
  ],
  [{ number: '+14155550100' }, []],
  [{ transfer_destination: { type: 'inferred', prompt: 'The desk.' } }, []],
])('a transfer with %j gives %j', (settings, expected) =>
  expectInEveryKind(everyKind({ type: 'transfer_call', name: 'to_desk', ...settings }), expected),
);

test('a transfer node needs a number too', async () => {
  const desk = transfer('desk', 'end', '');
  expect(await found(flow([desk, END]))).toEqual(['warning transfer-without-destination «desk»']);
});

test.each(['tools', 'functions'])('tools under %j are lost', async (key) => {
  expect(await found({ general_prompt: 'Call find_slot.', [key]: [CUSTOM] })).toEqual([
    `warning misspelled-key «${key}»`,
  ]);
});

describe('words that are spoken as they are written', () => {
  const spoken = (text) => [
    { begin_message: text, general_tools: [HANG_UP] },
    flow([{ ...talk('a', text, to('end')), instruction: { type: 'static_text', text } }, END]),
  ];

  test.each([
    ['[GARAGE NAME]', 'spoken-blank'],
    ['[Agent Name]', 'spoken-blank'],
    ['[Company]', 'spoken-blank'],
    ['[Salon]', 'spoken-blank'],
    ['<your name>', 'spoken-blank'],
    ['{garage}', 'malformed-variable'],
  ])('%s is a blank', (blank, rule) =>
    expectInEveryKind(spoken(`This is ${blank}.`), [`warning ${rule} «${blank}»`]),
  );

  test.each([
    ['static_text', ['warning spoken-blank «[Agent Name]»']],
    ['prompt', []],
  ])("a blank in a tool's line of the type %s", (type, expected) => {
    const line = {
      speak_during_execution: true,
      execution_message_type: type,
      execution_message_description: '[Agent Name] is looking.',
    };
    return expectInEveryKind(everyKind({ ...CUSTOM, ...line }), expected);
  });

  test('a blank that repeats is one finding, and one fix fills all', async () => {
    const [source] = spoken('This is [Salon]. Welcome to [Salon].');
    expect(await found(source)).toEqual(['warning spoken-blank «[Salon]»']);
    expect(await foundAfterFix(source, ['salon'])).toEqual([]);
  });

  test.each([
    '[pause] Hello.',
    '[laughs] Hello.',
    '[LONG PAUSE] Hello.',
    '[CLEARS THROAT] Hello.',
    '<break time="1s"/> Hello.',
  ])('%j has none', (text) => expectInEveryKind(spoken(text), []));
});

test.each([
  ['These variables are known: {garage}.', ['warning malformed-variable «{garage}»']],
  ['## Dynamic variables\n- {garage}: our name', ['warning malformed-variable «{garage}»']],
  ['Our variables:\n\n* `{garage}`', ['warning malformed-variable «{garage}»']],
  ['You work for [Your Business Name].', ['info spoken-blank «[Your Business Name]»']],
  ['Say: "Good morning, this is [Agent Name]."', ['info spoken-blank «[Agent Name]»']],
  ['You are [AGENT_NAME], a receptionist.', ['info spoken-blank «[AGENT_NAME]»']],
  ['Open with "My name is [Your Name]".', ['info spoken-blank «[Your Name]»']],
  ['You are Nora. Say: "This is [Agent Name]."', []],
  ['You are a receptionist named Nora. Say: "I am [your name]."', []],
  ['Say: "I will put you through to [Agent Name]."', []],
  ['Say: "Is [your email] right, [NAME]?"', []],
  ['Say: "Your slot is on {day}."', []],
  ['Never read out a variable such as {garage}.', []],
  ['${file:prompts/main.md}', ['info prompt-not-checked «${file:prompts/main.md}»']],
  ['See prompts/main.md', ['info prompt-not-checked «See prompts/main.md»']],
  ['__PROMPT__', ['info prompt-not-checked «__PROMPT__»']],
  ['Point them to the file terms.txt', []],
])('the prompt %j gives %j', (prompt, expected) =>
  expectInEveryKind(everyKind(CUSTOM, prompt), expected),
);
