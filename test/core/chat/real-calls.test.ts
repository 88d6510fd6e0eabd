import { expect, test } from 'vitest';
import { Chat } from '../../../core/chat/chat';
import { restoreChat, saveChat } from '../../../core/chat/storage';
import { readCallLogs } from '../../../core/runtime/transcripts/call-log';
import { agent, user } from '../../support/call-items.mjs';
import { logOf } from '../../support/logged-calls';
import { agentText, startChat } from './chat-rig';

const THEN = 'It is Thursday, March 28, 2024 at 11:46 PM PDT.';
const LOG = logOf('c1', [agent('Hello.'), user('Tomorrow?'), agent('Yes.')]);

/** `told` gets the first line of each request's prompt. */
async function openLog(log = LOG, event = undefined) {
  const { ports } = await startChat({
    text: agentText({ general_prompt: 'It is {{current_time}}.' }),
  });
  const told = [];
  const reply = async ({ system }) => {
    told.push(system.split('\n')[0]);
    return { text: 'Well.', calls: [] };
  };
  const withModel = { ...ports, modelFor: () => ({ reply }) };
  const chat = new Chat({ inputs: {} }, withModel);
  chat.openLog(readCallLogs(log)[0], event);
  const reloaded = () =>
    new Chat(restoreChat(JSON.parse(JSON.stringify(saveChat(chat.memory)))), withModel);
  return { chat, told, reloaded };
}

test("asking again, going on, a redo, a reload and a restart all keep the call's clock", async () => {
  const { chat, told, reloaded } = await openLog();

  await chat.askAgain(3, 1);
  await chat.session.say('And then?');
  await chat.rewind(3);
  await reloaded().session.say('Still there?');
  await chat.restart();
  await chat.session.say('Anew');

  expect(told).toEqual(Array(5).fill(THEN));
});

test("the clock moves on with the caller's lines, where the log times them", async () => {
  const late = { role: 'user', content: 'Now?', words: [{ word: 'Now?', start: 899, end: 900 }] };
  const { chat, told } = await openLog(
    logOf('c1', [user('Hi'), agent('Yes?'), late, agent('No.')]),
  );

  await chat.askAgain(2, 1);
  await chat.askAgain(4, 1);

  expect(told).toEqual([THEN, 'It is Friday, March 29, 2024 at 12:01 AM PDT.']);
});

test('a new chat goes by the time of day again', async () => {
  const { chat, told } = await openLog();

  await chat.start({ inputs: {} });
  await chat.session.say('Hi');

  expect(told[0]).not.toContain('2024');
  expect(chat.view().call.origin).toBeUndefined();
});

test('the view says whose clock it is, and where the call was opened', async () => {
  const dated = (await openLog(LOG, 2)).chat.view().call;
  const undated = (await openLog({ ...LOG, start_timestamp: undefined })).chat.view().call;

  expect(dated.origin).toContain('Thursday, March 28, 2024 at 11:46 PM PDT');
  expect(dated.focus.event).toBe(2);
  expect(undated.origin).toContain('The log has no start time');
});

test('a log without a transcript is refused', async () => {
  await expect(openLog({ call_id: 'c1' })).rejects.toThrow('has no transcript');
});
