import { describe, expect, test, vi } from 'vitest';
import { Chat } from '../../../core/chat/chat';
import { restoreChat, saveChat } from '../../../core/chat/storage';
import { edgeTo, equation, flowOf, node, otherwise, runs, say } from '../../support/flow-builder';
import { activityOf, linesOf, startChat } from './chat-rig';

const NODES = [
  say('n1', 'Hello.', {
    name: 'Desk',
    edges: [edgeTo('n2', 'Has an order.', 'e1'), edgeTo('n2', 'Is cross.', 'e2')],
  }),
  runs('n2', { name: 'Find it', edges: [edgeTo('n3', 'It is lost.')], ...otherwise('n4') }),
  node('n3', 'transfer_call', { name: 'Get help', edge: edgeTo('n4', 'Transfer failed') }),
  say('n4', 'Sorry.', { name: 'Apology' }),
  node('n5', 'code', { response_variables: { sum: 'sum' }, ...otherwise('n4') }),
];
const text = JSON.stringify(flowOf(NODES));
const FOUND = { tool_name: 'look_up', input_match_rule: { type: 'any' }, output: 'Found.' };
const calling = (name, args = '{}') => ({ calls: [{ id: '', name, arguments: args }] });

const walk = (chat, name, args = '{}') =>
  chat.session.walk({
    step: activityOf(chat).step.id,
    text: '',
    call: name && { name, arguments: args },
  });
const question = (chat) => vi.waitUntil(() => chat.toolResults.question);

describe('in Walk', () => {
  test('a person is asked only what a model would be, and a reload loses nothing', async () => {
    const { chat: first, ports } = await startChat({ text, mocks: [FOUND] });
    await first.session.say('Order 7');
    expect(activityOf(first).step).toMatchObject({
      task: 'turn',
      state: 'Desk',
      options: [{ label: 'Find it' }, { label: 'Find it' }],
    });
    await walk(first, 'transition_to_Find_it_2');
    expect(activityOf(first).step).toMatchObject({
      task: 'arguments',
      options: [{ label: 'look_up' }],
    });
    await walk(first, 'look_up', '{"order":"7"}');

    const chat = new Chat(restoreChat(JSON.parse(JSON.stringify(saveChat(first.memory)))), ports);
    expect(activityOf(chat).step).toMatchObject({
      task: 'choose',
      options: [{ label: 'Get help' }],
    });
    await walk(chat);

    expect(linesOf(chat)).toEqual([
      'Hello.',
      'Order 7',
      'move',
      'tool',
      'notice',
      'move',
      'Sorry.',
    ]);
    expect(chat.route.exits).toEqual([
      { from: 'n1', exit: 'e2' },
      { from: 'n2', exit: 'else' },
    ]);
  });

  test('a second press does not answer the next step', async () => {
    const { chat } = await startChat({ text });
    await chat.session.say('Order 7');
    const reply = {
      step: activityOf(chat).step.id,
      text: '',
      call: { name: 'transition_to_Find_it', arguments: '{}' },
    };
    await chat.session.walk(reply);
    await chat.session.walk(reply);

    expect(activityOf(chat).step.task).toBe('arguments');
  });

  test('an edit that leaves nothing to choose offers to go on', async () => {
    const { chat, world } = await startChat({ text });
    await chat.session.say('Hi');
    const edges = [edgeTo('n4', equation([['{{x}}', 'not_exist']]))];
    world.text = JSON.stringify(flowOf(NODES.with(0, { ...NODES[0], edges })));

    expect(activityOf(chat)).toEqual({ kind: 'paused' });
    await chat.session.continue();
    expect(chat.route.current).toBe('n4');
  });
});

test('a person can fail a transfer, and the mock goes by the id of its node', async () => {
  const { chat, world } = await startChat({ text });
  const moving = chat.session.moveTo('n3');
  expect(await question(chat)).toMatchObject({ name: 'transfer_call', hasVerdict: true });
  await chat.toolResults.give({ text: '', fails: true, remember: 'any-arguments' });
  await moving;

  expect(chat.route.visited).toEqual(['n1', 'n3', 'n4']);
  expect(world.mocks).toMatchObject([{ tool_name: 'n3', result: false }]);
});

test('a person gives the result of a code node that sets variables', async () => {
  const { chat } = await startChat({ text });
  const moving = chat.session.moveTo('n5');
  await question(chat);
  await chat.toolResults.give({ text: '{"sum":3}', remember: 'no' });
  await moving;

  expect(chat.session.run.variables).toEqual({ sum: '3' });
});

describe('asking again', () => {
  async function moved() {
    const replies = [
      calling('transition_to_Find_it'),
      calling('look_up', '{"order":"7"}'),
      { text: 'NONE' },
    ];
    const started = await startChat({ text, replies, mocks: [FOUND] });
    await started.chat.session.say('Order 7');
    const events = started.chat
      .view()
      .call.blocks.filter(({ reply }) => reply)
      .map(({ event }) => event);
    return { ...started, events };
  }
  const countsIn = (chat) =>
    chat.tallies.columns[0].tally.outcomes.map(({ kind, label, count }) => [kind, label, count]);

  test('tells two edges to one node apart', async () => {
    const { chat, world, events } = await moved();
    world.replies.push(calling('transition_to_Find_it_2'), { text: 'Yes?' });
    await chat.askAgain(events[0], 2);

    expect(countsIn(chat)).toEqual([
      ['stayed', 'Desk', 1],
      ['move', 'Find it (Has an order.)', 0],
      ['move', 'Find it (Is cross.)', 1],
    ]);
  });

  test('counts a choice of none', async () => {
    const { chat, world, events } = await moved();
    world.replies.push({ text: 'NONE' });
    await chat.askAgain(events[2], 1);

    expect(countsIn(chat)).toEqual([
      ['none', 'Find it', 1],
      ['move', 'Get help', 0],
    ]);
  });

  test('says so if no model is asked there any more', async () => {
    const { chat, world, events } = await moved();
    world.text = JSON.stringify(flowOf(NODES.with(1, { ...NODES[1], edges: [] })));
    await chat.askAgain(events[2], 1);

    expect(chat.tallies.columns[0].tally.failure).toBe(
      'The file now decides this without a model.',
    );
  });

  test('or a redo asks what was asked then', async () => {
    const { chat, world, events } = await moved();
    world.replies.push({ text: 'Pardon?' });
    await chat.rewind(events[0]);

    expect(linesOf(chat)).toEqual(['Hello.', 'Order 7', 'Pardon?']);
  });
});
