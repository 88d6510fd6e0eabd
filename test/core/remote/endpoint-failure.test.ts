import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { refusal } from '../../support/model-server';
import { scripted } from './endpoint';

test.each([
  [refusal(401, 'No key'), 'URL needs an API key (HTTP 401). Fix the key. It said: No key'],
  [
    refusal(403, 'Region'),
    'URL denied access (HTTP 403). Check what the API key may use. It said: Region',
  ],
  [
    refusal(404, 'No model m'),
    'URL does not have this model (HTTP 404). Pick a model. It said: No model m',
  ],
  [
    { status: 404, body: '<!DOCTYPE html><p>Lost</p>' },
    'URL was not found (HTTP 404). Check the model and the base URL, which usually ends in /v1.',
  ],
  [
    { status: 429, body: '', headers: { 'retry-after': '2000' } },
    'URL is over its rate limit (HTTP 429). Try again in 2000 s.',
  ],
  [
    refusal(429, 'Pay', { code: 'insufficient_quota' }),
    "URL has no quota left for this API key (HTTP 429). Check the account's billing. It said: Pay",
  ],
  [
    { status: 400, body: [{ error: { message: 'In a list' } }] },
    'URL refused the request (HTTP 400). It said: In a list',
  ],
  ...['{"error": {"message": "Too big"}}', 'Too big', { message: 'Too big' }].map((raw) => [
    refusal(400, 'Provider returned error', { metadata: { raw } }),
    'URL refused the request (HTTP 400). It said: Provider returned error: Too big',
  ]),
  [
    { text: 'a'.repeat(100_000), breaks: 'endless' },
    'The reply from URL did not end: it was given up after a million characters.',
  ],
  [{ status: 422, body: { detail: 'Bare' } }, 'URL refused the request (HTTP 422). It said: Bare'],
  [
    { status: 503, body: { error: 'Two\n\u001b[2Jlines' }, headers: { 'x-should-retry': 'false' } },
    'URL failed while answering (HTTP 503). It said: Two [2Jlines',
  ],
  [
    { chunks: [{ error: { message: 'Overloaded' } }] },
    'URL failed while answering. It said: Overloaded',
  ],
  [
    { status: 200, body: { error: { message: 'Upstream' } } },
    'URL failed while answering. It said: Upstream',
  ],
  ...['reset', 'end'].map((breaks) => [
    { text: 'Half a', breaks },
    'The reply from URL broke off: the stream ended early. Try again.',
  ]),
  ...[
    { text: 'Half a', breaks: 'garbage' },
    { status: 200, body: '<html>', headers: { 'content-type': 'text/html' } },
    { status: 200, body: { hello: 'world' } },
  ].map((reply) => [
    reply,
    'URL sent a broken reply that is not Chat Completions JSON. Check the base URL.',
  ]),
])('names the cause of failure %#, and does not retry', async (reply, message) => {
  const { server, failure } = await scripted([reply]);
  expect(await failure()).toBe(message);
  expect(server.requests).toHaveLength(1);
});

test.each([
  [refusal(500, 'tools param requires --jinja flag'), 'Start llama-server with --jinja.'],
  [refusal(500, 'no user query found in messages'), 'Give the model a larger context.'],
  [refusal(400, 'Too much', { code: 'context_length_exceeded' }), 'a larger context.'],
  [
    refusal(400, 'array too long', { param: 'tools', code: 'array_above_max_length' }),
    'takes fewer tools than this state offers',
  ],
])('knows the way out of %j', async (reply, advice) => {
  const { failure } = await scripted(() => ({ ...reply, headers: { 'retry-after': '0' } }));
  expect(await failure()).toContain(advice);
});

test('names a dead server', async () => {
  const { server, failure } = await scripted([]);
  await server.close();
  expect(await failure()).toBe(
    'Could not connect to URL: the connection was refused. Is the server running?',
  );
});

test('keeps a key that the endpoint echoes out of the error', async () => {
  const { ask } = await scripted([], { key: 'sk-wrong', server: { key: 'sk-right' } });
  const error = await ask().catch((thrown) => thrown);
  expect(error.message).toMatch(/refused the API key \(HTTP 401\).*Bearer \[key\]$/);
  expect(inspect(error)).not.toContain('sk-wrong');
});

test('does not send or show a key that cannot be a header', async () => {
  const { server, failure } = await scripted([], { key: 'sk-one\nsk-two' });
  expect(await failure()).toBe('The API key holds a character that no key has. Fix the key.');
  expect(server.received).toEqual([]);
});

test('does not follow a redirect', async () => {
  const { server: other } = await scripted([{ text: 'Hi' }]);
  const headers = { location: `${other.url}/chat/completions` };
  const { failure } = await scripted([{ status: 307, body: '', headers }]);
  expect(await failure()).toContain('redirects elsewhere (HTTP 307)');
  expect(other.received).toEqual([]);
});

test('shortens a long complaint', async () => {
  const { failure } = await scripted([refusal(400, 'a'.repeat(100_000))]);
  expect(await failure()).toMatch(/It said: a{399}…$/);
});
