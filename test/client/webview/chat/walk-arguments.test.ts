import { expect, test } from 'vitest';
import { argumentsFrom } from '../../../../client/webview/chat/walk-arguments';
import { activityOf, agentText, startChat } from '../../../core/chat/chat-rig';

/** What Walk sends for a parameter of this schema when `typed` is typed, or picked by its index. */
async function check(schema, typed) {
  const parameters = { type: 'object', properties: { value: schema } };
  const tool = { type: 'custom', name: 'tool', parameters };
  const { chat } = await startChat({ text: agentText({ general_tools: [tool], states: [] }) });
  await chat.session.say('Hi');
  const [{ fields }] = activityOf(chat).step.options;
  return argumentsFrom(fields, new Map([['value', fields[0].choices?.[typed] ?? typed]]));
}

test.each([
  [{ type: 'string' }, '007', '{"value":"007"}'],
  [{}, 'true', '{"value":"true"}'],
  [{ type: 'integer' }, ' 12 ', '{"value":12}'],
  [{ type: 'integer' }, '1234567890123456789', '{"value":1234567890123456789}'],
  [{ type: ['number', 'null'] }, '-0.5', '{"value":-0.5}'],
  [{ type: 'boolean' }, 1, '{"value":false}'],
  [{ type: 'string', enum: ['1', '2'] }, 1, '{"value":"2"}'],
  [{ enum: [1, 2] }, 1, '{"value":2}'],
  [{ type: 'array' }, '["a"]', '{"value":["a"]}'],
  [{ type: 'number' }, ' ', '{}'],
  [{ type: 'number' }, 'two', { reason: '"value" needs a number.' }],
  [{ type: 'object' }, '{a}', { reason: '"value" needs JSON, such as ["a"] or {"a": 1}.' }],
])('for %j, %j gives %j', async (schema, typed, expected) => {
  expect(await check(schema, typed)).toEqual(expected);
});
