import { describe, expect, test } from 'vitest';
import { runOf } from '../../../core/runtime/log/step';
import { transcriptOf } from '../../../core/runtime/transcripts/transcript';
import { agentOf, call, linesOf, startCall, workshop } from './call';
import { importCall } from '../../support/import-call';

const user = (content) => ({ role: 'user', content });
const agent = (content) => ({ role: 'agent', content });
const invoke = (name, args = {}) => ({
  role: 'tool_call_invocation',
  tool_call_id: name,
  name,
  arguments: JSON.stringify(args),
});
const result = (name, content, successful) => ({
  role: 'tool_call_result',
  tool_call_id: name,
  content,
  successful,
});
const node = (from, to) => ({ role: 'node_transition', former_node_name: from, new_node_name: to });
const state = (from, to) => ({
  role: 'state_transition',
  former_state_name: from,
  new_state_name: to,
});
const toRepair = invoke('transition_to_repair', { fault: 'chain' });

const open = (log, file = workshop()) => importCall(JSON.stringify(log), agentOf(file));

test.each([
  ['a call', [toRepair]],
  ['a node transition', [node('desk', 'repair')]],
  ['a state transition', [state('desk', 'repair')]],
  ['a call and its transition', [toRepair, node('desk', 'repair')]],
  ['a transition and its call', [state('desk', 'repair'), toRepair]],
])('%s is one move', (_name, items) => {
  const { events, divergence } = open({
    transcript_with_tool_calls: [node('begin', 'desk'), user('Hi'), ...items, agent('Ok')],
    collected_dynamic_variables: { fault: 'chain', later: 'x' },
  });
  expect(linesOf(runOf(events))).toEqual(['caller: Hi', 'desk -> repair', 'agent: Ok']);
  expect([runOf(events).variables, divergence]).toEqual([{ fault: 'chain' }, undefined]);
});

test('a call ends once, though the agent speaks as it hangs up', () => {
  const { events } = open([user('Bye'), invoke('hang_up'), agent('Goodbye.')]);
  expect(linesOf(runOf(events))).toEqual([
    'caller: Bye',
    'hang_up (runtime): The call has ended.',
    'info: The agent ended the call.',
    'agent: Goodbye.',
  ]);
});

test.each([
  [[user('Hi')]],
  [{ message_with_tool_calls: [user('Hi')] }],
  [{ messages: [null, { role: 'new' }, user(null), user('Hi')] }],
  [{ event: 'call_ended', call: { transcript_with_tool_calls: [user('Hi')] } }],
])('reads %j', (log) => {
  const { events } = open(log);
  expect(linesOf(runOf(events))).toEqual(['caller: Hi']);
});

test.each([null, { messages: [1] }])('finds no call in %j', (log) => {
  expect(open(log)).toBeUndefined();
});

test('a call goes on with its inputs, its history and what its tools returned', async () => {
  const { events } = open({
    retell_llm_dynamic_variables: { shop: 'Gears' },
    transcript_with_tool_calls: [
      user('Hi'),
      toRepair,
      invoke('find_slot'),
      agent('One moment.'),
      result('find_slot', '{"slots":[{"time":"9:00"}]}'),
    ],
  });
  const chat = startCall(workshop({ general_prompt: '{{shop}} {{slot}}' }), { events });
  await chat.say('Fine', ['Booked']);
  expect(chat.requests[0].system).toBe('Gears 9:00\n\n## Current State: repair\n\nFix the chain.');
  expect(chat.requests[0].messages.map((message) => message.role).join(' ')).toBe(
    'user assistant tool assistant tool assistant user',
  );
});

test('our own transcript comes back the same', async () => {
  const chat = startCall(workshop({ begin_message: 'Hello.' }));
  await chat.say('Hi', [[call('transition_to_repair'), call('transition_to_billing')], 'Ok']);
  await chat.say('When?', [[call('transition_to_desk'), call('find_slot')], call('made_up'), 'Ok']);
  const transcript = transcriptOf(await chat.say('Bye', [call('hang_up')]));
  const { events, divergence } = open(transcript);
  expect(transcriptOf(runOf(events))).toEqual(transcript);
  expect([runOf(events).ended, divergence]).toEqual(['hang-up', undefined]);
});

describe("the first turn that today's file cannot follow", () => {
  test.each([
    [
      [node('desk', 'sales')],
      'In turn 2 the call moved to "sales", but the file has no such state.',
    ],
    [
      [toRepair, node('desk', 'repair'), node('repair', 'billing'), invoke('gone')],
      'In turn 2 the call moved from "repair" to "billing", but the file has no such edge.',
    ],
    [[invoke('find_slot')], 'In turn 2 the model called "find_slot", but "desk" has no such tool.'],
    [[node('lobby', 'desk')], 'The call began in "lobby", but the file has no such state.'],
  ])('%j', (items, message) => {
    expect(open([user('Hi'), agent('Yes?'), user('So'), ...items]).divergence.message).toBe(
      message,
    );
  });

  test('is where the route still shows what happened, and the call can go on', async () => {
    const { events, divergence } = open([user('Hi'), node('desk', 'sales'), agent('Buy!')]);
    expect(divergence).toMatchObject({ event: 2, turn: 1 });
    const run = await startCall(workshop(), { events }).say('No', ['Ok']);
    expect(run.route).toEqual(['desk', 'sales', 'desk']);
  });
});
