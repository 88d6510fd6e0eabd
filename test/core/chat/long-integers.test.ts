import { expect, test } from 'vitest';
import { Chat } from '../../../core/chat/chat';
import { restoreChat, saveChat } from '../../../core/chat/storage';
import { chatBody } from '../../../core/remote/chat-request';
import { writeJson } from '../../../core/syntax/exact-json';
import { activityOf, agentText, startChat } from './chat-rig';

const ID = '1234567890123456789';
const parameters = { type: 'object', properties: { id: { type: 'integer', enum: ['ID'] } } };
const text = agentText({
  general_tools: [{ type: 'custom', name: 'look_up', parameters }],
}).replace('"ID"', ID);
const sent = (value) => JSON.parse(JSON.stringify(value));

test('a choice of 19 digits reaches the model whole, and the inspector of a stored chat', async () => {
  const { chat, ports } = await startChat({ text, replies: [{ text: 'Hi.' }] });
  await chat.session.say('Hello');

  const reopened = new Chat(restoreChat(sent(saveChat(chat.memory))), ports);
  reopened.inspect(2);

  expect(writeJson(chatBody(reopened.inspection.request, 'any', new Set()))).toContain(`[${ID}]`);
  expect(sent(reopened.view()).call.inspection.tools.json).toContain(` ${ID}\n`);
});

test('and Walk offers it whole', async () => {
  const { chat } = await startChat({ text });
  await chat.session.say('Hello');

  expect(activityOf(chat).step.options.at(-1).fields[0].choices).toEqual([ID]);
});
