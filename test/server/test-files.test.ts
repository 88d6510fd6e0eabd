import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { startLanguageServer } from '../support/language-server';
import { textOf } from '../support/marked';

const AGENT = {
  general_prompt: 'You work at {{shop}}.',
  starting_state: 'desk',
  states: [{ name: 'desk' }],
};
const PATIENCE = { timeout: 20_000 };
const testsOf = (scenario) => ({
  agent: './a.agent.json',
  scenarios: [{ name: 'one', turns: [], expect: { state: 'desk' }, ...scenario }],
});
const codes = (diagnostics) => diagnostics?.map(({ code }) => code);

async function project(scenario, initialize = {}, files = {}) {
  const folder = folderWith({ 'a.agent.json': AGENT, ...files });
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const server = await startLanguageServer(initialize);
  const tests = await server.open(testsOf(scenario), uriOf('a.agent.test.json'));
  const openAgent = (text = textOf(AGENT)) => server.open(text, uriOf('a.agent.json'));
  return { ...server, tests, openAgent, uriOf, agentPath: join(folder, 'a.agent.json') };
}

test('findings follow unsaved edits of the agent, and then the disk', async () => {
  const { tests, openAgent, agentPath } = await project({});
  await expect.poll(() => codes(tests.published()), PATIENCE).toEqual([]);

  const agent = await openAgent();
  await agent.replace('"name": "desk"', '"name": "counter"');
  await expect.poll(() => codes(tests.published()), PATIENCE).toEqual(['test-unknown-state']);
  await agent.close();
  await expect.poll(() => codes(tests.published()), PATIENCE).toEqual([]);

  rmSync(agentPath);
  await expect.poll(() => codes(tests.published()), PATIENCE).toEqual(['test-missing-agent']);
  writeFileSync(agentPath, textOf({ ...AGENT, states: [] }));
  await expect.poll(() => codes(tests.published()), PATIENCE).toEqual(['test-unknown-state']);
  await tests.close();
  await expect.poll(() => codes(tests.published()), PATIENCE).toEqual([]);
});

test('a client that pulls is told to ask again, and gets a fix', async () => {
  const { tests, openAgent, connection } = await project(
    { unknown_key: 1 },
    {
      capabilities: {
        textDocument: { diagnostic: {} },
        workspace: { diagnostics: { refreshSupport: true } },
      },
      initializationOptions: { clientReportsSyntax: true },
    },
  );
  expect((await tests.request('diagnostic')).items).toEqual([]);

  const refreshed = new Promise((resolve) => {
    connection.onRequest('workspace/diagnostic/refresh', () => resolve(null));
  });
  await openAgent(textOf(AGENT).replaceAll('desk', 'desks'));
  await refreshed;
  const [{ range }] = (await tests.request('diagnostic')).items;
  const [fix] = await tests.request('codeAction', { range, context: { diagnostics: [] } });
  expect(tests.edited(fix.edit.changes[tests.uri])).toBe(tests.text().replace('desk', 'desks'));
});

test('a name completes, and leads into the closed agent', async () => {
  const { tests, openAgent } = await project({ starting_state: 'd$0esk' });
  const { items } = await tests.request('completion');
  expect(items.map(({ label }) => label)).toEqual(['desk']);
  expect(await tests.request('documentHighlight')).toHaveLength(2);

  const [{ uri, range }] = await tests.request('definition');
  const agent = await openAgent();
  expect(uri).toBe(agent.uri);
  expect(agent.text({ start: { ...range.start, character: 0 }, end: range.end }).trim()).toBe(
    '"name": "desk',
  );
});

test('an input leads to where it is read', async () => {
  const { tests, openAgent } = await project({ dynamic_variables: { $0shop: 'A' } });
  const [{ range }] = await tests.request('definition');
  expect((await openAgent()).text(range)).toBe('shop');
});

test('"agent" is a link and has a definition', async () => {
  const { tests, uriOf } = await project({});
  const [{ range, target }] = await tests.request('documentLink');
  expect([tests.text(range), target]).toEqual(['./a.agent.json', uriOf('a.agent.json')]);
  const position = range.start;
  expect(await tests.request('definition', { position })).toMatchObject([{ uri: target }]);
});

test('references reach open and closed tests, from the agent and from a test', async () => {
  const files = {
    'b.agent.test.json': testsOf({}),
    'c.agent.test.json': { ...testsOf({}), agent: 'c.agent.json' },
  };
  const { tests, openAgent, uriOf } = await project({ expect: { state: '$0desk' } }, {}, files);
  const agent = await openAgent(textOf(AGENT).replace('desk', '$0desk'));
  for (const document of [agent, tests]) {
    const found = await document.request('references', { context: { includeDeclaration: false } });
    expect(found.map(({ uri }) => uri)).toEqual([agent.uri, tests.uri, uriOf('b.agent.test.json')]);
  }
});
