import { expect, test } from 'vitest';
import { refusal } from '../../support/model-server';
import { scripted, TOOL } from './endpoint';

const OK = { text: 'OK' };
const NO_TEMPERATURE = refusal(400, 'Only the default (1) is supported.', {
  param: 'temperature',
  code: 'unsupported_value',
});
const NO_REASONING = refusal(400, 'Function tools with reasoning_effort are not supported');

test('drops a refused temperature, and remembers it for that model alone', async () => {
  const { server, endpoint, ask } = await scripted((body) =>
    body.model === 'm' && 'temperature' in body ? NO_TEMPERATURE : OK,
  );
  const notes = ['This model refuses a temperature of 0, so it uses its own.'];
  expect((await ask({ temperature: 0 })).notes).toEqual(notes);
  expect((await ask({ temperature: 0 })).notes).toEqual(notes);
  expect((await ask({ temperature: 0 }, {}, endpoint.portForModel('n'))).notes).toBeUndefined();
  expect(server.requests.map((body) => body.temperature)).toEqual([0, undefined, undefined, 0]);
});

test('turns reasoning off where it rules out tools', async () => {
  const { ask } = await scripted((body) => (body.reasoning_effort === 'none' ? OK : NO_REASONING));
  expect((await ask({ tools: [TOOL] })).notes).toEqual([
    'This model takes no tools while it reasons, so reasoning is off.',
  ]);
});

test('meets one refusal after another', async () => {
  const { server, ask } = await scripted([NO_REASONING, NO_TEMPERATURE, OK]);
  expect((await ask({ tools: [TOOL], temperature: 0 })).notes).toHaveLength(2);
  expect(server.requests[2]).toHaveProperty('reasoning_effort', 'none');
  expect(server.requests[2]).not.toHaveProperty('temperature');
});

test('sends the temperature again once reasoning is off', async () => {
  const { server, ask } = await scripted([NO_TEMPERATURE, NO_REASONING, OK]);
  expect((await ask({ tools: [TOOL], temperature: 0 })).notes).toHaveLength(1);
  expect(server.requests[2]).toMatchObject({ reasoning_effort: 'none', temperature: 0 });
});

test('asks for whole replies where the account may not stream', async () => {
  const unverified = refusal(400, 'Your organization must be verified.', { param: 'stream' });
  const { server, ask } = await scripted((body) => (body.stream ? unverified : OK));
  expect(await ask()).toMatchObject({ text: 'OK', notes: [expect.stringContaining('to stream')] });
  await ask();
  expect(server.requests.map((body) => [body.stream, 'stream_options' in body])).toEqual([
    [true, true],
    [false, false],
    [false, false],
  ]);
});

test("meets a provider's refusal that OpenRouter quotes", async () => {
  const metadata = { raw: JSON.stringify(NO_TEMPERATURE.body) };
  const { server, ask } = await scripted([
    refusal(400, 'Provider returned error', { metadata }),
    OK,
  ]);
  await ask({ temperature: 0 });
  expect(server.requests[1]).not.toHaveProperty('temperature');
});

test('tries a concession once, and forgets one that did not help', async () => {
  const { server, ask, failure } = await scripted([NO_REASONING, NO_REASONING, OK]);
  expect(await failure({ tools: [TOOL] })).toContain('reasoning_effort are not supported');
  await ask();
  expect(server.requests.map((body) => body.reasoning_effort)).toEqual([
    undefined,
    'none',
    undefined,
  ]);
});

test('concedes nothing to a failure of the server', async () => {
  const { server, ask } = await scripted([refusal(500, 'GPU temperature'), OK]);
  await ask({ temperature: 0 });
  expect(server.requests.map((body) => body.temperature)).toEqual([0, 0]);
});

test('cuts descriptions that are refused as too long, and says which', async () => {
  const tooLong = refusal(400, "Invalid 'tools[1].function.description': string too long.");
  const { server, ask } = await scripted([tooLong, OK]);
  const wordy = { ...TOOL, name: 'wordy', description: 'a'.repeat(2000) };
  expect((await ask({ tools: [TOOL, wordy] })).notes).toEqual([
    'This model saw only the first 1024 characters of the description of "wordy".',
  ]);
  const lengths = server.requests.map((body) => body.tools[1].function.description.length);
  expect(lengths).toEqual([2000, 1024]);
});

test('does without usage where the endpoint does not know the option', async () => {
  const unknown = { status: 422, body: { detail: [{ loc: ['body', 'stream_options'] }] } };
  const { ask } = await scripted((body) => (body.stream_options ? unknown : OK));
  expect(await ask()).toEqual({ text: 'OK', calls: [], model: 'm' });
});

test('signs the calls that Gemini did not make, and keeps its own signatures', async () => {
  const signature = (text) => ({ extra_content: { google: { thought_signature: text } } });
  const unsigned = { status: 400, body: [{ error: { message: 'missing a thought_signature' } }] };
  const { server, ask } = await scripted([unsigned, OK]);
  const calls = [
    { id: 'a', name: 'f', arguments: '{}' },
    { id: 'b', name: 'f', arguments: '{}', extra: signature('real') },
  ];
  const results = calls.map(({ id }) => ({ role: 'tool', callId: id, text: 'Done' }));
  await ask({ messages: [{ role: 'assistant', text: '', calls }, ...results] });
  expect(server.requests[1].messages[2].tool_calls).toMatchObject([
    signature('skip_thought_signature_validator'),
    signature('real'),
  ]);
});
