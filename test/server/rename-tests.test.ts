import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { anchorByName } from '../../core/features/prompts/anchor';
import { workshop } from '../core/runtime/call';
import { call, mock, record, REPAIR } from '../core/scenarios/rig';
import { bakery } from '../support/bakery-flow';
import { folderWith, runCli } from '../support/cli';
import { startLanguageServer } from '../support/language-server';

const AGENT = 'clinic.agent.json';
const TESTS = 'clinic.agent.test.json';
const RECORDING = 'clinic.agent.recording.json';
const CONFIRMING = {
  workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
};

const example = (name) => readFileSync(join(import.meta.dirname, '../../examples', name), 'utf8');
const clinic = (save = (text) => text) =>
  Object.fromEntries([AGENT, TESTS, RECORDING].map((name) => [name, save(example(name))]));

/** A folder and a server. `rename` writes the edits to disk as an editor would, and names the files. */
async function project(files, initialize = undefined) {
  const folder = folderWith(files);
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const server = await startLanguageServer(initialize?.(uriOf));
  const warnings = [];
  server.connection.onNotification('window/showMessage', ({ message }) => warnings.push(message));

  function apply({ changes, documentChanges }, ticks = true) {
    const byUri = changes
      ? Object.entries(changes)
      : documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits]);
    return byUri.map(([uri, edits]) => {
      const path = fileURLToPath(uri);
      const [, mark, text] = /^(\uFEFF?)(.*)$/s.exec(readFileSync(path, 'utf8'));
      const chosen = edits.filter(
        ({ annotationId }) => ticks || !annotationId?.startsWith('doubt'),
      );
      const document = TextDocument.create(uri, 'json', 0, text);
      writeFileSync(path, mark + TextDocument.applyEdits(document, chosen));
      return relative(folder, path).replaceAll('\\', '/');
    });
  }
  function openAt(name, marked) {
    const text = read(name).replace('\uFEFF', '');
    expect(text).toContain(marked.replace('$0', ''));
    return server.open(
      text.replace(marked.replace('$0', ''), () => marked),
      uriOf(name),
    );
  }
  async function rename(name, marked, newName, ticks = true) {
    const document = await openAt(name, marked);
    return apply(await document.request('rename', { newName }), ticks);
  }
  async function expectReplayToPass() {
    const args = ['test', '--replay', '--fail-on-stale'];
    const { code, stdout, stderr } = await runCli(args, { cwd: folder });
    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/\d passed/);
  }
  return { ...server, folder, uriOf, read, warnings, apply, openAt, rename, expectReplayToPass };
}

describe.each([
  ['state', '"name": "$0book_visit"', 'book_visit'],
  ['tool', '"name": "$0reserve_slot"', 'reserve_slot'],
  ['variable', '"$0visit_type"', 'visit_type'],
])('renaming a %s', (_kind, marked, name) => {
  test('updates closed tests and recordings, which still replay', async () => {
    const { rename, read, warnings, expectReplayToPass } = await project(clinic());
    expect(await rename(AGENT, marked, 'renamed')).toEqual([AGENT, TESTS, RECORDING]);
    expect(read(TESTS)).toBe(example(TESTS).replaceAll(`"${name}"`, '"renamed"'));
    expect(read(RECORDING)).not.toContain(name);
    expect(warnings).toEqual([]);
    await expectReplayToPass();
  });

  test('works from the test file, with the agent closed', async () => {
    const { rename, expectReplayToPass } = await project(clinic());
    expect(await rename(TESTS, `"$0${name}"`, 'renamed')).toEqual([AGENT, TESTS, RECORDING]);
    await expectReplayToPass();
  });
});

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['a BOM and one line', (text) => `\uFEFF${JSON.stringify(JSON.parse(text))}`],
])('files with %s keep every other byte', async (_form, save) => {
  const plain = await project(clinic());
  const odd = await project(clinic(save));
  for (const { rename } of [plain, odd]) {
    await rename(AGENT, '"$0book_visit"', 'booking');
  }
  for (const name of [AGENT, TESTS, RECORDING]) {
    expect(odd.read(name)).toBe(save(plain.read(name)));
  }
  await odd.expectReplayToPass();
});

test.each([true, false])('a replay passes with doubtful mentions ticked: %s', async (ticks) => {
  const agent = workshop();
  agent.states[0].state_prompt += ' Go to repair.';
  const recording = await record(REPAIR, undefined, { agent });
  const files = {
    [AGENT]: agent,
    [TESTS]: { agent: AGENT, scenarios: [REPAIR] },
    [RECORDING]: { version: 1, scenarios: [recording] },
  };
  const { openAt, apply, read, expectReplayToPass } = await project(files, () => ({
    capabilities: CONFIRMING,
  }));
  const document = await openAt(AGENT, '"name": "$0repair"');
  const edit = await document.request('rename', { newName: 'mend' });
  expect(edit.documentChanges.map(({ textDocument }) => textDocument.version)).toEqual([
    1,
    null,
    null,
  ]);
  apply(edit, ticks);
  expect(read(AGENT)).toContain(ticks ? 'Go to mend.' : 'Go to repair.');
  await expectReplayToPass();
});

