import { expect, test } from 'vitest';
import { Chat } from '../../core/chat/chat';
import { restoreChat, saveChat } from '../../core/chat/storage';
import { transcriptOf } from '../../core/runtime/transcripts/transcript';
import { startChat } from '../core/chat/chat-rig';
import { fixture, fixtureText, keeping } from './fixtures';

async function reopen(saved, replies = []) {
  const text = fixtureText('files/examples/clinic.agent.json');
  const { ports } = await startChat({ text, replies });
  return new Chat(restoreChat(saved), ports);
}

function expectWhole(chat) {
  const { inputs, call } = fixture('saved-chat.json');
  const { transcript, ...shown } = fixture('saved-chat-opened.json');

  expect(chat.memory).toMatchObject({ inputs, call: { chosenState: call.chosenState } });
  expect(chat.view().call).toEqual(keeping({ ...shown, tallies: call.tallies }));
  expect(transcriptOf(chat.session.run)).toEqual(keeping(transcript));
}

test('a saved chat opens whole', async () => {
  expectWhole(await reopen(fixture('saved-chat.json')));
});

test('it is still whole once it has been stored again', async () => {
  const chat = await reopen(fixture('saved-chat.json'));

  expectWhole(await reopen(JSON.parse(JSON.stringify(saveChat(chat.memory)))));
});

test('the conversation can go on', async () => {
  const chat = await reopen(fixture('saved-chat.json'), [{ text: 'Goodbye.' }]);

  await chat.session.say('That is all.');

  expect(transcriptOf(chat.session.run).transcript_with_tool_calls.slice(-2)).toMatchObject([
    { role: 'user', content: 'That is all.' },
    { role: 'agent', content: 'Goodbye.' },
  ]);
});
