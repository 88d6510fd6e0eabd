import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { lock } from 'proper-lockfile';
import { expect } from 'vitest';
import { bakeryAgent, connectModel, findChat, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const MOVE = { calls: [{ name: 'transition_to_ordering', arguments: { item: 'rye' } }] };
const REPLIES = [MOVE, { text: 'How many?' }, { text: 'Two it is.' }];

const testFile = (name) => ({
  agent: './bakery.agent.json',
  scenarios: [
    {
      name,
      dynamic_variables: { shop_name: 'Crumbs' },
      turns: [{ user: 'Rye, please', expect: { variables: { item: 'rye' } } }, { user: 'Two' }],
      expect: { path: ['greeting', 'ordering'] },
    },
  ],
});

const row = (editor, text) =>
  editor.page.locator('.test-explorer .monaco-list-row', { hasText: text });

const showsAs = (editor, name, state) =>
  row(editor, name).locator(`.codicon-testing-${state}-icon`).waitFor();

/** The file's own button is on the first line, and the scenario's below it. */
const gutterButton = (editor) => editor.page.locator('.testing-run-glyph').nth(1);

async function showTests(editor, name) {
  await editor.writeFile('bakery.agent.json', bakeryAgent());
  await editor.open('bakery.agent.test.json', testFile(name));
  await gutterButton(editor).waitFor();
  await editor.executeCommand('workbench.view.testing.focus');
  // The tree lags behind the gutter, and may still draw the file of the test before.
  await expect
    .poll(async () => {
      const collapsed = row(editor, 'bakery.agent.test.json').locator(
        '.monaco-tl-twistie.collapsed',
      );
      if (await collapsed.isVisible()) {
        await collapsed.click();
      }
      return row(editor, name).isVisible();
    })
    .toBe(true);
}

async function chooseInMenu(editor, name, label) {
  await row(editor, name).click({ button: 'right' });
  await editor.pickInMenu(label);
}

async function runProfile(editor, name, profile) {
  await chooseInMenu(editor, name, 'Execute Using Profile');
  await editor.quickPickItems().getByText(profile, { exact: true }).click();
}

async function record(editor, name) {
  const server = await connectModel(editor, REPLIES);
  await showTests(editor, name);
  await chooseInMenu(editor, name, 'Record Tests');
  await showsAs(editor, name, 'passed');
  return server;
}

async function run(editor, name) {
  await row(editor, name).hover();
  await row(editor, name).getByRole('button', { name: 'Run Test', exact: true }).click();
}

test.beforeEach(({ editor }) => editor.setSettings({ 'testing.saveBeforeTest': false }));

test('follows unsaved edits and a moved folder', async ({ editor }) => {
  await showTests(editor, 'orders');

  await editor.goToText('orders$0');
  await editor.type(' a loaf');
  await row(editor, 'orders a loaf').waitFor();

  await editor.writeFile('old/other.agent.test.json', testFile('elsewhere'));
  await row(editor, /other\.agent\.test\.json\s*old/).waitFor();
  await rename(editor.path('old'), editor.path('new'));
  await row(editor, /other\.agent\.test\.json\s*new/).waitFor();
  expect(await row(editor, 'other.agent.test.json').count()).toBe(1);
});

test('sends nothing on a plain run, and asks for a model to record', async ({ editor }) => {
  await showTests(editor, 'unrecorded');
  await chooseInMenu(editor, 'unrecorded', 'Record Tests');
  await editor.notification('Recording needs a model').waitFor();

  const server = await connectModel(editor, REPLIES);
  await gutterButton(editor).click();

  await showsAs(editor, 'unrecorded', 'error');
  expect(server.requests).toEqual([]);
});

test('notes a spoken placeholder, and fails on it when strict', async ({ editor }) => {
  const replies = [MOVE, { text: 'How many, {{name}}?' }, { text: 'Two it is.' }];
  const server = await connectModel(editor, replies);
  await showTests(editor, 'leaks');
  const file = { ...testFile('leaks'), expect: { says: { matches: '^two\\b' } } };
  await editor.writeFile('bakery.agent.test.json', file);
  await expect.poll(() => editor.text()).toContain('matches');

  await runProfile(editor, 'leaks', 'Live');
  await showsAs(editor, /leaks.*1 note/, 'passed');

  await editor.setSettings({ 'agentJson.strictTests': true });
  server.queue(...replies);
  await runProfile(editor, 'leaks', 'Live');
  await showsAs(editor, 'leaks', 'failed');
  await editor.executeCommand('testing.goToNextMessage');
  await editor.page.getByText('Caller: Rye, please').first().waitFor();
});

test('the Live profile asks the model, and writes nothing', async ({ editor }) => {
  const server = await connectModel(editor, REPLIES);
  await showTests(editor, 'runs live');

  await runProfile(editor, 'runs live', 'Live');

  await showsAs(editor, 'runs live', 'passed');
  expect(server.requests).toHaveLength(3);
  expect(existsSync(editor.path('bakery.agent.recording.json'))).toBe(false);

  server.queue({ text: 'Pardon?' }, { text: 'Pardon?' });
  await runProfile(editor, 'runs live', 'Live');
  await showsAs(editor, 'runs live', 'failed');
});

test('the Record profile stores replies that replay without the model', async ({ editor }) => {
  const server = await connectModel(editor, REPLIES);
  await showTests(editor, 'is recorded');

  await runProfile(editor, 'is recorded', 'Record');

  await showsAs(editor, 'is recorded', 'passed');
  expect(await editor.readFile('bakery.agent.recording.json')).toContain('Two it is.');

  await editor.executeCommand('testing.clearTestResults');
  await showsAs(editor, 'is recorded', 'unset');
  await run(editor, 'is recorded');
  await showsAs(editor, 'is recorded', 'passed');
  expect(server.requests).toHaveLength(3);
});

test('Live with Coverage marks what the model reached', async ({ editor }) => {
  const server = await connectModel(editor, REPLIES);
  await showTests(editor, 'covers live');

  await runProfile(editor, 'covers live', 'Live with Coverage');

  await editor.page.locator('.test-coverage-list-item', { hasText: '60' }).first().waitFor();
  expect(server.requests).toHaveLength(3);
});

test('shows a failure at its line, and opens that turn in the chat', async ({ editor }) => {
  const server = await record(editor, 'fails');
  await editor.goToText('"item": "$0rye"');
  await editor.type('dark ');

  await run(editor, 'fails');

  await showsAs(editor, 'fails', 'failed');
  await editor.page.locator('.test-error-content-widget', { hasText: 'dark rye' }).click();
  const peek = editor.page.locator('.test-output-peek');
  await peek
    .getByText(/dark\srye/)
    .first()
    .waitFor();
  expect(server.requests).toHaveLength(3);
  await peek.getByText('Open in Chat').click();
  const chat = await findChat(editor);
  await expect
    .poll(() => chat.lines())
    .toEqual(['Agent: Hello from Crumbs.', 'Caller: Rye, please', 'Agent: How many?']);
});

test('is stale on the unsaved agent, and still gives coverage', async ({ editor }) => {
  await record(editor, 'reworded');
  await editor.open('bakery.agent.json');
  await editor.goToText('$0Take an order');
  await editor.type('Smile. ');

  await run(editor, 'reworded');
  await row(editor, 'stale: record it again').waitFor();

  await editor.executeCommand('testing.coverageAll');
  await editor.page.locator('.test-coverage-list-item', { hasText: '60' }).first().waitFor();
  await editor.page.locator('.coverage-deco-gutter.coverage-deco-miss').first().waitFor();
  await editor.executeCommand('agentJson.showGraph');
  const graph = await editor.webview('svg');
  await graph.getByText(/Tests reach 2 of 2 states/).waitFor();
});

test('is no longer marked stale once it passes', async ({ editor }) => {
  await record(editor, 'restored');
  await editor.open('bakery.agent.json');
  await editor.goToText('$0Take an order');
  await editor.type('Smile. ');
  await run(editor, 'restored');
  await row(editor, 'stale: record it again').waitFor();

  await editor.executeCommand('workbench.action.files.revert');
  await run(editor, 'restored');

  await showsAs(editor, 'restored', 'passed');
  await expect.poll(() => row(editor, 'restored').innerText()).not.toContain('stale');
});

test('masks a secret that a variable carries into a failure', async ({ editor }) => {
  const secret = ['fake', '7Qe9', '1ZpL'].join('');
  await connectModel(editor, [{ text: `It is ${secret}.` }]);
  await showTests(editor, 'leaks');
  const scenario = {
    name: 'leaks again',
    dynamic_variables: { shop_name: 'Crumbs', access_token: secret },
    turns: [{ user: 'Hi', expect: { says: 'Welcome' } }],
  };
  await editor.writeFile('bakery.agent.test.json', { ...testFile(), scenarios: [scenario] });
  await row(editor, scenario.name).waitFor();

  await runProfile(editor, scenario.name, 'Live');

  await showsAs(editor, scenario.name, 'failed');
  await editor.page
    .getByText(/It\sis\s\*{8}/)
    .first()
    .waitFor();
  expect(await editor.page.getByText(`It is ${secret}`).count()).toBe(0);
});

test('waits for another process that is recording, and keeps its work', async ({ editor }) => {
  const server = await connectModel(editor, REPLIES);
  await showTests(editor, 'ours');
  const path = editor.path('bakery.agent.recording.json');
  const release = await lock(path, { realpath: false, update: 1000 });
  await chooseInMenu(editor, 'ours', 'Record Tests');
  await expect.poll(() => server.requests.length).toBe(REPLIES.length);
  const theirs = {
    name: 'theirs',
    clock: '2026-03-02T09:00:00Z',
    call_id: 'c',
    opening: 'o',
    steps: [],
  };
  await writeFile(path, JSON.stringify({ version: 1, scenarios: [theirs] }));

  await release();

  await showsAs(editor, 'ours', 'passed');
  const { scenarios } = JSON.parse(await readFile(path, 'utf8'));
  expect(scenarios.map(({ name }) => name)).toEqual(['ours', 'theirs']);
});

test('a cancelled recording stores nothing', async ({ editor }) => {
  const server = await connectModel(editor, [{ text: 'Let me', breaks: 'hang' }]);
  await showTests(editor, 'hangs');
  await chooseInMenu(editor, 'hangs', 'Record Tests');
  await expect.poll(() => server.requests.length).toBe(1);

  await editor.executeCommand('testing.cancelRun');

  await showsAs(editor, 'hangs', 'skipped');
  expect(existsSync(editor.path('bakery.agent.recording.json'))).toBe(false);
});

test('saves a walked chat as a test that replays', async ({ editor }) => {
  const chat = await openChat(editor, 'walked.agent.json');
  await chat.start();
  await chat.say('Rye, please');
  await chat.frame.getByText('Learn what the caller wants.').waitFor();
  await editor.press('Shift+Tab');
  await editor.press('ArrowDown');
  await chat.field('item').fill('rye');
  await editor.press('Enter');
  await chat.frame.getByText('Take an order for rye.').waitFor();
  await editor.type('How many?');
  await editor.press('Enter');
  await chat.shows('How many?');

  await chat.button('Save as Test').click();
  await editor.answer('Save as Test', 'orders rye');

  await editor.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first().waitFor();
  expect(JSON.parse(await editor.readFile('walked.agent.test.json'))).toEqual({
    agent: './walked.agent.json',
    scenarios: [
      {
        name: 'orders rye',
        dynamic_variables: { shop_name: 'Crumbs' },
        turns: [{ user: 'Rye, please', expect: { state: 'ordering' } }],
        expect: { path: ['greeting', 'ordering'], ended: false },
      },
    ],
  });
  expect(await editor.readFile('walked.agent.recording.json')).toContain('How many?');
});

test('warns before it saves a real call', async ({ editor }) => {
  await editor.writeFile('call.json', {
    transcript_with_tool_calls: [
      { role: 'user', content: 'Are you open?' },
      { role: 'agent', content: 'Until six.' },
    ],
  });
  await editor.open('real.agent.json', bakeryAgent());
  await editor.runCommand('Agent JSON: Open a Real Call');
  await editor.pickFile('call.json');
  const chat = await findChat(editor);

  await chat.button('Save as Test').click();

  const dialog = editor.page.locator('.monaco-dialog-box', { hasText: "a real caller's data" });
  await dialog.waitFor();
  expect(existsSync(editor.path('real.agent.test.json'))).toBe(false);
  await dialog.getByRole('button', { name: 'Save as Test' }).click();
  await editor.answer('Save as Test', 'asks the hours');
  await editor.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first().waitFor();
});

test("drafts the missing edges, then appends Retell's cases", async ({ editor }) => {
  const testCase = { name: 'Greets', user_prompt: 'Hi.', includes: ['Hello'], patterns: ['H.'] };
  await editor.writeFile('cases.json', [testCase]);
  await editor.open('drafts.agent.json', bakeryAgent());

  await editor.runCommand('Agent JSON: Cover the Rest');
  await editor.notification('Drafted 1 scenario').waitFor();
  await editor.runCommand("Agent JSON: Import Retell's Test Cases");
  await editor.pickFile('cases.json');

  await editor.notification('"Greets" lost "patterns"').waitFor();
  const { scenarios } = JSON.parse(await editor.readFile('drafts.agent.test.json'));
  expect(scenarios.map(({ name }) => name)).toEqual(['greeting → ordering', 'Greets']);
});

test('sees the closed tests of an agent outside the workspace', async ({ editor }) => {
  await editor.writeFile('outside/bakery.agent.json', bakeryAgent());
  await editor.writeFile('outside/bakery.agent.test.json', testFile('takes the edge'));
  await editor.writeFile('inside/notes.txt', '');
  await editor.openWorkspace({ folders: [{ path: 'inside' }] });
  await editor.open('outside/bakery.agent.json');

  await editor.runCommand('Agent JSON: Cover the Rest');

  await editor.notification('There is nothing to draft').waitFor();
});

test('wakes for a workspace with tests, and only then adds the Testing view', async ({
  editor,
}) => {
  const testingView = editor.page.getByRole('tab', { name: 'Testing' });
  const isActive = () =>
    editor.evaluate((vscode) => vscode.extensions.getExtension('agent-json.agent-json').isActive);
  await editor.reloadWindow();
  await editor.open('plain.json', {});
  await expect.poll(isActive).toBe(true);
  expect(await testingView.count()).toBe(0);

  await editor.reset();
  await editor.writeFile('deep/bakery.agent.test.json', testFile('closed'));
  await editor.reloadWindow();

  await testingView.waitFor();
});
