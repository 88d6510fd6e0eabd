import { expect, test } from 'vitest';
import { httpTransport } from '../../client/models/http-transport';
import { scripted } from '../core/remote/endpoint';

const options = { fetch: httpTransport, key: 'sk-1', server: { key: 'sk-1' } };

test('carries the key, a refusal with its headers, and a stream', async () => {
  const busy = { status: 429, headers: { 'retry-after': '0' } };
  const { ask } = await scripted([busy, { text: 'Grüß dich' }], options);
  const told = [];
  const tell = (words) => told.push(words);
  await ask({}, { onText: tell, onWait: tell });
  expect(told).toEqual([expect.stringContaining('in 0 s'), undefined, 'Grüß ', 'dich']);
});

test.each([
  [{ text: 'Half a', breaks: 'reset' }, 'broke off'],
  [{ text: 'Half a', breaks: 'hang' }, 'stalled'],
  [{ status: 204, body: '' }, 'not Chat Completions JSON'],
])('fails on %j', async (reply, cause) => {
  const { failure } = await scripted([reply], { ...options, timeout: 2 });
  expect(await failure()).toContain(cause);
});

test('names a dead server', async () => {
  const { server, failure } = await scripted([], options);
  await server.close();
  expect(await failure()).toContain('the connection was refused');
});
