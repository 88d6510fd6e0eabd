import { describe, expect, test } from 'vitest';
import { callInputs } from '../../../core/runtime/variables/call-inputs';
import { agentOf, call, linesOf, NOW, startCall, workshop } from './call';

/** The prompt as the model gets it. */
async function filled(general_prompt, { inputs = {}, elapsed = 0, ...file } = {}) {
  const chat = startCall({ general_prompt, ...file }, { inputs });
  chat.now += elapsed;
  await chat.go(['Hello']);
  return chat.requests[0].system;
}

describe('system variables', () => {
  test.each([
    ['{{current_time}}', {}, 'Thursday, March 28, 2024 at 11:46 PM PDT'],
    ['{{current_time}}', { timezone: 'America/New_York' }, 'Friday, March 29, 2024 at 2:46 AM EDT'],
    ['{{current_time_{{z}} }}', { inputs: { z: 'UTC' } }, 'Friday, March 29, 2024 at 6:46 AM UTC'],
    ['{{current_time_Mars/Base}}', {}, '{{current_time_Mars/Base}}'],
    ['{{current_time}}', { inputs: { current_time: 'noon' } }, 'noon'],
    ['{{current_hour}}', { elapsed: 44 * 60_000 }, '0.5'],
    ['{{current_hour_Asia/Kolkata}}', {}, '12.27'],
    ['{{system_timezone}} {{current_time_ms}}', { timezone: 'no' }, `America/Los_Angeles ${NOW}`],
    ['{{current_hour}}', { inputs: { system_timezone: 'UTC' } }, '6.77'],
    ['{{session_duration}}', {}, '0 seconds'],
    ['{{session_duration}}', { elapsed: 3_601_000 }, '1 hour 1 second'],
    [
      '{{session_duration}}, {{session_duration_ms}}',
      { elapsed: 1_230_000 },
      '20 minutes 30 seconds, 1230000',
    ],
    ['{{session_type}} {{call_id}} {{call_type}}', {}, 'voice call_1 web_call'],
    ['{{direction}} {{chat_id}}', {}, '{{direction}} {{chat_id}}'],
    ['{{call_type}} {{direction}}', { inputs: { user_number: '+15550100' } }, 'phone_call inbound'],
    ['{{chat_id}} {{call_id}}', { inputs: { session_type: 'chat' } }, 'chat_1 {{call_id}}'],
  ])('%s with %j', async (prompt, options, expected) => {
    expect(await filled(prompt, options)).toBe(expected);
  });

  test('the calendar has each of 14 days once, across a change of the clocks', async () => {
    const lateOnMarch8 = Date.UTC(2024, 2, 9, 7, 30);
    const lines = (await filled('{{current_calendar}}', { elapsed: lateOnMarch8 - NOW })).split(
      '\n',
    );
    expect(lines).toHaveLength(14);
    expect([...lines.slice(0, 3), lines[13]]).toEqual([
      'Friday, March 8, 2024 PST (Today)',
      'Saturday, March 9, 2024 PST',
      'Sunday, March 10, 2024 PDT',
      'Thursday, March 21, 2024 PDT',
    ]);
  });
});

test('an input beats a default, even when empty, and a value is never filled again', async () => {
  const default_dynamic_variables = { a: 'A', b: 'B', c: null };
  const inputs = { b: '', d: '{{a}} $&' };
  const prompt = '{{a}}|{{b}}|{{c}}|{{d}}|{{constructor}}';
  expect(await filled(prompt, { inputs, default_dynamic_variables })).toBe(
    'A||{{c}}|{{a}} $&|{{constructor}}',
  );
});

test('variables can be edited and unset mid-call', async () => {
  const chat = startCall(workshop({ default_dynamic_variables: { shop: 'Default' } }));
  await chat.say('Hi', [call('transition_to_repair', { fault: 'chain' }), 'Ok']);
  chat.conversation.append({ type: 'variables-set', values: { fault: 'bell', shop: null } });
  const run = await chat.say('And?', ['Ok']);
  expect(chat.requests[2].system).toMatch(/^You answer for Default\.[^]*Fix the bell\.$/);
  expect(linesOf(run)).toContain('info: You changed "fault" and "shop".');
});

test('the inputs of a call are what it reads and the platform does not set', () => {
  const agent = agentOf(
    workshop({
      general_prompt: '{{shop}} {{current_time_{{zone}}}} {{call_id}} {{user_number}} {{...}}',
      begin_message: 'Still on for {{slot}}?',
      default_dynamic_variables: { shop: 'Spokes', unread: 'x' },
    }),
  );
  expect(callInputs(agent)).toEqual([
    { name: 'shop', defaultValue: 'Spokes', isCollected: false },
    { name: 'zone', isCollected: false },
    { name: 'user_number', isCollected: false },
    { name: 'slot', isCollected: false },
    { name: 'fault', isCollected: true },
    { name: 'slots_url', isCollected: false },
  ]);
});
