import { getEncoding } from 'js-tiktoken';
import { expect, test } from 'vitest';
import { scripted } from './endpoint';

const encoding = getEncoding('o200k_base');
const PROSE =
  "Ask for the caller's name, then confirm the time. If they don't know, offer 10:30.\n";

async function notesFor(system, promptTokens) {
  const usage = { prompt_tokens: promptTokens, completion_tokens: 1 };
  const { ask } = await scripted([{ text: 'OK', usage }]);
  return (await ask({ system })).notes ?? [];
}

test('notices that the endpoint dropped a third of the prompt', async () => {
  const system = PROSE.repeat(300);
  const read = Math.round((encoding.encode(system).length * 2) / 3);
  expect(await notesFor(system, read)).toEqual([
    expect.stringMatching(`^The model read only ${read} tokens.*larger context`),
  ]);
});

test.each([
  PROSE,
  'the and of to in is it ',
  "don't we'll it's ",
  '请先询问来电者的姓名，然后确认预约时间。',
  'कृपया कॉल करने वाले का नाम पूछें। ',
  '| --- | --- |\n## Step\n- [ ] **Do** {{this}}...\n',
  '123456789 ',
  '                x',
])('raises no alarm when all of %j was read', async (text) => {
  const system = text.repeat(300);
  expect(await notesFor(system, encoding.encode(system).length)).toEqual([]);
});

test('raises no alarm on a server that does not count', async () => {
  expect(await notesFor(PROSE.repeat(300), 0)).toEqual([]);
});
