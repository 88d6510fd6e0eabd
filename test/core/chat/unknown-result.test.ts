import { expect, test } from 'vitest';
import { Chat } from '../../../core/chat/chat';
import { restoreChat, saveChat } from '../../../core/chat/storage';
import { startToolServer } from '../../support/tool-server';
import { activityOf, agentText, LOOK_UP, never, startChat } from './chat-rig';

const sourcesOf = (chat) => chat.session.run.entries.flatMap(({ result }) => result?.source ?? []);

/** A chat whose tool has reached an allowed host, which does not answer. */
async function untilSent() {
  const server = await startToolServer(never);
  const rig = await startChat({
    text: agentText({ url: server.url }),
    allowedHosts: [server.url],
    replies: [LOOK_UP, LOOK_UP, { text: 'Done.' }, LOOK_UP, { text: 'Again.' }],
  });
  const turn = rig.chat.session.say('Hi');
  await expect.poll(() => server.requests).toHaveLength(1);
  return { ...rig, server, turn };
}

async function stop({ chat, turn }) {
  chat.session.stop();
  await turn;
  return chat;
}

const reload = ({ chat, ports }) =>
  new Chat(restoreChat(JSON.parse(JSON.stringify(saveChat(chat.memory)))), ports);

test.each([
  ['Stop', stop],
  ['a reload', reload],
])('after %s the result is unknown, and only one repeat needs a yes', async (_name, interrupt) => {
  const rig = await untilSent();
  const chat = await interrupt(rig);
  expect(sourcesOf(chat)).toEqual(['unknown']);

  const retry = chat.session.continue();
  await expect.poll(() => activityOf(chat).question?.isRepeat).toBe(true);
  expect(rig.server.requests).toHaveLength(1);

  await chat.toolResults.callLive();
  await retry;
  await chat.session.say('Once more');
  expect(sourcesOf(chat)).toEqual(['unknown', 'live', 'live']);
});

test('Redo does not forget that the request was sent', async () => {
  const rig = await untilSent();
  void rig.chat.rewind(2);

  await expect.poll(() => activityOf(rig.chat).question?.isRepeat).toBe(true);
  expect(rig.server.requests).toHaveLength(1);
});

test('a tool that was stopped before it was sent was not run', async () => {
  const { chat } = await startChat({ replies: [LOOK_UP] });
  const turn = chat.session.say('Hi');
  await expect.poll(() => activityOf(chat).kind).toBe('asking-result');

  expect(sourcesOf(await stop({ chat, turn }))).toEqual(['not-run']);
});
