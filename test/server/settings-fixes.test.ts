import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { CLEAN, CONFIG } from '../support/check';
import { folderWith } from '../support/cli';
import { startLanguageServer } from '../support/language-server';

const BASELINE = 'agent-json.baseline.json';
const AGENT = { ...CLEAN, general_prompt: 'Take bookings for {{shop}}. Greet {{guest}}.' };
const CREATES_FILES = { workspaceEdit: { documentChanges: true, resourceOperations: ['create'] } };

async function project(files = {}, workspace: object = CREATES_FILES) {
  const folder = folderWith(files);
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const server = await startLanguageServer({ rootUri: uriOf(''), capabilities: { workspace } });
  const agent = await server.open(AGENT, uriOf('shops/a.agent.json'));
  const shows = (names) =>
    expect.poll(() => agent.published()?.map(({ range }) => agent.text(range))).toEqual(names);
  async function fixTitled(start) {
    const { range } = agent.published().at(-1);
    const actions = await agent.request('codeAction', { range, context: { diagnostics: [] } });
    return actions.find(({ title }) => title.startsWith(start));
  }
  return { ...server, folder, uriOf, agent, shows, fixTitled };
}

test('one fix declares all inputs, in a new config at the root', async () => {
  const { open, uriOf, shows, fixTitled } = await project();
  await shows(['shop', 'guest']);
  const [create, { edits }] = (await fixTitled('Declare all 2 inputs')).edit.documentChanges;
  expect(create).toEqual({ kind: 'create', uri: uriOf(CONFIG) });
  await open(edits[0].newText, create.uri);
  await shows([]);
});

test('a client that cannot create files is offered only edits', async () => {
  const { shows, fixTitled, uriOf } = await project({ [CONFIG]: {} }, {});
  await shows(['shop', 'guest']);
  expect(Object.keys((await fixTitled('Declare')).edit.changes)).toEqual([uriOf(CONFIG)]);
  expect(await fixTitled('Accept')).toBeUndefined();
});

test('findings are accepted one by one, and a lens counts them', async () => {
  const { connection, open, folder, uriOf, agent, shows, fixTitled } = await project();
  await shows(['shop', 'guest']);
  const [{ uri }, { edits }] = (await fixTitled('Accept')).edit.documentChanges;
  writeFileSync(join(folder, BASELINE), edits[0].newText);
  await connection.sendNotification('workspace/didChangeWatchedFiles', {
    changes: [{ uri, type: 1 }],
  });
  await shows(['shop']);

  const baseline = await open(edits[0].newText, uriOf(BASELINE));
  await baseline.replace(
    baseline.text(),
    baseline.edited((await fixTitled('Accept')).edit.changes[uri]),
  );
  await shows([]);
  await agent.replace('Greet {{guest}}.', 'Quote {{price}} at once.');
  await shows(['price']);
  expect(await agent.request('codeLens')).toMatchObject([
    { command: { title: 'The baseline hides 1 finding, and lists 1 that can be pruned' } },
  ]);
});

test('a wrong baseline is shown on the agent, and is not written', async () => {
  const { agent, shows, fixTitled } = await project({ [BASELINE]: { version: 2 } });
  await shows(['{', 'shop', 'guest']);
  expect(agent.published()[0].message).toMatch(/^agent-json.baseline.json is wrong.*newer release/);
  expect(await fixTitled('Accept')).toBeUndefined();
});
