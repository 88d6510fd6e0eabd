import { expect, test, vi } from 'vitest';
import { askAgain } from '../../../core/runtime/replies/ask-again';
import { call, startCall, workshop } from './call';

const CALLER_LINE = 1;
const REPLY = 2;

async function asked() {
  const tool = vi.fn();
  const file = workshop({ general_prompt: 'It is {{current_time}}.' });
  const chat = startCall(file, { state: 'repair', tools: [tool] });
  await chat.say('Hi', ['First']);
  await chat.say('Later', ['Second']);
  const again = (index, replies, options) => {
    chat.ports.model.replies.push(...replies);
    return askAgain(chat.conversation.events, index, chat.ports, options);
  };
  return { chat, tool, again };
}

test.each([CALLER_LINE, REPLY])('tallies the same request, from event %i', async (index) => {
  const { chat, tool, again } = await asked();
  chat.now += 3_600_000;
  const progress = [];
  const replies = ['Stay', [call('find_slot'), call('find_slot')], 'Still', call('made_up')];
  const onProgress = ({ answered }) => progress.push(answered);
  expect(await again(index, replies, { times: 4, onProgress })).toEqual({
    times: 4,
    answered: 4,
    outcomes: [
      { kind: 'stayed', name: 'repair', count: 2, example: 'Stay' },
      { kind: 'move', name: 'desk', count: 0 },
      { kind: 'tool', name: 'find_slot', count: 1, example: '{}' },
      { kind: 'refused', name: 'made_up', count: 1, example: expect.stringContaining('no tool') },
    ],
  });
  expect(chat.requests.slice(2)).toEqual(Array(4).fill(chat.requests[0]));
  expect(progress).toEqual([1, 2, 3, 4]);
  expect(tool).not.toHaveBeenCalled();
});

test("uses today's file, through a rename", async () => {
  const { chat, again } = await asked();
  chat.file = JSON.stringify(chat.file).replaceAll('repair', 'fix').replace('Go to desk', 'Leave');
  const tally = await again(REPLY, [call('transition_to_desk')], { times: 1 });
  expect(chat.requests[2].tools.at(-1).description).toBe('Leave.');
  expect(tally.outcomes).toMatchObject([
    { name: 'fix', count: 0 },
    { name: 'desk', count: 1 },
  ]);
});

test('a cancel keeps what was counted', async () => {
  const { chat, again } = await asked();
  const cancel = new AbortController();
  const options = { times: 9, signal: cancel.signal, onProgress: () => cancel.abort() };
  const { answered, failure } = await again(REPLY, ['One', 'Two'], options);
  expect([answered, failure, chat.requests.length]).toEqual([1, undefined, 3]);
});

test('a failure ends the tally and is named', async () => {
  const { again } = await asked();
  const tally = await again(REPLY, ['One', new Error('Rate limit.')], { times: 9 });
  expect(tally).toMatchObject({ answered: 1, failure: 'Rate limit.' });
});
