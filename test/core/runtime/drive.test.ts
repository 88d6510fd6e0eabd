import { describe, expect, test } from 'vitest';
import { drive } from '../../../core/runtime/drive';
import { inspectReply } from '../../../core/runtime/replies/inspect';
import { next } from '../../../core/runtime/log/run';
import { startEvent } from '../../../core/runtime/start';
import { agentOf, call, edge, linesOf, NOW, schema, startCall, workshop } from './call';

const toRepair = call('transition_to_repair', { fault: 'chain' });
const toolNames = (request) => request.tools.map((tool) => tool.name);

describe('the opening', () => {
  test.each([
    [{ begin_message: 'This is {{ shop }}.' }, ['agent: This is Spokes.'], 0],
    [{ begin_message: null }, ['agent: Worded.'], 1],
    [{ begin_message: '' }, [], 0],
    [{ begin_message: '{{blank}}' }, [], 0],
    [{ begin_message: 'Hello.', start_speaker: 'user' }, [], 0],
  ])('%j', async (opening, lines, requests) => {
    const chat = startCall(workshop(opening), { inputs: { shop: 'Spokes', blank: '' } });
    expect(linesOf(await chat.go(['Worded.']))).toEqual(lines);
    expect(chat.requests).toHaveLength(requests);
  });

  test('is part of the history', async () => {
    const chat = startCall(workshop({ begin_message: 'Hello.' }));
    await chat.say('Hi', ['Yes?']);
    expect(chat.requests[0].messages).toEqual([
      { role: 'assistant', text: 'Hello.', calls: [] },
      { role: 'user', text: 'Hi' },
    ]);
  });
});

describe('the first state', () => {
  test.each([
    [{ starting_state: 'billing' }, undefined, 'billing'],
    [{ starting_state: null }, undefined, 'desk'],
    [{}, 'repair', 'repair'],
    [{ states: [] }, undefined, undefined],
  ])('%j, chosen: %s', (changes, state, expected) => {
    expect(startEvent(agentOf(workshop(changes)), { state })).toMatchObject({ state: expected });
  });

  test('must exist', () => {
    expect(startEvent(agentOf(workshop()), { state: 'biling' }).reason).toBe(
      'The call cannot start in "biling": there is no such state. Did you mean "billing"?',
    );
    expect(startEvent(agentOf(workshop({ starting_state: 'gone' }))).reason).toContain(
      'The agent has "desk", "repair" and "billing".',
    );
  });
});

