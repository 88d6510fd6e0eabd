import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CONFIG, WITH_WARNING } from '../support/check';
import { folderWith } from '../support/cli';
import { startLanguageServer } from '../support/language-server';

const AS_ERROR = { rules: { 'self-edge': 'error' } };
const WRONG = { input: [], rules: { 'self-egde': 'off' } };

const brief = (diagnostics) => diagnostics?.map(({ code, severity }) => `${code} ${severity}`);

async function projectWith(config, initialize = {}) {
  const folder = folderWith({ [CONFIG]: config });
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const server = await startLanguageServer(initialize);
  const agent = await server.open(WITH_WARNING, uriOf('mes agents/café.agent.json'));
  const touch = () =>
    server.connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uriOf(CONFIG), type: 2 }],
    });
  return { ...server, agent, touch, configPath: join(folder, CONFIG), configUri: uriOf(CONFIG) };
}

const shows = (document, expected) =>
  expect.poll(() => brief(document.published())).toEqual(expected);

test('follows the config on disk', async () => {
  const { agent, touch, configPath } = await projectWith(AS_ERROR);
  await shows(agent, ['self-edge 1']);
  writeFileSync(configPath, '{ "ignore": "mes agents" }');
  await touch();
  await shows(agent, []);
  rmSync(configPath);
  await touch();
  await shows(agent, ['self-edge 2']);
});

test('an open config counts as it stands, until it is closed', async () => {
  const { agent, open, configUri } = await projectWith({});
  const config = await open(AS_ERROR, configUri);
  await shows(agent, ['self-edge 1']);
  await config.replace('error', 'hint');
  await shows(agent, ['self-edge 4']);
  await config.close();
  await shows(agent, ['self-edge 2']);
});

test('a wrong config shows once on the agent, beside its findings', async () => {
  const { agent } = await projectWith(WRONG);
  await shows(agent, ['invalid-config 2', 'self-edge 2']);
  const [{ message, relatedInformation }] = agent.published();
  expect(message).toMatch(/is wrong on line 2.*Did you mean "inputs"/);
  expect(relatedInformation.map(({ location }) => location.range.start.line)).toEqual([1, 3]);
});

test.each([
  [false, ['"input"', '"self-egde"']],
  [true, ['"self-egde"']],
])('in the config itself, with clientReportsSyntax %s', async (clientReportsSyntax, expected) => {
  const { open, configUri } = await projectWith(
    {},
    { initializationOptions: { clientReportsSyntax } },
  );
  const config = await open(WRONG, configUri);
  await expect
    .poll(() => config.published()?.map(({ range }) => config.text(range)))
    .toEqual(expected);
  await config.close();
  await shows(config, []);
});

test('a client that pulls is told to ask again', async () => {
  const capabilities = {
    textDocument: { diagnostic: {} },
    workspace: { diagnostics: { refreshSupport: true } },
  };
  const { agent, connection, touch, configPath } = await projectWith({}, { capabilities });
  const pull = async () => brief((await agent.request('diagnostic')).items);
  expect(await pull()).toEqual(['self-edge 2']);
  writeFileSync(configPath, JSON.stringify(AS_ERROR));
  await new Promise((resolve) => {
    connection.onRequest('workspace/diagnostic/refresh', () => resolve(null));
    void touch();
  });
  expect(await pull()).toEqual(['self-edge 1']);
});

test('a document that is no file takes an open config, and never one on disk', async () => {
  const { open, configUri } = await projectWith(AS_ERROR);
  const virtualConfig = configUri.replace('file:', 'memory:');
  const untitled = await open(WITH_WARNING, 'untitled:Untitled-1', 'agent-json');
  const virtual = await open(WITH_WARNING, virtualConfig.replace(CONFIG, 'a.agent.json'));
  await shows(untitled, ['self-edge 2']);
  await shows(virtual, ['self-edge 2']);
  await open(AS_ERROR, virtualConfig);
  await shows(virtual, ['self-edge 1']);
});
