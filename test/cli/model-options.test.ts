import { Command } from 'commander';
import { expect, onTestFinished, test } from 'vitest';
import { UsageError } from '../../cli/failure';
import { addModelOptions, modelPortsFrom } from '../../cli/model-options';
import { readAgentFile } from '../../core/dialects/agent-file';
import { startModelServer } from '../support/model-server';

const { agent } = readAgentFile('{"general_prompt": "Hi", "model": "gpt-5"}');

function portsFor(words, environment = {}) {
  const command = addModelOptions(new Command()).parse(words, { from: 'user' });
  return modelPortsFrom(command.opts(), environment);
}

function ask(words, environment) {
  const request = { system: 'Hi', messages: [], tools: [] };
  const port = portsFor(words, environment)(agent);
  return port.reply(request, { signal: new AbortController().signal });
}

async function serverUrl(options) {
  const server = await startModelServer(() => ({ text: 'OK' }), options);
  onTestFinished(() => server.close());
  return server.url;
}

test("asks for the file's model, unless --model names one", async () => {
  const url = await serverUrl();
  expect((await ask(['--base-url', url])).model).toBe('gpt-5');
  expect((await ask(['--base-url', url, '--model', 'mine'])).model).toBe('mine');
});

test('takes the endpoint and the key from the environment', async () => {
  const OPENAI_BASE_URL = await serverUrl({ key: 'sk-1' });
  expect((await ask([], { OPENAI_BASE_URL, OPENAI_API_KEY: 'sk-1\r\n' })).text).toBe('OK');
  await expect(ask([], { OPENAI_BASE_URL })).rejects.toThrow('Set OPENAI_API_KEY.');
});

test('prefers --base-url to the environment', async () => {
  const OPENAI_BASE_URL = await serverUrl({ key: 'locked' });
  expect((await ask(['--base-url', await serverUrl()], { OPENAI_BASE_URL })).text).toBe('OK');
});

test.each([
  [[], {}, 'Pass --base-url'],
  [[], { OPENAI_BASE_URL: '', OPENAI_API_KEY: ' ' }, 'Pass --base-url'],
  [['--base-url', ''], { OPENAI_API_KEY: 'sk-1' }, 'must start with http'],
  [['--base-url', 'localhost:8080'], {}, 'must start with http'],
  [['--base-url', 'http://me:secret@localhost/v1'], {}, 'Give the key separately'],
  [['--base-url', 'http://localhost/v1?api-key=secret'], {}, 'Give the key separately'],
])('refuses %j with %j', (words, environment, message) => {
  expect(() => portsFor(words, environment)).toThrow(UsageError);
  expect(() => portsFor(words, environment)).toThrow(message);
});

test('gives up at --timeout, and says how to allow more', async () => {
  const server = await startModelServer(() => new Promise(() => undefined));
  onTestFinished(() => server.close());
  await expect(ask(['--base-url', server.url, '--timeout', '0.2'])).rejects.toThrow(
    'did not begin to answer within 0.1 s. If the model is only slow, raise --timeout.',
  );
});

test.each(['0', '-1', 'soon', ''])('refuses --timeout %j', (value) => {
  const command = addModelOptions(new Command()).exitOverride();
  command.configureOutput({ writeErr: () => undefined });
  expect(() => command.parse([`--timeout=${value}`], { from: 'user' })).toThrow('above 0');
});
