import { expect, test } from 'vitest';
import { anchorByName } from '../../core/features/prompts/anchor';
import { startLanguageServer } from '../support/language-server';

const PULLS = { capabilities: { textDocument: { diagnostic: {} } } };
const AGENT = {
  general_prompt: 'Be brief. {general}}',
  starting_state: 'greet',
  states: [
    {
      name: 'greet',
      state_prompt: 'Old "text".',
      edges: [{ destination_state_name: 'book', description: 'The caller wants a table.' }],
    },
    { name: 'book' },
  ],
  default_dynamic_variables: { shop: 'Noodle Bar' },
};

/** The agent's file, and a tab with unsaved text for one of its states. */
async function openTab(text, state = 'greet') {
  const server = await startLanguageServer(PULLS);
  const file = await server.open(AGENT);
  const uri = 'agent-prompt:/test.agent.json/tab.md';
  const subject = { file: file.uri, anchor: anchorByName(state) };
  await server.connection.sendNotification('agentJson/promptTab', { uri, subject });
  const tab = await server.open(text, uri, 'agent-prompt');
  const ask = (method, params) => server.connection.sendRequest(`agentJson/${method}`, params);
  return { file, tab, subject, ask };
}

const findingsOf = async (tab) => (await tab.request('diagnostic')).items;

test.each(['greet', 'book'])('a tab for %s has its own findings and fixes', async (state) => {
  const { tab } = await openTab('"Hi" 🙂\r\n\r\nSay {shop}}.', state);
  const findings = await findingsOf(tab);
  expect(findings.map(({ range }) => tab.text(range))).toEqual(['{shop}}']);

  const context = { diagnostics: [] };
  const [fix] = await tab.request('codeAction', { range: findings[0].range, context });
  expect(tab.edited(fix.edit.changes[tab.uri])).toBe('"Hi" 🙂\r\n\r\nSay {{shop}}.');
});

test('a definition leads into the file as it is, without the unsaved text', async () => {
  const { file, tab } = await openTab('A longer\ntext.\nSay {{sh$0op}}.', 'book');
  const [{ uri, range }] = await tab.request('definition');
  expect([uri, file.text(range)]).toEqual([file.uri, 'shop']);
});

test('completion and hover work on the unsaved text', async () => {
  const typing = (await openTab('"Say"\n{{$0', 'book')).tab;
  const { items } = await typing.request('completion');
  const { textEdit } = items.find(({ label }) => label === 'shop');
  expect(typing.edited([textEdit])).toBe('"Say"\n{{shop}}');

  const { tab } = await openTab('"Say"\n{{sh$0op}}.');
  const { contents, range } = await tab.request('hover');
  expect(JSON.stringify(contents)).toContain('Noodle Bar');
  expect(tab.text(range)).toContain('shop');
});

test('colours stay in the tab', async () => {
  const { tab } = await openTab('"Then"\ncall transition_to_book.');
  const { data } = await tab.request('semanticTokens/full');
  expect(data).toEqual([1, 5, 'transition_to_book'.length, expect.any(Number), 0]);
});

test('highlights stay in the tab', async () => {
  const { tab } = await openTab('"Say"\n{{sh$0op}}.');
  const highlights = await tab.request('documentHighlight');
  expect(highlights.map(({ range }) => tab.text(range))).toEqual(['shop']);
});

test('a rename edits both the tab and the file', async () => {
  const { file, tab } = await openTab('"Say"\n{{sh$0op}}.');
  const { changes } = await tab.request('rename', { newName: 'store' });
  expect(tab.edited(changes[tab.uri])).toBe('"Say"\n{{store}}.');
  expect(file.edited(changes[file.uri])).toBe(file.text().replace('"shop"', '"store"'));
});

test('a rename in the file reaches unsaved text, and leaves a saved tab to follow', async () => {
  const renameBook = async ({ file }) => {
    const lines = file.text().split('\n');
    const line = lines.findIndex((each) => each.includes('"book"'));
    const position = { line, character: lines[line].indexOf('book') };
    return (await file.request('rename', { position, newName: 'reserve' })).changes;
  };
  const unsaved = await openTab('"Then"\ncall transition_to_book.');
  const edits = (await renameBook(unsaved))[unsaved.tab.uri];
  expect(unsaved.tab.edited(edits)).toBe('"Then"\ncall transition_to_reserve.');

  const saved = await openTab('Old "text".');
  expect(Object.keys(await renameBook(saved))).toEqual([saved.file.uri]);
});

test('a change to the file reaches the findings, and a closed file ends them', async () => {
  const { file, tab } = await openTab('Welcome to {{shop}}.');
  expect(await findingsOf(tab)).toEqual([]);
  await file.replace('"shop"', '"Shop"');
  expect(await findingsOf(tab)).toMatchObject([{ code: 'misspelled-variable' }]);
  await file.close();
  expect(await findingsOf(tab)).toEqual([]);
});

test('counts and the model view take the unsaved text', async () => {
  const { tab, subject, ask } = await openTab('one two three');
  expect(await ask('promptTokens', { uri: tab.uri })).toMatchObject({ prompt: 3, limit: 32_768 });
  await tab.replace('three', 'three four');
  expect(await ask('promptTokens', { uri: tab.uri })).toMatchObject({ prompt: 4 });
  expect(await ask('modelView', { ...subject, drafts: [tab.uri] })).toContain('three four\n```');
  expect(await ask('modelView', { ...subject, drafts: [] })).toContain('Old "text".\n```');
});
