import { describe, expect, test } from 'vitest';
import { addChatDraft, draftFromChat } from '../../../../core/scenarios/drafts/chat-draft';
import { runScenario } from '../../../../core/scenarios/run-scenario';
import { readRecordings } from '../../../../core/testfiles/read-recordings';
import { withRecordings } from '../../../../core/testfiles/write-recordings';
import { agentFrom, calls, chatWith, NEW_FILE, says, shopSource } from '../../../support/drafts';
import { importCall } from '../../../support/import-call';

const shop = agentFrom(shopSource());
const ORDER = ['Rye, please', calls('transition_to_ordering', { item: 'rye' })];
const IN_ORDERING = { state: 'ordering' };

const stock = (count) => `{"stock":[{"count":${count}}]}`;
const checks = (args, text) => [calls('check_stock', args), { result: { text } }];

/** The scenario as written, once it has replayed as passed from its stored recording. */
async function save(events, agent = shop) {
  const draft = await draftFromChat(agent, events);
  expect(draft.reason).toBeUndefined();
  const saved = await addChatDraft(NEW_FILE, agent, draft);
  expect(saved.reason).toBeUndefined();
  const [recording] = readRecordings(withRecordings(undefined, [saved.recording], saved));
  const result = await runScenario(saved.added[0], { agent, mode: 'replay', recording });
  expect(result).toMatchObject({ status: 'passed', failures: [] });
  return JSON.parse(saved.text).scenarios[0];
}

const saveChat = async (steps, start = {}) => save(await chatWith(shop, steps, start));
const reasonFor = async (steps, start = {}) =>
  (await draftFromChat(shop, await chatWith(shop, steps, start))).reason;

test('expects what happened, with the inputs and the results that it had', async () => {
  const steps = [...ORDER, ...checks({}, stock(3)), says('We have 3.'), 'Bye', calls('end_call')];

  expect(await saveChat(steps, { inputs: { shop: 'Crumbs' } })).toEqual({
    name: 'Rye, please',
    dynamic_variables: { shop: 'Crumbs' },
    tool_mocks: [{ tool_name: 'check_stock', input_match_rule: { type: 'any' }, output: stock(3) }],
    turns: [
      {
        user: 'Rye, please',
        expect: {
          state: 'ordering',
          called: ['check_stock'],
          variables: { left: '3' },
        },
      },
      { user: 'Bye', expect: { called: ['end_call'] } },
    ],
    expect: { path: ['greeting', 'ordering'], ended: true },
  });
});

test('takes what was set before anyone spoke as the start', async () => {
  const scenario = await saveChat([
    { type: 'variables-set', values: { item: 'rye' } },
    { type: 'state-set', state: 'ordering', cause: 'chosen' },
    'Two',
    says('Fine.'),
  ]);

  expect(scenario).toMatchObject({
    starting_state: 'ordering',
    dynamic_variables: { item: 'rye' },
  });
});

test('fixes the clock of an agent that reads it, and saves a bare opening', async () => {
  const agent = agentFrom({ general_prompt: 'It is {{current_time}}.', start_speaker: 'agent' });

  expect(await save(await chatWith(agent, [says('Hello.')], { at: 0 }), agent)).toEqual({
    name: 'opens the call',
    clock: '1970-01-01T00:00:00.000Z',
    turns: [],
    expect: { ended: false },
  });
});

test('follows a state that was renamed during the chat', async () => {
  const today = agentFrom(JSON.parse(JSON.stringify(shopSource()).replaceAll('ordering', 'order')));
  const file = { revision: '', states: [] };
  const rename = (from, to) => ({ type: 'file-changed', file, renamed: [{ from, to }] });
  const events = await chatWith(shop, [...ORDER, says('How many?')]);

  const scenario = await save([...events, rename('ordering', 'x'), rename('x', 'order')], today);

  expect(scenario.expect.path).toEqual(['greeting', 'order']);
});

