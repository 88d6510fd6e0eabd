import { rm } from 'node:fs/promises';
import { expect, onTestFinished } from 'vitest';
import { agent, transition, user } from '../../support/call-items.mjs';
import { connectModel, findChat } from '../support/chat.mjs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const HELLO = agent('How can I help?');
const RENEWS = [HELLO, user('Renew Emma, please.'), transition('renewal'), agent('Until May?')];
const GOES_BACK = [...RENEWS, user('No, something else.'), transition('greeting'), HELLO];
const LEAVES = [HELLO, user('Nothing, thanks.'), transition('wrap_up'), agent('Goodbye.')];
const CALLS = { renews: RENEWS, back_1: GOES_BACK, back_2: GOES_BACK, leaves: LEAVES };
const LACK = /2 calls: .*"renewal".*"greeting"/;

const row = (editor, text) => editor.page.locator('.panel .monaco-list-row', { hasText: text });

const lineAtCursor = (editor) =>
  editor.evaluate((vscode) => {
    const [{ document, selection }] = vscode.window.visibleTextEditors;
    return document.lineAt(selection.start.line).text.trim();
  });

async function readCalls(editor, fileName) {
  for (const [name, items] of Object.entries(CALLS)) {
    await editor.writeFile(`logs/${name}.json`, {
      call_id: `call_${name}`,
      start_timestamp: Date.parse('2026-03-02T10:00:00Z'),
      disconnection_reason: 'user_hangup',
      retell_llm_dynamic_variables: { library_name: 'Elm Street' },
      transcript_with_tool_calls: items.flat(),
    });
  }
  await editor.writeFile('logs/cut.json', '{"call_id": "call_cut", "transcript');
  await editor.open(fileName, sampleAgent());
  onTestFinished(() => editor.executeCommand('agentJson.calls.close'));
  await editor.executeCommand('workbench.view.explorer');
  await editor.page.getByRole('treeitem', { name: 'logs', exact: true }).click({ button: 'right' });
  await editor.pickInMenu('Read as Calls of the Open Agent');
  await row(editor, LACK).waitFor();
}

test('a cause leads to its line, and ends when the unsaved file is mended', async ({ editor }) => {
  await readCalls(editor, 'mended.agent.json');
  await row(editor, 'Skipped').click();
  await row(editor, 'cut.json').waitFor();
  await editor.runCommand('Agent JSON: Show Graph');
  const graph = await editor.webview('.graph');
  await graph.getByText('No edge: 2 to greeting').waitFor();

  await editor.open('mended.agent.json');
  await editor.goToText('Ask how you$0 can help');
  await editor.type(', whose name is Ann and who has worked here for years,');
  await row(editor, LACK).click();
  await expect.poll(() => lineAtCursor(editor)).toBe('"name": "renewal",');

  const mended = sampleAgent();
  mended.states[1].edges.push({ destination_state_name: 'greeting', description: 'More.' });
  await editor.replaceText('mended.agent.json', mended);
  await row(editor, 'No problems were found').waitFor();
  await graph.getByText('No edge: 2 to greeting').waitFor({ state: 'detached' });
  const untravelled = graph.locator('.is-untravelled');
  expect(await untravelled.getAttribute('data-id')).toBe('"renewal">"wrap_up"');

  await graph.locator(`[data-id='"renewal"']`).click({ button: 'right' });
  await editor.pickInMenu('Show Calls');
  await row(editor, /^renewal/)
    .and(editor.page.locator('.selected'))
    .waitFor();

  await graph.getByRole('button', { name: 'Draw the Calls' }).click();
  await untravelled.waitFor({ state: 'detached' });
});

test("a state's lens leads to its calls, and a call to the chat", async ({ editor }) => {
  await readCalls(editor, 'lens.agent.json');
  // This row is in sight from the start: one that has just been scrolled to has stale commands.
  // It moves until the last of its lenses has come.
  const lenses = editor.page.locator('.codelens-decoration', { hasText: /1\sreference/ });
  await lenses.getByText(/4\scalls,\s2\sended\shere/).click();
  await row(editor, 'call_back_1').click();

  const chat = await findChat(editor);
  await chat.shows('Renew Emma, please.');
  expect(await chat.currentState()).toBe('greeting');
});

test('calls follow a rename, outlive a reload with their report, and tell of a lost agent', async ({
  editor,
}) => {
  await readCalls(editor, 'old.agent.json');
  const moves = [
    [editor.path('old.agent.json'), editor.path('new.agent.json')],
    [editor.path('logs'), editor.path('march')],
  ];
  await editor.evaluate(async (vscode, moves) => {
    const edit = new vscode.WorkspaceEdit();
    moves.forEach((move) => edit.renameFile(...move.map((path) => vscode.Uri.file(path))));
    await vscode.workspace.applyEdit(edit);
  }, moves);
  await row(editor, /new\.agent\.json.*4 calls from march/).waitFor();

  await editor.page.getByRole('button', { name: 'Show Report on Calls' }).click();
  await editor.webview('h2:text("Calls of new.agent.json")');

  await rm(editor.path('march/leaves.json'));
  await editor.executeCommand('workbench.action.closePanel');
  await editor.reloadWindow();
  await editor.webview('.report p:has-text("4 calls")');
  await editor.runCommand('Agent JSON: Show Calls');
  await row(editor, /new\.agent\.json.*3 calls from march/).waitFor();

  await rm(editor.path('new.agent.json'));
  await editor.page.getByRole('button', { name: 'Refresh Calls' }).click();
  await row(editor, 'new.agent.json cannot be opened').waitFor();
});

test('a backtest sends nothing until the person agrees', async ({ editor }) => {
  const server = await connectModel(editor, () => ({ text: 'Let me see.' }));
  await readCalls(editor, 'asked.agent.json');
  const dialog = editor.page.locator('.monaco-dialog-box', { hasText: new URL(server.url).host });
  const start = async (limit) => {
    await editor.page.getByRole('button', { name: 'Backtest Calls' }).first().click();
    await editor.pick('greeting');
    await editor.answer('At most how many moments', limit);
  };

  await start('3');
  await dialog.getByText('3 requests will go').waitFor();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await start('2');
  await dialog.getByText('2 requests will go').waitFor();
  expect(server.received).toEqual([]);
  await dialog.getByRole('button', { name: 'Send' }).click();

  const report = await editor.webview('.report h1');
  await report.getByText('0 different, 2 the same').waitFor();
  expect(server.requests).toHaveLength(2);

  await editor.page.getByRole('button', { name: 'Save Report As' }).click();
  await editor.quickPickItems().filter({ hasText: 'asked.agent.json' }).waitFor();
  await editor.press('Enter');
  await expect.poll(() => editor.readFile('asked.backtest.md')).toContain('0 different');
});
