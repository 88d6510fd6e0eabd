import { expect, test } from 'vitest';
import { startLanguageServer } from '../support/language-server';

const PULLS = { capabilities: { textDocument: { diagnostic: {} } } };
const AGENT = {
  general_prompt: '🙂',
  starting_state: 'welcom',
  states: [{ name: 'welcome', state_prompt: 'Hi.' }],
};
const errors = (diagnostics) =>
  diagnostics?.filter(({ severity }) => severity === 1).map(({ code }) => code);

test('pushes findings as the text changes, and clears them on close', async () => {
  const server = await startLanguageServer();
  const document = await server.open(JSON.stringify(AGENT));
  await expect.poll(() => errors(document.published())).toEqual(['unknown-starting-state']);
  expect(document.text(document.published()[0].range)).toBe('welcom');

  await document.replace('"welcom"', '"welcome" "');
  await expect.poll(() => errors(document.published())).toEqual(['invalid-json']);
  await document.close();
  await expect.poll(document.published).toEqual([]);
});

test('a finding that needs the tokenizer reaches both kinds of client', async () => {
  const long = { general_prompt: ' word'.repeat(40_000) };
  const pushed = await (await startLanguageServer()).open(long);
  await expect.poll(() => errors(pushed.published())).toEqual(['token-limit']);

  const pulled = await (await startLanguageServer(PULLS)).open(long);
  expect(errors((await pulled.request('diagnostic')).items)).toEqual(['token-limit']);
  expect(pulled.published()).toBeUndefined();
});

test('the first answer for a long file holds all its findings', async () => {
  const states = Array.from({ length: 100 }, (_, index) => ({
    name: `step_${index}`,
    state_prompt: `${' word'.repeat(500)}${index === 50 ? ' {{guests}' : ''}`,
  }));
  const server = await startLanguageServer({
    capabilities: { ...PULLS.capabilities, workspace: { diagnostics: { refreshSupport: true } } },
  });
  const document = await server.open({ starting_state: 'nowhere', states });
  const pull = async () => (await document.request('diagnostic')).items.map(({ code }) => code);
  expect(await pull()).toEqual(['unknown-starting-state', 'malformed-variable']);
});

test('findings and their fixes follow typing in a prompt', async () => {
  const document = await (await startLanguageServer(PULLS)).open(JSON.stringify(AGENT));
  await document.request('diagnostic');
  await document.replace('🙂', 'Take bookings.');
  const [{ range }] = (await document.request('diagnostic')).items;
  expect(document.text(range)).toBe('welcom');
  const [fix] = await document.request('codeAction', { range, context: { diagnostics: [] } });
  expect(fix.title).toBe('Change to "welcome"');
});

test('leaves syntax to a client that reports it', async () => {
  const server = await startLanguageServer({
    ...PULLS,
    initializationOptions: { clientReportsSyntax: true },
  });
  const document = await server.open('{"general_prompt": "a", "general_prompt": "b",}');
  expect((await document.request('diagnostic')).items).toEqual([]);
});

test('serves an export by its content, and unrelated JSON not at all', async () => {
  const server = await startLanguageServer(PULLS);
  const exported = await server.open({ retellLlmData: AGENT }, 'file:///project/export.json');
  expect(errors((await exported.request('diagnostic')).items)).toEqual(['unknown-starting-state']);
  expect((await exported.request('documentSymbol')).map(({ name }) => name)).toEqual(['welcome']);

  const unrelated = await server.open(
    '{"states": [{"name": "New York"}],}',
    'file:///project/places.json',
  );
  expect((await unrelated.request('diagnostic')).items).toEqual([]);
  expect(await unrelated.request('documentSymbol')).toBeNull();
});

test('gives token hints and the largest state', async () => {
  const server = await startLanguageServer();
  const document = await server.open(AGENT);
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };
  const hints = await document.request('inlayHint', { range });
  expect(hints.map(({ label }) => label)).toEqual(['1 token', '2 tokens · about 8 in all']);
  expect(
    await server.connection.sendRequest('agentJson/largestView', { uri: document.uri }),
  ).toMatchObject({
    state: 'welcome',
    total: 8,
    limit: 32_768,
  });
});
