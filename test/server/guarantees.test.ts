import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { heating, SAFETY_FIRST, testsWith } from '../core/guarantees/heating';
import { folderWith } from '../support/cli';
import { startLanguageServer } from '../support/language-server';

const breachesIn = (document) =>
  expect.poll(
    () => document.published()?.filter(({ code }) => code === 'broken-guarantee').length,
    { timeout: 20_000 },
  );

test('an agent follows its guarantees, on disk in another folder and as they are typed', async () => {
  const tests = { ...testsWith(SAFETY_FIRST), agent: '../heating.agent.json' };
  const folder = folderWith({ 'tests/safety.agent.test.json': tests });
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const { open } = await startLanguageServer({ rootUri: uriOf('') });

  const agent = await open(heating({ shortcut: true }), uriOf('heating.agent.json'));
  await breachesIn(agent).toBe(1);

  const opened = await open(tests, uriOf('tests/safety.agent.test.json'));
  await opened.replace('"safety"', '"welcome"');
  await breachesIn(agent).toBe(0);
  await opened.close();
  await breachesIn(agent).toBe(1);
});

test('findings follow a test file that another request was the first to read', async () => {
  const folder = folderWith({});
  const uri = pathToFileURL(join(folder, 'heating.agent.json')).href;
  const { open, connection } = await startLanguageServer();
  const agent = await open(heating({ shortcut: true }), uri);
  await breachesIn(agent).toBe(0);

  const tests = { ...testsWith(SAFETY_FIRST), agent: './heating.agent.json' };
  writeFileSync(join(folder, 'heating.agent.test.json'), JSON.stringify(tests));
  expect(await connection.sendRequest('agentJson/guarantees', { uri })).toHaveLength(1);
  await breachesIn(agent).toBe(1);
});
