import { expect, test } from 'vitest';
import { refusal } from '../../support/model-server';
import { scripted } from './endpoint';

const text = (fields) => ({ type: 'reasoning.text', index: 0, ...fields });
const summary = (words) => ({ type: 'reasoning.summary', index: 0, summary: words });
const sealed = (data) => ({ type: 'reasoning.encrypted', index: 0, data });
const CALL = { id: 'a', type: 'function', function: { name: 'f', arguments: '{}' } };

/** The assistant's message, as it goes back after a reply that reasoned in these pieces. */
async function sentBack(pieces, ...refusals) {
  const deltas = [
    ...pieces.map((piece) => ({ reasoning_details: [piece] })),
    { tool_calls: [CALL] },
  ];
  const chunks = deltas.map((delta) => ({ choices: [{ delta }] }));
  const { server, ask } = await scripted([{ chunks }, ...refusals, { text: 'OK' }]);
  const { calls } = await ask();
  const result = { role: 'tool', callId: 'a', text: 'Done' };
  await ask({ messages: [{ role: 'assistant', text: '', calls }, result] });
  return server.requests.at(-1).messages[2];
}

test.each([
  [
    [text({ text: 'Look ', signature: '' }), text({ text: 'it up' }), text({ signature: 's' })],
    [text({ text: 'Look it up', signature: 's' })],
  ],
  [
    [summary('Look '), summary('it up'), sealed('x'), sealed('y')],
    [summary('Look it up'), sealed('x'), sealed('y')],
  ],
  [
    [text({ text: 'One', signature: 's' }), text({ text: 'Two' }), text({ signature: 't' })],
    [text({ text: 'One', signature: 's' }), text({ text: 'Two', signature: 't' })],
  ],
])('sends reasoning %# back in whole blocks, beside the calls', async (pieces, blocks) => {
  expect(await sentBack(pieces)).toEqual({
    role: 'assistant',
    content: null,
    tool_calls: [CALL],
    reasoning_details: blocks,
  });
});

test('leaves it out for an endpoint that refuses it', async () => {
  const message = await sentBack([sealed('x')], refusal(400, 'Unknown field: reasoning_details'));
  expect(message).toEqual({ role: 'assistant', content: null, tool_calls: [CALL] });
});
