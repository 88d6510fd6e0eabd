import { onTestFinished } from 'vitest';
import { ModelEndpoint } from '../../../core/remote/model-endpoint';
import { startModelServer } from '../../support/model-server';

export const WAYS_OUT = { key: 'Fix the key.', model: 'Pick a model.', timeout: 'Allow more.' };

export const HELLO = { system: 'Be brief.', messages: [{ role: 'user', text: 'Hi' }], tools: [] };

export const TOOL = {
  name: 'look_up',
  description: 'Finds an order.',
  parameters: { type: 'object', properties: {} },
};

/** An endpoint with a scripted server behind it, for the length of one test. */
export async function scripted(
  script,
  { key, path = '/v1', server: serverOptions, timeout = 600, fetch = globalThis.fetch } = {},
) {
  const server = await startModelServer(script, serverOptions);
  onTestFinished(() => server.close());
  const baseUrl = new URL(server.url).origin + path;
  const endpoint = new ModelEndpoint({ baseUrl, key, fetch }, WAYS_OUT, () => timeout);
  const ask = (request, options, port = endpoint.portForModel('m')) =>
    port.reply({ ...HELLO, ...request }, { signal: new AbortController().signal, ...options });
  /** The message that asking fails with, with `URL` for the base URL. */
  const failure = (...values) =>
    ask(...values).then(
      () => 'It did not fail.',
      (error) => error.message.replaceAll(server.url, 'URL'),
    );
  return { server, endpoint, ask, failure };
}
