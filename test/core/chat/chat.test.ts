import { describe, expect, test, vi } from 'vitest';
import { Chat } from '../../../core/chat/chat';
import { restoreChat, saveChat } from '../../../core/chat/storage';
import { activityOf, agentText, linesOf, MOVE, never, startChat } from './chat-rig';

const reloaded = (chat, ports) =>
  new Chat(restoreChat(JSON.parse(JSON.stringify(saveChat(chat.memory)))), ports);

describe('Walk', () => {
  const walk = (chat, reply) => chat.session.walk({ step: activityOf(chat).step.id, ...reply });

  test('takes a reply that is sent twice only once', async () => {
    const { chat } = await startChat();
    await chat.session.say('Hi');
    const reply = { step: activityOf(chat).step.id, text: '', call: MOVE.calls[0] };
    await chat.session.walk(reply);
    await chat.session.walk(reply);

    expect(linesOf(chat)).toEqual(['Hello.', 'Hi', 'move']);
  });

  test('waits at each reply, and leaves no failure in the log', async () => {
    const { chat } = await startChat();
    await chat.session.say('Hi');
    await walk(chat, { text: '', call: MOVE.calls[0] });
    expect(activityOf(chat).step).toMatchObject({ state: 'b', statePrompt: 'Size 2.' });

    await walk(chat, { text: 'Done.' });
    expect(linesOf(chat)).toEqual(['Hello.', 'Hi', 'move', 'Done.']);
    expect(chat.view().call).toMatchObject({
      activity: { kind: 'listening' },
      answeredBy: undefined,
    });
  });

  test('offers the file and the variables as they are now', async () => {
    const { chat, world } = await startChat();
    await chat.session.say('Hi');
    world.text = agentText({ second: 'c', general_prompt: 'For {{who}}.' });
    chat.session.setVariable('who', 'Ann');

    const { generalPrompt, options } = activityOf(chat).step;
    expect([generalPrompt, ...options.map(({ label }) => label)]).toEqual([
      'For Ann.',
      'c',
      'look_up',
    ]);
  });

  test('has no cap on steps', async () => {
    const loop = { name: 'a', edges: [{ destination_state_name: 'a' }] };
    const { chat } = await startChat({ text: agentText({ states: [loop] }) });
    await chat.session.say('Hi');
    for (let step = 0; step < 15; step++) {
      await walk(chat, { text: '', call: { name: 'transition_to_a', arguments: '{}' } });
    }
    expect(chat.view().call.route).toHaveLength(16);
  });

  test('hands the open reply to a model only when asked', async () => {
    const { chat, world } = await startChat();
    await chat.session.say('Hi');
    world.replies = [{ text: 'Yes?', model: 'real' }];
    expect(activityOf(chat)).toEqual({ kind: 'paused' });

    await chat.session.continue();
    expect(linesOf(chat)).toEqual(['Hello.', 'Hi', 'Yes?']);
    expect(chat.view().call.answeredBy).toBe('real');
  });
});

describe('while a reply streams', () => {
  const streaming = ({ onText }) => {
    onText('Let me');
    return never();
  };
  const untilStreaming = (chat) => vi.waitUntil(() => chat.session.streamed);

  test('a variable can be set, but the caller cannot speak', async () => {
    const { chat } = await startChat({ replies: [streaming] });
    void chat.session.say('Hi');
    await untilStreaming(chat);
    chat.session.setVariable('__proto__', 'x');
    await chat.session.say('Hello?');

    expect(linesOf(chat)).toEqual(['Hello.', 'Hi', 'notice']);
    expect(chat.view().call).toMatchObject({
      activity: { kind: 'replying', text: 'Let me' },
      variables: [{ name: '__proto__', value: 'x' }],
    });
  });

  test.each([
    ['a rewind', (chat) => chat.rewind(1, 'Other'), ['Hello.', 'Other', 'Second.']],
    ['a restart', (chat) => chat.restart(), ['Hello.']],
  ])('%s leaves nothing of it', async (_name, interrupt, lines) => {
    const { chat } = await startChat({ replies: [streaming, { text: 'Second.' }] });
    const first = chat.session.say('Hi');
    await untilStreaming(chat);
    await interrupt(chat);
    await first;

    expect(linesOf(chat)).toEqual(lines);
    expect(activityOf(chat)).toEqual({ kind: 'listening' });
  });

  test('a reload asks before it goes on', async () => {
    const { chat, ports } = await startChat({ replies: [streaming] });
    void chat.session.say('Hi');

    expect(activityOf(reloaded(chat, ports))).toEqual({ kind: 'paused' });
  });
});