describe('a move', () => {
  test('changes the prompt and the tools of the next reply, and stores its values', async () => {
    const chat = startCall(workshop());
    const run = await chat.say('It squeaks', [toRepair, 'When suits you?']);
    expect(chat.requests.map((request) => [request.system, toolNames(request)])).toEqual([
      [
        'You answer for Spokes.\n\n## Current State: desk\n\nAsk what is wrong.',
        ['hang_up', 'transition_to_repair', 'transition_to_billing'],
      ],
      [
        'You answer for Spokes.\n\n## Current State: repair\n\nFix the chain.',
        ['hang_up', 'find_slot', 'transition_to_desk'],
      ],
    ]);
    expect(chat.requests[1].messages.at(-1).text).toBe('Moved to repair.');
    expect(run).toMatchObject({ route: ['desk', 'repair'], collected: { fault: 'chain' } });
  });

  test('sets the state variables', async () => {
    const chat = startCall(
      workshop({ general_prompt: '{{previous_agent_state}}>{{current_agent_state}}' }),
    );
    await chat.say('Hi', [toRepair, 'Ok']);
    expect(chat.requests.map((request) => request.system.split('\n')[0])).toEqual([
      '{{previous_agent_state}}>desk',
      'desk>repair',
    ]);
  });

  test('stores values as text, under any name, with constants and without nulls', async () => {
    const parameters = schema({ via: { const: 'desk of {{shop}}' } });
    const states = [{ name: 'desk', edges: [edge('b', { parameters })] }, { name: 'b' }];
    const args = '{"n":2,"ok":false,"list":[1],"shop":null,"__proto__":"p","via":"model"}';
    const run = await startCall(workshop({ states })).say('Hi', [
      call('transition_to_b', args),
      '.',
    ]);
    expect(JSON.stringify(run.variables)).toBe(
      '{"shop":"Spokes","n":"2","ok":"false","list":"[1]","__proto__":"p","via":"desk of Spokes"}',
    );
  });

  test.each(['x'.repeat(64), 'prise de rendez-vous é', '__proto__'])('to %s', async (name) => {
    const chat = startCall(workshop({ states: [{ name: 'desk', edges: [edge(name)] }, { name }] }));
    const byAlias = (request) => ({ text: '', calls: [call(request.tools[1].name)] });
    const run = await chat.say('Hi', [byAlias, 'Ok']);
    expect(chat.requests[0].tools[1].name).toMatch(/^[\w-]{1,64}$/);
    expect(run.entries[1]).toMatchObject({ kind: 'move', name: `transition_to_${name}`, to: name });
  });

  test.each([
    [
      'Flat',
      ['transition_to_repair was given "Flat" for "fault", whose choices are "flat" and "chain".'],
    ],
    ['flat', []],
    ['', []],
  ])('with the value "%s" is held against the choices', async (fault, warnings) => {
    const properties = { fault: { type: 'string', enum: ['flat', 'chain'] } };
    const edges = [{ ...edge('repair'), parameters: { type: 'object', properties } }];
    const chat = startCall(workshop({ states: [{ name: 'desk', edges }, { name: 'repair' }] }));
    const run = await chat.say('Hi', [call('transition_to_repair', { fault }), 'Ok']);
    expect(linesOf(run).slice(1, -1)).toEqual([
      ...warnings.map((warning) => `warning: ${warning}`),
      expect.stringContaining('desk -> repair'),
    ]);
  });

  test('goes through without a required value, and says so', async () => {
    const run = await startCall(workshop()).say('Hi', [call('transition_to_repair', ''), 'Ok']);
    expect(linesOf(run)).toEqual([
      'caller: Hi',
      'warning: The model called transition_to_repair without the required "fault".',
      'desk -> repair',
      'warning: Reached the model unfilled: {{fault}}.',
      'agent: Ok',
    ]);
  });

  test('to a state that does not exist is refused', async () => {
    const chat = startCall(workshop({ states: [{ name: 'desk', edges: [edge('gone')] }] }));
    const run = await chat.say('Hi', [call('transition_to_gone'), 'Sorry']);
    expect(run.route).toEqual(['desk']);
    expect(run.entries[1].result.text).toBe('Error: The agent has no state "gone".');
  });

  test('is not made by a tool that is only named like one', async () => {
    const general_tools = [{ type: 'custom', name: 'transition_to_billing' }];
    const chat = startCall(workshop({ general_tools }), { state: 'repair' });
    const run = await chat.say('Hi', [call('transition_to_billing'), 'Ok']);
    expect(run.route).toEqual(['repair']);
  });
});

