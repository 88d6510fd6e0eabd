import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { refusal } from '../../support/model-server';
import { scripted } from './endpoint';

const retell = (model) => ({ general_prompt: 'Hi', model });
const DIALGEM_WITHOUT_MODEL = { agent_type: 'llm', system_prompt: 'Hi' };

/** An endpoint that has just these models, and a port to it for the file. */
async function portTo(models, file) {
  const { server, endpoint, ask, failure } = await scripted(
    ({ model }) => (models?.includes(model) ? { text: 'OK' } : refusal(404, `No model ${model}`)),
    { server: { models } },
  );
  const port = endpoint.portForFile(readAgentFile(JSON.stringify(file)).agent);
  return { server, ask: () => ask({}, {}, port), failure: () => failure({}, {}, port) };
}

test.each([
  ['gpt-5', 'gpt-5'],
  [undefined, 'gpt-5.6-terra'],
])("asks for the file's model, %s, in one request", async (name, expected) => {
  const { server, ask } = await portTo(['gpt-5.6-terra', 'gpt-5'], retell(name));
  expect((await ask()).model).toBe(expected);
  expect(server.received).toHaveLength(1);
});

test.each([
  ['claude-4.6-sonnet', 'claude-sonnet-4-6', ['claude-sonnet-4-5', 'claude-opus-4-6']],
  ['claude-4.5-haiku', 'claude-haiku-4-5-20251001', ['claude-haiku-5-4']],
  ['gemini-3.0-flash', 'gemini-3-flash-preview', ['gemini-3.1-flash', 'gemini-3-flash-lite']],
  ['gpt-5.6-terra', 'openai/gpt-5.6-terra', ['openai/gpt-5.6-luna', 'openai/gpt-5.6']],
  ['gpt-4.1', 'openai/gpt-4.1', ['openai/gpt-4.1-mini', 'openai/gpt-4']],
])('knows %s as %s', async (name, same, others) => {
  const { ask } = await portTo([...others, same], retell(name));
  expect(await ask()).toEqual({ text: 'OK', calls: [], model: same });
});

test("takes an endpoint's only model in place of the file's, says so, and remembers", async () => {
  const { server, ask } = await portTo(['local'], retell('gpt-5'));
  await ask();
  expect((await ask()).notes).toEqual([
    `The endpoint lacks the file's model, "gpt-5", so "local" answers.`,
  ]);
  expect(server.requests.map((body) => body.model)).toEqual(['gpt-5', 'local', 'local']);
});

test('takes the only model for a file that names none', async () => {
  const { ask } = await portTo(['local'], DIALGEM_WITHOUT_MODEL);
  expect(await ask()).toEqual({ text: 'OK', calls: [], model: 'local' });
});

test.each([
  [
    [...'abcdefghij'],
    retell('gpt-5'),
    `URL does not have the file's model, "gpt-5" (HTTP 404). Pick a model. It has "a", "b", "c", "d", "e", "f" and 4 more.`,
  ],
  [null, retell('gpt-5'), `URL does not have the file's model, "gpt-5" (HTTP 404). Pick a model.`],
  [
    ['a', 'b'],
    DIALGEM_WITHOUT_MODEL,
    'The file names no model to ask URL for. Pick a model. It has "a" and "b".',
  ],
])('does not guess among %j', async (models, file, message) => {
  const { failure } = await portTo(models, file);
  expect(await failure()).toBe(message);
});

test('never replaces a picked model', async () => {
  const { server, failure } = await scripted([refusal(404, 'No model m'), { text: 'OK' }]);
  expect(await failure()).toContain('does not have this model');
  expect(server.received).toHaveLength(1);
});

test("lists models, and Gemini's by the names that it takes", async () => {
  const { endpoint } = await scripted([], { server: { models: ['a', 'models/gemini-3-flash'] } });
  expect(await endpoint.models(new AbortController().signal)).toEqual(['a', 'gemini-3-flash']);
});
