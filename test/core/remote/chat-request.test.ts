import { expect, test } from 'vitest';
import { scripted, TOOL } from './endpoint';

const CONNECTED = { role: 'user', content: '(The call has connected.)' };
const call = { id: 'a', name: 'look_up', arguments: '{"order":7}' };
const said = (text, ...calls) => ({ role: 'assistant', text, calls });
const result = { role: 'tool', callId: 'a', text: 'Shipped' };

async function sent(request) {
  const { server, ask } = await scripted([{ text: 'OK' }]);
  await ask(request);
  return server.requests[0];
}

test('sends the prompt, the history, the tools and the temperature', async () => {
  const messages = [
    { role: 'user', text: 'Hi' },
    said('', call),
    result,
    said('It shipped.'),
    { role: 'user', text: 'Thanks' },
  ];
  expect(await sent({ messages, tools: [TOOL], temperature: 0 })).toEqual({
    model: 'm',
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Hi' },
      {
        role: 'assistant',
        content: null,
        tool_calls: [
          { id: 'a', type: 'function', function: { name: 'look_up', arguments: '{"order":7}' } },
        ],
      },
      { role: 'tool', tool_call_id: 'a', content: 'Shipped' },
      { role: 'assistant', content: 'It shipped.' },
      { role: 'user', content: 'Thanks' },
    ],
    tools: [{ type: 'function', function: TOOL }],
    temperature: 0,
    stream: true,
    stream_options: { include_usage: true },
  });
});

test('requires a call where words are no answer', async () => {
  expect(await sent({ tools: [TOOL], mustCall: true })).toMatchObject({ tool_choice: 'required' });
});

test('demands that call in the last turn too, where a small model heeds it', async () => {
  const messages = [{ role: 'user', text: 'It is for Otto.' }];
  const request = await sent({ messages, tools: [TOOL], mustCall: true });
  expect(request.messages.slice(1)).toEqual([
    { role: 'user', content: `It is for Otto.\n\n(Do not reply. Call ${TOOL.name} now.)` },
  ]);
});

test('says nothing of tools where there are none', async () => {
  expect(Object.keys(await sent({}))).toEqual(['model', 'messages', 'stream', 'stream_options']);
});

test.each([
  ['an empty conversation', [], [CONNECTED]],
  ['an opening', [said('Hello')], [{ role: 'assistant', content: 'Hello' }, { role: 'user' }]],
  ['an opening call', [said('', call), result], [CONNECTED, { content: null }, { role: 'tool' }]],
  [
    'a call right after the opening',
    [said('Hello'), said('One moment', call), result],
    [CONNECTED, { content: 'Hello\nOne moment', tool_calls: [{ id: 'a' }] }, { role: 'tool' }],
  ],
  ['an empty reply', [{ role: 'user', text: 'Hi' }, said('')], [{ content: 'Hi' }]],
])('gives %s turns that Gemini takes', async (_, messages, expected) => {
  expect((await sent({ messages })).messages.slice(1)).toMatchObject(expected);
});

test.each(['{"order":', '', '[1]'])('sends back the arguments %j as {}', async (broken) => {
  const { messages } = await sent({ messages: [said('', { ...call, arguments: broken }), result] });
  expect(messages[2].tool_calls[0].function.arguments).toBe('{}');
});

test('sends back the fields that the endpoint added to a call', async () => {
  const extra = { extra_content: { google: { thought_signature: 'c2ln' } } };
  const { server, ask } = await scripted([{ calls: [{ ...call, extra }] }, { text: 'OK' }]);
  const { calls } = await ask();
  await ask({ messages: [said('', ...calls), result] });
  expect(server.requests[1].messages[2].tool_calls).toMatchObject([extra]);
});

test('gives every array items, and changes nothing else', async () => {
  const schema = (items) => `{"type": "object", "properties": {
    "__proto__": {"type": "array"${items}},
    "items": {"anyOf": [{"type": ["array", "null"]${items}}]},
    "grid": {"type": "array", "items": {"type": "array"${items}}},
    "kind": {"type": "object", "default": {"type": "array"}}}}`;
  const { tools } = await sent({ tools: [{ ...TOOL, parameters: JSON.parse(schema('')) }] });
  expect(JSON.stringify(tools[0].function.parameters)).toBe(
    JSON.stringify(JSON.parse(schema(', "items": {}'))),
  );
});