describe('tool results', () => {
  const mocksOf = async (...steps) =>
    (await saveChat(['Hi', ...steps, says('So.')], IN_ORDERING)).tool_mocks;

  test('that differ are told apart by their arguments, the narrowest first', async () => {
    const mocks = await mocksOf(...checks({}, stock(9)), ...checks({ item: 'rye' }, stock(1)));

    expect(mocks.map((mock) => [mock.input_match_rule.args, mock.output])).toEqual([
      [{ item: 'rye' }, stock(1)],
      [{}, stock(9)],
    ]);
  });

  test('are not told apart by the waiting line, which a model words anew each time', async () => {
    const mocks = await mocksOf(
      ...checks({ item: 'rye', execution_message: 'One moment.' }, stock(1)),
      ...checks({ item: 'bun', execution_message: 'Let me look.' }, stock(2)),
    );

    expect(mocks.map((mock) => mock.input_match_rule.args)).toEqual([
      { item: 'rye' },
      { item: 'bun' },
    ]);
  });

  test('that are blank still get a mock', async () => {
    expect(await mocksOf(...checks({}, ''))).toMatchObject([{ output: '{}' }]);
  });

  test('keep a failed transfer failed', async () => {
    const busy = { result: { text: 'Busy.', successful: false } };
    expect(await mocksOf(calls('get_baker'), busy)).toMatchObject([{ result: false }]);
  });

  test('are not needed for a made-up or a simulated tool', async () => {
    const scenario = await saveChat(['Hi', calls('bake'), calls('get_baker')], IN_ORDERING);

    expect(scenario.tool_mocks).toBeUndefined();
    expect(scenario.turns[0].expect.called).toEqual(['get_baker']);
  });
});

describe("the model's own words", () => {
  const properties = {
    note: { type: 'string' },
    size: { type: 'string', enum: ['small', 'large'] },
    count: { type: ['integer', 'null'] },
    sliced: { type: 'boolean' },
  };
  const source = shopSource();
  source.states[0].edges[0].parameters.properties = properties;
  source.states[1].tools[0].parameters = { type: 'object', properties };
  const agent = agentFrom(source);
  const order = (note) =>
    calls('transition_to_ordering', { note, size: 'large', count: 2, sliced: true });

  test('are not expected, so a live run that words them otherwise passes', async () => {
    const draft = await draftFromChat(
      agent,
      await chatWith(agent, ['Rye', order('A rye.'), says('Ok.')]),
    );
    const { added } = await addChatDraft(NEW_FILE, agent, draft);
    const replies = [order('One loaf of rye.'), says('Fine.')];
    const model = { reply: async () => replies.shift() };

    expect(draft.fields.turns[0].expect.variables).toEqual({
      size: 'large',
      count: '2',
      sliced: 'true',
    });
    expect(draft.notes).toEqual([expect.stringContaining('No value is expected for "note"')]);
    expect(await runScenario(added[0], { agent, mode: 'live', model })).toMatchObject({
      status: 'passed',
    });
  });

  test('stay out of a mock that other arguments tell apart, each digit of which is kept', async () => {
    const check = (args, count) => [
      { text: '', calls: [{ id: '', name: 'check_stock', arguments: args }] },
      { result: { text: stock(count) } },
    ];
    const steps = [
      ...check('{"note":"a","count":1234567890123456788}', 1),
      ...check('{"note":"b","count":1234567890123456789}', '9876543210987654321'),
    ];
    const events = await chatWith(agent, ['Hi', ...steps, says('So.')], IN_ORDERING);
    const { fields } = await draftFromChat(agent, events);

    expect(fields.tool_mocks.map((mock) => mock.input_match_rule.args)).toEqual([
      { count: 1234567890123456788n },
      { count: 1234567890123456789n },
    ]);
    expect((await save(events, agent)).turns[0].expect.variables).toEqual({
      left: '9876543210987654321',
    });
  });
});

describe('a tool without a result', () => {
  const SKIPPED = [calls('check_stock'), says('I could not look.')];

  test.each([[[]], [[{ type: 'tool-sent', host: 'shop.example' }]]])(
    'is left out if it was stopped and retried, after %j',
    async (sent) => {
      const events = await chatWith(
        shop,
        ['Hi', ...checks({}, stock(2)), says('Two.')],
        IN_ORDERING,
      );
      const at = events.findIndex(({ type }) => type === 'model-replied');
      const [made] = events[at].calls;
      const first = { ...events[at], calls: [{ ...made, call: { ...made.call, id: 'first' } }] };
      const stop = { type: 'failed', cause: 'stopped', message: 'Stopped.' };

      const scenario = await save(
        events.toSpliced(at, 0, first, ...sent, stop, { type: 'retried' }),
      );

      expect(scenario).toEqual(await save(events));
    },
  );

  test('gets no mock, and the test ends before its turn', async () => {
    const events = await chatWith(shop, ['Hi', says('Yes?'), 'Any rye?', ...SKIPPED], IN_ORDERING);
    const scenario = await save(events);

    expect([scenario.tool_mocks, scenario.turns]).toEqual([undefined, [{ user: 'Hi' }]]);
    expect((await draftFromChat(shop, events)).notes).toEqual([
      '"check_stock" was skipped or stopped, so a test has no result to give it. The test ends before that turn.',
    ]);
  });

  test('in the first turn leaves nothing to save', async () => {
    expect(await reasonFor(['Hi', ...SKIPPED], IN_ORDERING)).toMatch(/^"check_stock" was skipped/);
  });
});