describe('in a flow', () => {
  const scenario = {
    name: 'orders a loaf',
    tool_mocks: [
      mock('check_stock', '{"count":3}'),
      mock('node-5', '{}'),
      mock('find_street', '{}'),
    ],
    turns: [{ user: 'A large loaf.' }],
    expect: {
      visits: ['node-2', 'Check Shelf', 'Price', 'part-1/done'],
      called: ['check_stock', 'Price'],
      variables: { loaf_size: 'large' },
    },
  };

  const bakeryProject = () =>
    project({ [AGENT]: bakery(), [TESTS]: { agent: AGENT, scenarios: [scenario] } });

  test.each(['node-2', 'node-5', 'Check Shelf', 'Price', 'loaf_size'])(
    'a rename of %s can start in the tests',
    async (name) => {
      const { rename, read } = await bakeryProject();
      const before = read(TESTS);
      expect(await rename(TESTS, `"$0${name}"`, 'renamed')).toEqual([AGENT, TESTS]);
      expect(read(TESTS)).toBe(before.replaceAll(name, 'renamed'));
      expect(read(AGENT)).toContain('"renamed"');
    },
  );

  test.each([
    '"id": "$0node-2"',
    '"$0Take Order"',
    '"$0Price"',
    '"$0check_stock"',
    '"$0loaf_size"',
  ])('a recording still replays after a rename at %s', async (marked) => {
    const replies = [
      'Hello.',
      call('transition_to_Take_Order'),
      call('extract_dynamic_variables', { loaf_size: 'large' }),
    ];
    const recording = await record(scenario, replies, { agent: bakery() });
    const { rename, warnings, expectReplayToPass } = await project({
      [AGENT]: bakery(),
      [TESTS]: { agent: AGENT, scenarios: [scenario] },
      [RECORDING]: { version: 1, scenarios: [recording] },
    });
    await rename(AGENT, marked, 'renamed');
    expect(warnings).toEqual([]);
    await expectReplayToPass();
  });

  test('references reach the tests, whether they spell the id or the name', async () => {
    const { openAt, uriOf } = await bakeryProject();
    const document = await openAt(AGENT, '"id": "$0node-5"');
    const found = await document.request('references', { context: { includeDeclaration: false } });
    expect(found.map(({ uri }) => uri)).toEqual([AGENT, TESTS, TESTS, TESTS].map(uriOf));
  });

  test('the ids in the tests have their names beside them', async () => {
    const document = await (await bakeryProject()).openAt(TESTS, '"$0agent"');
    const range = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
    const hints = await document.request('inlayHint', { range });
    expect(hints.map(({ label }) => label)).toEqual(['Price', 'Take Order']);
  });
});

test("a rename in a prompt's tab reaches them", async () => {
  const { connection, open, openAt, uriOf, apply, read } = await project(clinic());
  const agent = await openAt(AGENT, '$0{');
  const uri = 'agent-prompt:/clinic.agent.json/tab.md';
  const subject = { file: agent.uri, anchor: anchorByName('wrap_up') };
  await connection.sendNotification('agentJson/promptTab', { uri, subject });
  const tab = await open('Thank {{$0visit_type}}.', uri, 'agent-prompt');
  const { changes } = await tab.request('rename', { newName: 'chart' });
  expect(tab.edited(changes[uri])).toBe('Thank {{chart}}.');
  apply({ changes: { [uriOf(TESTS)]: changes[uriOf(TESTS)] } });
  expect(read(TESTS)).toContain('"chart": "assessment"');
  expect(changes).toHaveProperty([uriOf(RECORDING)]);
});

const SMALL = {
  starting_state: 'intake',
  states: [{ name: 'intake', state_prompt: 'Greet {{caller}}.' }],
  general_tools: [{ type: 'end_call', name: 'hang_up' }],
};
const testsOf = (agent, expectation = { state: 'intake' }, more = {}) => ({
  agent,
  scenarios: [{ name: 'one', turns: [], expect: expectation, ...more }],
});
const INTAKE = '"name": "$0intake"';

