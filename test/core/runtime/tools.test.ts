import { describe, expect, test } from 'vitest';
import { parseMocks } from '../../../core/runtime/tools/mock-text';
import { mockPort } from '../../../core/runtime/tools/mocks';
import { next } from '../../../core/runtime/log/run';
import { call, linesOf, startCall, withTools } from './call';

const readMocks = (value) => parseMocks(JSON.stringify(value));
const anyArguments = { type: 'any' };
const mock = (output, input_match_rule = anyArguments, fields = {}) => ({
  tool_name: 'act',
  input_match_rule,
  output,
  ...fields,
});

function act(tool, { mocks = [], args } = {}) {
  const file = withTools({ type: 'custom', name: 'act', ...tool });
  return startCall(file, { tools: [mockPort(mocks)] }).say('Go', [call('act', args), 'Done.']);
}

describe('mocks', () => {
  const partly = (args) => ({ type: 'partial_match', args });
  const mocks = [
    mock(' '),
    mock('other tool', anyArguments, { tool_name: 'other' }),
    mock('monday', partly({ day: 'Mon' })),
    mock('nested', partly({ at: { h: 9, m: [0] } })),
  ];

  test.each([
    [{ day: 'Mon', extra: 1 }, 'act (mock): monday'],
    [{ at: { m: [0], h: 9 } }, 'act (mock): nested'],
    [{ at: { h: '9', m: [0] } }, 'act (not-run): The tool was not run: it has no mock.'],
    [{}, 'act (not-run): The tool was not run: it has no mock.'],
  ])('for %j', async (args, line) => {
    expect(linesOf(await act({}, { mocks, args }))[1]).toBe(line);
  });

  test('are read from a list or from a test case', () => {
    expect(readMocks(mocks)).toEqual(mocks);
    expect(readMocks({ tool_mocks: [mock('a', anyArguments, { result: null })] })).toEqual([
      mock('a'),
    ]);
  });

  test.each([
    [{}, 'Expected a list of mocks'],
    [[mock('a'), null], 'Mock 2 needs a "tool_name"'],
    [[mock({ ok: true })], 'Mock 1 needs an "output" that is a string'],
    [[mock('a', { type: 'partial_match' })], 'Mock 1 needs an "input_match_rule"'],
    [[mock('a', anyArguments, { result: 'no' })], 'Mock 1 needs a "result"'],
  ])('%j is refused', (value, reason) => {
    expect(readMocks(value).reason).toContain(reason);
  });
});

describe('response variables', () => {
  const output = '{"a":{"list":[{"id":7}],"no":null,"off":false},"x y":""}';

  test.each([
    ['a.list[0].id', '7'],
    ['$.a.list.0', '{"id":7}'],
    ['a.off', 'false'],
    ['["x y"]', ''],
    ['a.no', undefined],
    ['a.list[3].id', undefined],
    ['a.constructor', undefined],
  ])('%s', async (path, value) => {
    const run = await act({ response_variables: { found: path } }, { mocks: [mock(output)] });
    expect(run.collected.found).toBe(value);
  });

  test.each(['[1]', 'plain text'])('are not read from %s', async (text) => {
    const run = await act({ response_variables: { found: '[0]' } }, { mocks: [mock(text)] });
    expect(run.collected).toEqual({});
  });
});

test('extraction stores the declared values, for the next call of the same reply too', async () => {
  const variables = [
    { type: 'number', name: 'age' },
    { type: 'string', name: 'city' },
  ];
  const file = withTools(
    { type: 'extract_dynamic_variable', name: 'note', variables },
    { type: 'custom', name: 'act' },
  );
  const tools = [({ lookup }) => ({ text: lookup('age'), successful: true, source: 'mock' })];
  const calls = [call('note', { age: 40, city: null, other: 'x' }), call('act')];
  const run = await startCall(file, { tools }).say('Go', [calls, 'Done.']);
  expect(run.collected).toEqual({ age: '40' });
  expect(linesOf(run)).toContain('act (mock): 40');
});

describe('speaking', () => {
  const mocks = [mock('ok')];
  const during = { speak_during_execution: true, execution_message_description: 'At {{shop}}.' };

  test.each([
    [{ ...during, execution_message_type: 'static_text' }, ['agent: At Spokes.']],
    [during, ['agent: Worded.']],
    [{}, []],
  ])('during %j', async (tool, lines) => {
    const run = await act(tool, { mocks, args: { execution_message: 'Worded.' } });
    expect(linesOf(run)).toEqual(['caller: Go', ...lines, 'act (mock): ok', 'agent: Done.']);
  });

  test('after can be turned off', async () => {
    const run = await act({ speak_after_execution: false }, { mocks });
    expect([linesOf(run)[1], next(run).kind]).toEqual(['act (mock): ok', 'caller']);
  });

  test.each([
    ['', {}, true],
    ['', during, true],
    ['Sure. Let me check the calendar.', {}, true],
    ['One moment, please.', {}, true],
    ['Noted. What is your address?', during, false],
    ['Let me check that. Which day suits you?', {}, false],
    ['Thanks, that is all booked.', {}, false],
  ])('after %j and %j, dead air is %s', async (words, fields, isFlagged) => {
    const tool = { type: 'custom', name: 'act', speak_after_execution: false, ...fields };
    const chat = startCall(withTools(tool), { tools: [mockPort(mocks)] });
    await chat.say('Hello', ['How can I help?']);
    const run = await chat.say('Go', [[words, call('act', { execution_message: 'Worded.' })]]);
    expect(linesOf(run).at(-1)).toMatch(isFlagged ? /^warning: Dead air: act / : /^act /);
  });

  test('a silent tool beside one that speaks leaves no dead air', async () => {
    const file = withTools(
      { type: 'custom', name: 'act', speak_after_execution: false },
      { type: 'custom', name: 'other' },
    );
    const run = await startCall(file).say('Go', [[call('act'), call('other')], 'Done.']);
    expect(linesOf(run).join()).not.toContain('Dead air');
  });
});

describe('simulated tools', () => {
  test.each(['send_sms', 'press_digit', 'code', 'mcp', 'book_appointment_cal', 'new_type'])(
    '%s goes on',
    async (type) => {
      expect(linesOf(await act({ type })).slice(1)).toEqual([
        expect.stringContaining(`act (simulated): Simulated: ${type} was not run`),
        'agent: Done.',
      ]);
    },
  );

  test.each(['transfer_call', 'agent_swap'])('%s ends the chat', async (type) => {
    const run = await act({ type });
    expect([run.entries[1].result.source, run.ended]).toEqual(['simulated', 'hand-over']);
  });

  test('a transfer that is mocked to fail leaves the agent on the line', async () => {
    const mocks = [mock('', anyArguments, { result: false })];
    expect(linesOf(await act({ type: 'transfer_call' }, { mocks })).slice(1)).toEqual([
      'act (mock): The transfer failed.',
      'agent: Done.',
    ]);
  });
});

test('a result is not cut inside a character', async () => {
  const run = await act({}, { mocks: [mock(`${'x'.repeat(14_999)}😀`)] });
  expect(run.entries[1].result.text).toBe('x'.repeat(14_999));
});

test('a port that rejects fails the run', async () => {
  const tools = [() => Promise.reject(new Error('No mock.'))];
  const chat = startCall(withTools({ type: 'custom', name: 'act' }), { tools });
  const run = await chat.say('Go', [call('act')]);
  expect(run.failure).toMatchObject({ cause: 'tool', message: 'No mock.' });
});
