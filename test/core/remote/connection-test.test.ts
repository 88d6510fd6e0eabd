import { expect, test } from 'vitest';
import { testConnection } from '../../../core/remote/connection-test';
import { refusal } from '../../support/model-server';
import { scripted } from './endpoint';

async function tested(script, signal = new AbortController().signal) {
  const { endpoint } = await scripted(script);
  return testConnection(endpoint.portForModel('m'), signal);
}

test.each([{ text: 'On and on', breaks: 'hang' }, { calls: [{ name: 'end_call' }] }])(
  'passes on %j',
  (reply) => expect(tested([reply])).resolves.toBeUndefined(),
);

test('fails on a model that takes no tools', async () => {
  const script = (body) => (body.tools ? refusal(400, 'm does not support tools') : { text: 'OK' });
  await expect(tested(script)).rejects.toThrow('m does not support tools');
});

test.each([
  [refusal(401, 'No'), true],
  [{ status: 400, body: [{ error: { message: 'Please pass a valid API key' } }] }, true],
  [refusal(400, 'No'), false],
])('tells whether %j calls for another key', (reply, blamesKey) =>
  expect(tested([reply])).rejects.toMatchObject({ refusal: { blamesKey } }),
);

test('does not pass when the user stops it', async () => {
  const stop = new AbortController();
  const script = () => new Promise(() => stop.abort());
  await expect(tested(script, stop.signal)).rejects.toMatchObject({ name: 'AbortError' });
});
