import { rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { anchorByName } from '../../core/features/prompts/anchor';
import { shortcutAgent } from '../support/shortcut-agent';
import { folderWith } from '../support/cli';
import { startLanguageServer } from '../support/language-server';
import { textOf } from '../support/marked';

const RICH = {
  textDocument: {
    hover: { contentFormat: ['markdown', 'plaintext'] },
    completion: { completionItem: { snippetSupport: true, labelDetailsSupport: true } },
  },
};

const uriOf = (...parts) => pathToFileURL(join(...parts)).href;
const itemOf = async (document, label) =>
  (await document.request('completion')).items.find((item) => item.label === label);

describe('completion and hover', () => {
  const NEW_STATE = '{\n  "states": [\n    $0\n  ]\n}';

  test('are plain text for a client that claims nothing', async () => {
    const server = await startLanguageServer();
    const document = await server.open(NEW_STATE);
    const item = await itemOf(document, 'State');
    expect(item.insertTextFormat).toBeUndefined();
    expect(document.edited([item.textEdit])).toBe(
      textOf({ states: [{ name: 'state_name', state_prompt: '', edges: [] }] }),
    );

    const other = await server.open({ states: [{ name: 'a$0' }] }, 'file:///b.agent.json');
    const { contents, range } = await other.request('hover');
    expect(contents).toEqual({ kind: 'plaintext', value: expect.stringMatching(/^State a ·/) });
    expect(other.text(range)).toBe('a');
  });

  test('use snippets and Markdown where the client has them', async () => {
    const server = await startLanguageServer({ capabilities: RICH });
    const item = await itemOf(await server.open(NEW_STATE), 'State');
    expect(item.insertTextFormat).toBe(2);
    expect(item.textEdit.newText).toContain('{\n  "name": "${1:state_name}"');

    const other = await server.open({ states: [{ name: 'a$0' }] }, 'file:///b.agent.json');
    expect((await other.request('hover')).contents.value).toMatch(/^\*\*State\*\* `a`/);
  });

  test("know the config's inputs", async () => {
    const folder = folderWith({ 'agent-json.config.json': { inputs: ['campaign'] } });
    const server = await startLanguageServer();
    const agent = shortcutAgent({ verify: '😀\n{{$0' });
    const document = await server.open(agent, uriOf(folder, 'a.agent.json'));
    const item = await itemOf(document, 'campaign');
    expect(item.detail).toBe('input');
    expect(document.edited([item.textEdit])).toBe(
      textOf(shortcutAgent({ verify: '😀\n{{campaign}}' })),
    );
  });

  test("work on the unsaved text of a prompt's tab, which adds no workspace symbols", async () => {
    const server = await startLanguageServer();
    const file = await server.open(shortcutAgent());
    const tab = await server.open('"Hi"\n{{topic}} {{mem$0', 'agent-prompt:/a.md', 'agent-prompt');
    const subject = { file: file.uri, anchor: anchorByName('booking') };
    await server.connection.sendNotification('agentJson/promptTab', { uri: tab.uri, subject });

    const item = await itemOf(tab, 'member_id');
    expect(tab.edited([item.textEdit])).toBe('"Hi"\n{{topic}} {{member_id}}');
    const hover = await tab.request('hover', { position: { line: 1, character: 3 } });
    expect(tab.text(hover.range)).toBe('topic');
    const symbols = await server.connection.sendRequest('workspace/symbol', { query: 'verify' });
    expect(symbols.map(({ location }) => location.uri)).toEqual([file.uri]);
  });

  test('serve an empty agent file, and no unrelated JSON', async () => {
    const server = await startLanguageServer();
    expect(await itemOf(await server.open('$0'), 'Dialgem multi-prompt agent')).toBeDefined();
    const unrelated = await server.open('{"na$0me": 1}', 'file:///package.json');
    expect(await unrelated.request('completion')).toBeNull();
    expect(await unrelated.request('hover')).toBeNull();
  });
});

describe('workspace symbols', () => {
  const withState = (name) => ({ general_prompt: '', states: [{ name }] });
  const asFolder = (path) => ({ uri: uriOf(path), name: basename(path) });

  async function startIn(folders, capabilities = {}) {
    const workspaceFolders = folders.map(asFolder);
    const server = await startLanguageServer({ workspaceFolders, capabilities });
    const symbols = (query) => server.connection.sendRequest('workspace/symbol', { query });
    const names = async (query = '') => (await symbols(query)).map(({ name }) => name).sort();
    return { ...server, symbols, names };
  }

  test('come from closed agents and exports in every folder, once each', async () => {
    const first = folderWith({
      'a.agent.json': withState('declared'),
      'inner/export.json': { retellLlmData: withState('exported') },
      'node_modules/x/b.agent.json': withState('dependency'),
      'machine.json': { states: [{ name: 'unrelated' }] },
      'binary.agent.json': Buffer.from([0xff, 0xfe, 0x7b]),
    });
    const second = folderWith({ 'c.agent.json': withState('second') });
    const { names } = await startIn([first, join(first, 'inner'), second, join(first, 'gone')]);
    expect(await names()).toEqual(['declared', 'exported', 'second']);
  });

  test('are states, tools and variables that match the query', async () => {
    const { names, symbols } = await startIn([folderWith({ 'a.agent.json': shortcutAgent() })]);
    expect(await names('SLot')).toEqual(['book_slot', 'slot_id']);
    expect(await names('bkg')).toEqual(['booking']);
    expect(await symbols('book_')).toMatchObject([{ kind: 12, containerName: 'booking' }]);
  });

  test('count no column for a byte order mark', async () => {
    const folder = folderWith({ 'a.agent.json': '\uFEFF{"states":[{"name":"a"}]}' });
    const [{ location }] = await (await startIn([folder])).symbols('a');
    expect(location.range.start).toEqual({ line: 0, character: '{"states":[{"name":"'.length });
  });

  test('follow the editor first, and then the disk', async () => {
    const folder = folderWith({ 'a (1).agent.json': withState('saved') });
    const path = join(folder, 'a (1).agent.json');
    const { names, open } = await startIn([folder]);
    expect(await names()).toEqual(['saved']);

    const document = await open(withState('unsaved'), uriOf(path));
    expect(await names()).toEqual(['unsaved']);
    await document.close();
    expect(await names()).toEqual(['saved']);
    writeFileSync(path, textOf(withState('rewritten')));
    expect(await names()).toEqual(['rewritten']);
    rmSync(path);
    expect(await names()).toEqual([]);
  });

  test('follow folders that are added later', async () => {
    const added = folderWith({ 'a.agent.json': withState('added') });
    const { connection, names } = await startIn([], { workspace: { workspaceFolders: true } });
    connection.onRequest('workspace/workspaceFolders', () => [asFolder(added)]);
    expect(await names()).toEqual(['added']);
  });
});