describe('an interrupted chat', () => {
  test('keeps a move after which the agent has not spoken', async () => {
    expect((await saveChat(ORDER)).expect.path).toEqual(['greeting', 'ordering']);
  });

  test('loses only the line that has no reply, and says so', async () => {
    const events = await chatWith(shop, ['Hi', { type: 'retried' }, says('Yes?'), 'Well']);

    expect((await save(events)).turns).toEqual([{ user: 'Hi' }]);
    expect((await draftFromChat(shop, events)).notes).toEqual([
      "The caller's last words had no reply, and were left out.",
    ]);
  });

  test('leaves out a tool that still waits for its result', async () => {
    const events = await chatWith(shop, [...ORDER, ...checks({}, stock(1))]);
    const waiting = events.slice(
      0,
      events.findIndex(({ type }) => type === 'tool-returned'),
    );

    expect((await save(waiting)).turns[0].expect).toEqual({ state: 'ordering' });
  });
});

describe('a real call', () => {
  const line = (role, content) => ({ role, content });
  const call = (name, args = '{}') => ({
    role: 'tool_call_invocation',
    tool_call_id: name,
    name,
    arguments: args,
  });
  const logOf = (...items) =>
    importCall(JSON.stringify({ transcript_with_tool_calls: items }), shop).events;

  test('is put into turns', async () => {
    const scenario = await save(
      logOf(
        line('agent', 'Hello there.'),
        line('user', 'Um.'),
        line('user', 'Rye.'),
        line('agent', 'Sure.'),
        call('transition_to_ordering', '{"item":"rye"}'),
        line('user', 'Is there any?'),
        line('agent', 'One moment.'),
        call('check_stock'),
        { role: 'tool_call_result', tool_call_id: 'check_stock', content: stock(2) },
        line('agent', 'Two.'),
        line('agent', 'Anything else?'),
        line('user', 'No.'),
        call('end_call'),
        line('agent', 'Bye.'),
      ),
    );

    expect(scenario.turns).toEqual([
      { user: 'Um. Rye.', expect: { state: 'ordering' } },
      { user: 'Is there any?', expect: { called: ['check_stock'], variables: { left: '2' } } },
      { user: 'No.', expect: { called: ['end_call'] } },
    ]);
  });

  test("is refused where today's agent cannot follow", async () => {
    const events = logOf(line('user', 'Hi'), call('transition_to_refunds'));

    expect((await draftFromChat(shop, events)).reason).toMatch(/^The call moved to "refunds", /);
  });
});

describe('says why it cannot save', () => {
  const HI = ['Hi', says('Yes?')];

  test('a chat without a reply', async () => {
    expect(await reasonFor(['Hi'])).toBe(
      'The agent has not replied yet, so there is nothing to test.',
    );
  });

  test('a variable that was edited during the call', async () => {
    const edit = { type: 'variables-set', values: { item: 'rye' } };

    expect(await reasonFor([...HI, edit, ...HI])).toMatch(/^You edited "item" during the call/);
    expect(await reasonFor([...HI, edit])).toBeUndefined();
  });

  test('a state that was chosen during the call', async () => {
    const jump = { type: 'state-set', state: 'goodbye', cause: 'chosen' };
    expect(await reasonFor([...HI, jump, ...HI])).toMatch(/^You chose a state by hand/);
  });

  test('two results for the same arguments', async () => {
    const twice = [...checks({ a: 1, b: 2 }, stock(1)), ...checks({ b: 2, a: 1 }, stock(0))];
    expect(await reasonFor(['Hi', ...twice], IN_ORDERING)).toMatch(
      /^"check_stock" gave two results/,
    );
  });
});