describe('a reply with several calls', () => {
  test('is read against the state that it was made in, and moves once', async () => {
    const calls = [toRepair, call('transition_to_billing'), call('find_slot')];
    const run = await startCall(workshop()).say('Hi', [['One moment.', ...calls], 'Ok']);
    expect(linesOf(run)).toEqual([
      'caller: Hi',
      'agent: One moment.',
      'desk -> repair',
      'transition_to_billing (runtime): Error: Only the first transition of a reply is taken.',
      'find_slot (runtime): Error: There is no tool "find_slot" in this state. Available tools: hang_up, transition_to_repair, transition_to_billing.',
      'agent: Ok',
    ]);
  });

  test('runs a tool of the state that it has just left', async () => {
    const tools = [({ lookup }) => ({ text: lookup('current_agent_state'), source: 'mock' })];
    const chat = startCall(workshop(), { state: 'repair', tools });
    const run = await chat.say('Hi', [[call('transition_to_desk'), call('find_slot')], 'Ok']);
    expect(linesOf(run)).toContain('find_slot (mock): repair');
  });

  test('gets ids that are unique in the call', async () => {
    const same = call('nothing', {}, 'call_0002');
    const run = await startCall(workshop()).say('Hi', [[same, same, call('x')], same, 'Ok']);
    const ids = run.entries.flatMap((entry) => entry.callId ?? []);
    expect(ids).toEqual(['call_0002', 'call_0003', 'call_0004', 'call_0005']);
  });

  test('ends the call only when each has a result', async () => {
    const chat = startCall(workshop(), { state: 'repair', inputs: { shop: 'S', fault: 'F' } });
    const run = await chat.say('Bye', [['Bye.', call('hang_up'), call('find_slot')]]);
    expect(linesOf(run).slice(1)).toEqual([
      'agent: Bye.',
      'hang_up (runtime): The call has ended.',
      'find_slot (not-run): The tool was not run: it has no mock.',
      'info: The agent ended the call.',
    ]);
    expect(next(run)).toEqual({ kind: 'ended' });
  });
});

test.each(['{"fault":', '[1]', '"chain"'])('arguments %s go back as an error', async (args) => {
  const chat = startCall(workshop());
  const run = await chat.say('Hi', [call('transition_to_repair', args), 'Sorry']);
  expect(run.state).toBe('desk');
  expect(chat.requests[1].messages.at(-1).text).toMatch(/^Error: The arguments are not/);
});

test('a state tool replaces a general one in a Dialgem agent', async () => {
  const chat = startCall({
    agent_type: 'multi_prompt',
    first_message: 'Hi.',
    general_tools: [{ kind: 'end_call', name: 'finish' }],
    starting_state: 'a',
    states: [{ name: 'a', tools: [{ name: 'finish', speak_during_execution: 'Wait.' }] }],
  });
  const run = await chat.say('Bye', [call('finish'), 'Done.']);
  expect(run.ended).toBeUndefined();
  expect(linesOf(run)).toContain('agent: Wait.');
  expect(chat.requests[0].temperature).toBe(0.7);
});

describe('speech', () => {
  const streaming =
    (...pieces) =>
    (_request, { onText }) => {
      pieces.forEach(onText);
      return { text: pieces.join(''), calls: [] };
    };

  test.each([
    [['NO_', 'RESPONSE_NEEDED', '\n'], '', 'info: The agent chose to stay silent.'],
    [['NO', ', not ', 'today'], 'NO, not today', 'agent: NO, not today'],
    [[''], '', 'warning: The model said nothing and called nothing.'],
  ])('%j', async (pieces, streamed, line) => {
    let text = '';
    const onText = (piece) => (text += piece);
    const run = await startCall(workshop()).say('Hm', [streaming(...pieces)], { onText });
    expect([text, linesOf(run).at(-1), next(run).kind]).toEqual([streamed, line, 'caller']);
  });

  test('that leaks is flagged', async () => {
    const run = await startCall(workshop()).say('Hi', ['Hi {{name}}, transition_to_repair.']);
    expect(linesOf(run).at(-1)).toBe(
      'warning: The caller would hear "{{name}}" and "transition_to_repair".',
    );
  });

  test('an unfilled variable is flagged once, and prose in braces never', async () => {
    const chat = startCall(workshop({ general_prompt: '{{shop}} {{...}}' }), { inputs: {} });
    await chat.say('Hi', ['One']);
    const run = await chat.say('Hi', ['Two']);
    expect(linesOf(run).filter((line) => line.startsWith('warning'))).toEqual([
      'warning: Reached the model unfilled: {{shop}}.',
    ]);
    expect(inspectReply(chat.conversation.events, 4).unfilled).toEqual(['shop']);
  });
});

