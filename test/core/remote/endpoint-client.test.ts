import { getEventListeners } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { scripted } from './endpoint';

afterEach(() => vi.unstubAllEnvs());

async function received(options) {
  const { server, ask } = await scripted([{ text: 'OK' }], options);
  await ask();
  return server.received[0];
}

test('sends the key as a bearer token', async () => {
  expect((await received({ key: 'sk-1' })).headers.authorization).toBe('Bearer sk-1');
});

test('sends no key where there is none, and nothing from the environment', async () => {
  for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID', 'BASE_URL']) {
    vi.stubEnv(`OPENAI_${name}`, 'ambient');
  }
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'X-Token: ambient');
  const { headers } = await received();
  expect(headers).not.toHaveProperty('authorization');
  expect(JSON.stringify(headers)).not.toContain('ambient');
});

test.each(['/v1/', '/v1/chat/completions', '/v1//'])('takes the base URL %s', async (path) => {
  expect((await received({ path })).url).toBe('/v1/chat/completions');
});

test("keeps an Azure deployment's version, and uses Azure's header", async () => {
  const path = '/openai/deployments/mine/chat/completions?api-version=2024-10-21';
  const { url, headers } = await received({ path, key: 'azure-1' });
  expect(url).toBe(path);
  expect([headers['api-key'], headers.authorization]).toEqual(['azure-1', undefined]);
});

test('leaves no listener on a signal that outlives the request', async () => {
  const { ask } = await scripted([{ text: 'OK' }]);
  const { signal } = new AbortController();
  await ask({}, { signal });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