describe('finding the tests', () => {
  const files = {
    'agents/a b.agent.json': SMALL,
    'agents/beside.agent.test.json': testsOf('a b.agent.json'),
    'agents/a b.agent.test.json': testsOf('./other.agent.json'),
    'agents/other.agent.json': SMALL,
    'tests/far.agent.test.json': testsOf('..\\agents\\a b.agent.json'),
  };
  const near = ['agents/a b.agent.json', 'agents/beside.agent.test.json'];
  const all = [...near, 'tests/far.agent.test.json'];

  test.each([
    ['no folder', () => ({}), near],
    ['only rootUri', (uriOf) => ({ rootUri: uriOf('.') }), all],
    ['folders', (uriOf) => ({ workspaceFolders: [{ uri: uriOf('tests'), name: 't' }] }), all],
  ])('with %s', async (_client, initialize, expected) => {
    const { rename } = await project(files, initialize);
    expect(await rename(near[0], INTAKE, 'start')).toEqual(expected);
  });

  test('in a folder that was added later', async () => {
    const { connection, rename, uriOf } = await project(files, () => ({
      capabilities: { workspace: { workspaceFolders: true } },
      workspaceFolders: [],
    }));
    connection.onRequest('workspace/workspaceFolders', () => [{ uri: uriOf('tests'), name: 't' }]);
    expect(await rename(near[0], INTAKE, 'start')).toEqual(all);
  });

  test('an open test file counts as it stands, wherever it is', async () => {
    const { open, openAt, uriOf } = await project(files);
    const unsaved = await open(
      testsOf('../agents/a b.agent.json', { path: ['intake'] }),
      uriOf(all[2]),
    );
    const agent = await openAt(near[0], INTAKE);
    const { changes } = await agent.request('rename', { newName: 'start' });
    expect(unsaved.edited(changes[unsaved.uri])).toBe(unsaved.text().replace('intake', 'start'));
  });

  test.skipIf(process.platform === 'win32')('through a link, each file once', async () => {
    const { folder, rename } = await project(files, (uriOf) => ({ rootUri: uriOf('.') }));
    symlinkSync(join(folder, 'agents'), join(folder, 'link'));
    expect(await rename('link/a b.agent.json', INTAKE, 'start')).toHaveLength(3);
  });
});

test("the chat's mocks follow a tool", async () => {
  const mocks = { tool_mocks: [{ tool_name: 'hang_up', output: 'hang_up' }] };
  const { rename, read } = await project({ 'a.agent.json': SMALL, 'a.mocks.json': mocks });
  await rename('a.agent.json', '"$0hang_up"', 'end');
  expect(JSON.parse(read('a.mocks.json')).tool_mocks).toEqual([
    { tool_name: 'end', output: 'hang_up' },
  ]);
});

test('a state follows where a system variable is expected to hold it', async () => {
  const tests = testsOf('a.agent.json', {
    variables: { current_agent_state: 'intake', x: 'intake' },
  });
  const { rename, read } = await project({ 'a.agent.json': SMALL, 'a.agent.test.json': tests });
  await rename('a.agent.json', INTAKE, 'start');
  expect(JSON.parse(read('a.agent.test.json')).scenarios[0].expect.variables).toEqual({
    current_agent_state: 'start',
    x: 'intake',
  });
});

describe('nothing is skipped in silence', () => {
  const renameWith = async (files, marked = INTAKE, newName = 'start') => {
    const { rename, warnings } = await project({ 'a.agent.json': SMALL, ...files });
    return { edited: await rename('a.agent.json', marked, newName), warnings };
  };

  test.each([
    '{ "agent": "a.agent.json",\n"scenarios": [{ "expect": { "state": intake } }] }',
    '{ agent: a.agent.json,\n"scenarios": { "expect": { "state": "intake" } }] }',
  ])('a syntax error that may hide the name stops the rename', async (text) => {
    await expect(renameWith({ 'x.agent.test.json': text })).rejects.toThrow(
      /^x\.agent\.test\.json: A rename could miss "intake" there\. Line \d/,
    );
  });

  test("another agent's broken test file does not", async () => {
    const text = '{ "agent": "b.agent.json", "scenarios": [{ "expect": { "state": intake';
    expect(await renameWith({ 'b.agent.test.json': text })).toEqual({
      edited: ['a.agent.json'],
      warnings: [],
    });
  });

  test('a misspelled key, a damaged recording and other encodings are named', async () => {
    const { warnings } = await renameWith({
      'a.agent.test.json': Buffer.from('\uFEFF{}', 'utf16le'),
      'b.agent.test.json': testsOf('a.agent.json', { vists: ['intake'] }),
      'b.agent.recording.json': '<<<<<<< HEAD',
    });
    expect(warnings).toEqual([
      expect.stringMatching(/^a\.agent\.test\.json: .*UTF-8/),
      expect.stringMatching(/^b\.agent\.test\.json: It may still name "intake".*"vists"/),
      expect.stringMatching(/^b\.agent\.recording\.json: It was left as it is/),
    ]);
  });

  test('a new name that would change what a scenario checks is refused', async () => {
    const forbidding = testsOf('a.agent.json', { never_visits: ['start'] });
    await expect(renameWith({ 'a.agent.test.json': forbidding })).rejects.toThrow(
      'already names a state "start"',
    );
    const both = testsOf('a.agent.json', undefined, {
      dynamic_variables: { caller: 'A', who: 'B' },
    });
    await expect(renameWith({ 'a.agent.test.json': both }, '{{$0caller', 'who')).rejects.toThrow(
      'already names a variable "who"',
    );
  });

  test('a name that the agent lacks cannot be renamed from a test', async () => {
    const { openAt } = await project({
      'a.agent.json': SMALL,
      'a.agent.test.json': testsOf('a.agent.json', { called: ['gone'] }),
    });
    const document = await openAt('a.agent.test.json', '"$0gone"');
    await expect(document.request('prepareRename')).rejects.toThrow('no tool named "gone"');
  });
});