describe('a turn that is cut short', () => {
  test('by the model keeps the conversation, and can be retried', async () => {
    const chat = startCall(workshop());
    const failed = await chat.say('Hi', [toRepair, new Error('The key was refused.')]);
    expect(failed.failure).toMatchObject({ cause: 'model', message: 'The key was refused.' });
    chat.conversation.append({ type: 'retried' });
    const run = await chat.go(['Back.']);
    expect(chat.requests[2]).toEqual(chat.requests[1]);
    expect(run.failure).toBeUndefined();
  });

  test('by the cap on steps starts counting again with the next line', async () => {
    const chat = startCall(workshop());
    const loop = Array(5)
      .fill([toRepair, call('transition_to_desk')])
      .flat();
    expect((await chat.say('Hi', loop)).failure.cause).toBe('step-limit');
    expect(chat.requests).toHaveLength(10);
    expect(linesOf(await chat.say('Hello?', ['Sorry.'])).at(-1)).toBe('agent: Sorry.');
  });

  test('by Stop keeps what had arrived, even if the model never returns', async () => {
    const stop = new AbortController();
    const hang = (_request, { onText }) => {
      onText('Let me');
      stop.abort();
      return new Promise(() => {});
    };
    const run = await startCall(workshop()).say('Hi', [hang], { signal: stop.signal });
    expect(run.entries.at(-1)).toMatchObject({ cause: 'stopped', partialText: 'Let me' });
    expect(run.messages).toEqual([{ role: 'user', text: 'Hi' }]);
  });

  test('during a tool gives every call a result, and runs no other', async () => {
    const stop = new AbortController();
    const asked = [];
    const tools = [() => stop.abort(), ({ name }) => void asked.push(name)];
    const chat = startCall(workshop(), { state: 'repair', tools });
    const calls = [call('find_slot'), call('transition_to_desk')];
    const run = await chat.say('Hi', [calls], { signal: stop.signal });
    expect(run.messages.map((each) => each.role)).toEqual(['user', 'assistant', 'tool', 'tool']);
    expect([run.state, asked]).toEqual(['repair', []]);
  });

  test('by a syntax error asks nothing of the model', async () => {
    const chat = startCall(workshop());
    chat.file = '{"general_prompt": "x",\n"states": [';
    const run = await chat.say('Hi', []);
    expect(run.failure.message).toContain('syntax error on line 2');
    expect(chat.requests).toEqual([]);
  });
});

test('a scripted caller is asked until the call ends', async () => {
  const chat = startCall(workshop());
  const lines = ['Hi', 'Bye', 'Never said'];
  chat.ports.model.replies.push('Hello', call('hang_up'));
  const run = await drive(chat.conversation, { ...chat.ports, caller: () => lines.shift() });
  expect([run.turn, run.ended, lines]).toEqual([2, 'hang-up', ['Never said']]);
});

test('every reply can be inspected as it was sent, with a repeated prompt stored once', async () => {
  const chat = startCall(workshop());
  const usage = { promptTokens: 40, replyTokens: 2 };
  const slow = () => {
    chat.now += 250;
    return { text: 'Hello', calls: [], model: 'm-1', usage };
  };
  await chat.say('Hi', [slow]);
  await chat.say('Chain', [toRepair, 'Ok']);
  chat.file = workshop({ general_prompt: 'Changed.' });
  await chat.say('More', ['Sure']);

  const { events } = chat.conversation;
  const inspected = events.flatMap((_event, index) => inspectReply(events, index) ?? []);
  expect(inspected.map((each) => each.request)).toEqual(chat.requests);
  expect(inspected[0]).toMatchObject({ at: NOW, durationMs: 250, reply: { model: 'm-1', usage } });
  expect(events.filter((event) => event.exchange?.briefing)).toHaveLength(3);
});
