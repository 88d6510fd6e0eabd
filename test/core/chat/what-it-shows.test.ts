import { expect, test } from 'vitest';
import { Chat } from '../../../core/chat/chat';
import { restoreChat, saveChat } from '../../../core/chat/storage';
import { describeNotice } from '../../../core/runtime/log/notices';
import { startToolServer } from '../../support/tool-server';
import { activityOf, agentText, linesOf, LOOK_UP, never, startChat } from './chat-rig';

const noticesOf = (chat) =>
  chat.session.run.entries.flatMap(({ notice }) => (notice ? describeNotice(notice) : []));

const withTool = (fields) =>
  agentText({ general_tools: [{ type: 'custom', name: 'look_up', ...fields }] });

const mockOf = (output) => ({ tool_name: 'look_up', input_match_rule: { type: 'any' }, output });

test('a reply that stalls says why, under the text so far', async () => {
  const stall = ({ onText, onWait }) => {
    onText('Well');
    onWait('It has stalled.');
    return never();
  };
  const { chat } = await startChat({ replies: [stall] });
  void chat.session.say('Hi');

  await expect
    .poll(() => activityOf(chat))
    .toEqual({ kind: 'replying', text: 'Well', wait: 'It has stalled.' });
});

test('only the failure that still stands is current', async () => {
  const fail = () => Promise.reject(new Error('Down.'));
  const { chat } = await startChat({ replies: [fail, fail, { text: 'Yes?' }] });
  const past = () =>
    chat
      .view()
      .call.blocks.filter(({ entries }) => entries[0].kind === 'failure')
      .map((block) => block.isPastFailure);

  await chat.session.say('Hi');
  await chat.session.continue();
  expect(past()).toEqual([true, false]);
  await chat.session.continue();
  expect(past()).toEqual([true, true]);
});

test('a replaced conversation comes back, also after two restarts and a reload', async () => {
  const { chat: before, ports } = await startChat({ replies: [{ text: 'Yes?' }] });
  await before.session.say('Hi');
  await before.restart();
  await before.restart();
  const chat = new Chat(restoreChat(JSON.parse(JSON.stringify(saveChat(before.memory)))), ports);

  expect(chat.memory.earlier).toHaveLength(1);
  chat.load(chat.memory.earlier[0]);
  expect([linesOf(chat), chat.view().hasEarlier]).toEqual([['Hello.', 'Hi', 'Yes?'], false]);
});

test.each([
  ['{"id": 7', 1],
  ["{'id': 7}", 1],
  ['[{"id": 7},]', 1],
  ['{"id": 7}', 0],
  ['[none found]', 0],
  ['Sorry.', 0],
])('the result %s gets %i warnings of broken JSON', async (output, count) => {
  const { chat } = await startChat({
    replies: [LOOK_UP, { text: 'Ok.' }],
    mocks: [mockOf(output)],
  });
  await chat.session.say('Hi');

  expect(noticesOf(chat)).toEqual(Array(count).fill(expect.stringContaining('broken JSON')));
});

test('Walk needs no waiting line, and does not blame the model', async () => {
  const parameters = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
  const text = withTool({ parameters, speak_during_execution: true });
  const { chat } = await startChat({ text, mocks: [mockOf('Found.')] });
  await chat.session.say('Hi');
  const { id, options } = activityOf(chat).step;
  await chat.session.walk({ step: id, text: '', call: { name: 'look_up', arguments: '{}' } });

  expect(options.at(-1).fields).toMatchObject([
    { name: 'id', isRequired: true },
    { name: 'execution_message', isRequired: false },
  ]);
  expect(noticesOf(chat)).toEqual(['You called look_up without the required "id".']);
});

test('a 19-digit id keeps its digits in a request, a variable and the saved chat', async () => {
  const server = await startToolServer({ body: '{"id":1234567890123456789}' });
  const parameters = { type: 'object', properties: { shop: { const: 'LONG' } } };
  const tool = {
    url: server.url,
    args_at_root: true,
    parameters,
    response_variables: { found: 'id' },
  };
  const call = { name: 'look_up', arguments: '{"id":9876543210987654321}' };
  const { chat } = await startChat({
    text: withTool(tool).replace('"LONG"', '1111111111111111111'),
    allowedHosts: [server.url],
    replies: [{ calls: [call] }, { text: 'Ok.' }],
  });
  await chat.session.say('Hi');

  expect(server.requests[0].body).toBe('{"id":9876543210987654321,"shop":1111111111111111111}');
  expect(chat.view().call.variables).toMatchObject([{ value: '1234567890123456789' }]);
  expect(JSON.stringify(saveChat(chat.memory))).toContain('9876543210987654321');
});

test('the form asks for the output of a pre-session tool, even if an edge sets it too', async () => {
  const file = JSON.parse(agentText());
  file.pre_session_tools = [{ type: 'custom', name: 'who', response_variables: { size: 'size' } }];
  file.states[0].edges[0].parameters = { type: 'object', properties: { size: { type: 'string' } } };
  const { chat } = await startChat({ text: JSON.stringify(file) });
  chat.showSetup();

  expect(chat.view().setup.inputs).toEqual([
    { name: 'size', isCollected: false, preSessionTool: 'who' },
  ]);
});

test('what an endpoint wants back with a call survives a reload', async () => {
  const extra = { reasoning_details: [{ type: 'reasoning.encrypted', data: 'abc' }] };
  const replies = [{ calls: [{ ...LOOK_UP.calls[0], extra }] }, { text: 'Ok.' }];
  const { chat: before, ports } = await startChat({ replies, mocks: [mockOf('Found.')] });
  await before.session.say('Hi');
  const chat = new Chat(restoreChat(JSON.parse(JSON.stringify(saveChat(before.memory)))), ports);

  const calls = chat.session.run.messages.flatMap((message) => message.calls ?? []);
  expect(calls).toMatchObject([{ extra }]);
});
