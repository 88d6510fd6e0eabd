import { expect, test } from 'vitest';
import { scripted } from './endpoint';

const callChunks = (...pieces) =>
  pieces.map((piece) => ({ choices: [{ delta: { tool_calls: [piece] } }] }));
const piece = (name, values, fields) => ({ function: { name, arguments: values }, ...fields });

test.each([false, true])('reads text, calls, model and usage (whole: %s)', async (whole) => {
  const calls = [
    { id: 'a', name: 'first', arguments: '{"city":"Zürich 🙂"}' },
    { id: 'b', name: 'second', arguments: '{"broken' },
  ];
  const usage = { prompt_tokens: 12, completion_tokens: 5 };
  const { ask } = await scripted([{ text: 'One moment.', calls, model: 'm-0613', usage, whole }]);
  const pieces = [];
  expect(await ask({}, { onText: (text) => pieces.push(text) })).toEqual({
    text: 'One moment.',
    calls,
    model: 'm-0613',
    usage: { promptTokens: 12, replyTokens: 5 },
  });
  expect(pieces).toEqual(whole ? ['One moment.'] : ['One ', 'moment.']);
});

test.each([
  [
    'interleaved by index',
    [
      piece('f', '{"x"', { index: 0 }),
      piece('g', '{', { index: 1 }),
      piece(undefined, ':1}', { index: 0 }),
      piece(undefined, '}', { index: 1 }),
    ],
  ],
  ['without an index or id', [piece('f', '{"x"'), piece(undefined, ':1}'), piece('g', '{}')]],
  [
    'without an index, repeating id and name',
    [
      piece('f', '{"x"', { id: 'a' }),
      piece('f', ':1}', { id: 'a' }),
      piece('g', '{}', { id: 'b' }),
    ],
  ],
  [
    'all at index 0',
    [piece('f', '{"x":1}', { index: 0, id: 'a' }), piece('g', '{}', { index: 0, id: 'b' })],
  ],
  [
    'all at index 0, without ids',
    [piece('f', '{"x":1}', { index: 0, id: '' }), piece('g', '{}', { index: 0, id: '' })],
  ],
  ['with objects for arguments', [piece('f', { x: 1 }), piece('g', {})]],
])('tells apart calls that are streamed %s', async (_, pieces) => {
  const stop = { choices: [{ finish_reason: 'stop' }] };
  const { ask } = await scripted([{ chunks: [...callChunks(...pieces), stop] }]);
  expect((await ask()).calls).toMatchObject([
    { name: 'f', arguments: '{"x":1}' },
    { name: 'g', arguments: '{}' },
  ]);
});

test('passes over chunks without choices, and takes the asked model for an unnamed one', async () => {
  const chunks = [{ model: '', choices: [] }, {}, { choices: [{ delta: { content: 'Hi' } }] }];
  const { ask } = await scripted([{ chunks }]);
  expect(await ask()).toEqual({ text: 'Hi', calls: [], model: 'm' });
});

test('takes a finish reason for the end of a stream without [DONE]', async () => {
  const chunks = [{ choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }] }];
  const { ask } = await scripted([{ chunks, breaks: 'end' }]);
  expect((await ask()).text).toBe('Hi');
});

test.each([
  [{ content: [{ type: 'text', text: 'In parts' }] }, 'In parts'],
  [{ content: null, refusal: 'I cannot.' }, 'I cannot.'],
  [{ content: 'Said', reasoning_content: 'Thought' }, 'Said'],
])('reads the text of %j', async (delta, text) => {
  const { ask } = await scripted([{ chunks: [{ choices: [{ delta }] }] }]);
  expect((await ask()).text).toBe(text);
});

test.each([
  ['length', 'The reply was cut short: the model ran out of tokens.'],
  ['content_filter', "The endpoint's content filter cut the reply short."],
])('notes a reply that ends for %s', async (finishReason, note) => {
  const { ask } = await scripted([{ text: 'Well', finishReason }]);
  expect((await ask()).notes).toEqual([note]);
});

test('stops in the middle of a stream', async () => {
  const { ask } = await scripted([{ text: 'Well', breaks: 'hang' }]);
  const stop = new AbortController();
  await expect(ask({}, { signal: stop.signal, onText: () => stop.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
});