describe('restart', () => {
  test("follows the file's starting state, unless another was chosen", async () => {
    const usual = await startChat();
    usual.world.text = agentText({ starting_state: 'b' });
    await usual.chat.restart();
    const chosen = await startChat({ state: 'b' });
    await chosen.chat.restart();

    expect([usual.chat.view().call.state, chosen.chat.view().call.state]).toEqual(['b', 'b']);
  });

  test('keeps the conversation if the chosen state is gone', async () => {
    const { chat, world } = await startChat({ state: 'b' });
    await chat.session.say('Hi');
    world.text = agentText({ second: 'c' });
    await chat.restart();

    expect(chat.view().setup.refusal).toContain('cannot start in "b"');
    expect(linesOf(chat)).toEqual(['Hello.', 'Hi']);
  });
});

test('the route follows a rename before the next reply', async () => {
  const { chat, world } = await startChat({ replies: [MOVE, { text: 'Yes?' }] });
  await chat.session.say('Hi');
  world.text = agentText({ second: 'c' });

  expect(chat.route).toEqual({
    current: 'c',
    visited: ['a', 'c'],
    exits: [{ from: 'a', exit: 'c' }],
  });
});

test('a syntax error is named, and the call goes on once it is fixed', async () => {
  const { chat, world } = await startChat({ replies: [{ text: 'Yes?' }] });
  world.text = agentText().slice(0, -3);
  await chat.session.say('Hi');
  expect(chat.view().problem).toContain('syntax error');

  world.text = agentText();
  await chat.session.continue();
  expect(linesOf(chat)).toEqual(['Hello.', 'Hi', 'failure', 'Yes?']);
});

describe('ask again', () => {
  const STAY = { text: 'Hm.' };
  const answersOf = (chat) => chat.view().call.tallies.map(({ tally }) => tally.answered);

  async function chatWithReply(...replies) {
    const rig = await startChat({ replies: [STAY, ...replies] });
    await rig.chat.session.say('Hi');
    return rig;
  }

  test('keeps the last three rounds, and a failed one pushes none out', async () => {
    const { chat } = await chatWithReply(...Array(10).fill(STAY), () => {
      throw new Error('Down.');
    });
    for (const times of [1, 2, 3, 4, 5]) {
      await chat.askAgain(2, times);
    }
    expect(answersOf(chat)).toEqual([2, 3, 4, 0]);
    expect(chat.view().call.tallies.at(-1).tally.failure).toBe('Down.');
  });

  test('keeps the answers so far after a cancel, with who gave them', async () => {
    const { chat } = await chatWithReply({ ...MOVE, model: 'real' }, never);
    const round = chat.askAgain(2, 5);
    await expect.poll(() => answersOf(chat)).toEqual([1]);
    chat.tallies.cancel();
    await round;

    expect(chat.view().call.tallies).toMatchObject([{ model: 'real', isRunning: false }]);
  });

  test('is dropped with its reply, even while it runs', async () => {
    const { chat } = await chatWithReply(STAY, never, STAY);
    const round = chat.askAgain(2, 5);
    await expect.poll(() => answersOf(chat)).toEqual([1]);
    await chat.rewind(2);
    await round;

    expect(answersOf(chat)).toEqual([]);
  });

  test('survives a reload, as all of the view does', async () => {
    const { chat, ports } = await chatWithReply(MOVE);
    await chat.askAgain(2, 1);

    expect(reloaded(chat, ports).view()).toEqual(chat.view());
  });
});

test('what another version stored is left out', () => {
  const call = { log: { version: 3, events: [] } };
  expect(restoreChat({ version: 2, inputs: { a: 'b' }, call })).toEqual({ inputs: {} });
  expect(restoreChat({ version: 1, inputs: { a: 'b' }, call })).toEqual({ inputs: { a: 'b' } });
});
