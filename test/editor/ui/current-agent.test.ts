import { expect } from 'vitest';
import { findChat } from '../support/chat.mjs';
import { promptTab } from '../support/prompt-tabs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const textOf = (editor, name) =>
  editor.evaluate(
    async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(),
    editor.path(name),
  );

const renameInEditor = (editor, from, to) =>
  editor.evaluate(
    (vscode, from, to) => {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(vscode.Uri.file(from), vscode.Uri.file(to));
      return vscode.workspace.applyEdit(edit);
    },
    editor.path(from),
    editor.path(to),
  );

/** A page that is still loading takes the focus late, and with it the keys meant for a question. */
const UNTIL_DRAWN = {
  showGraph: (editor) => editor.webview('.graph'),
  openChat: findChat,
  editPrompt: (editor) => promptTab(editor, 'greeting').waitFor(),
};

test.for(Object.keys(UNTIL_DRAWN))(
  'a command from the tab of %s means its agent, not another one in view',
  async (command, { editor }) => {
    const [meant, other] = [`meant-${command}.agent.json`, `other-${command}.agent.json`];
    await editor.open(meant, sampleAgent());
    await editor.executeCommand(`agentJson.${command}`, null, 'greeting');
    await UNTIL_DRAWN[command](editor);
    await editor.executeCommand('workbench.action.focusFirstEditorGroup');
    await editor.open(other, sampleAgent());
    await editor.executeCommand('workbench.action.focusSecondEditorGroup');

    await editor.runCommand('Agent JSON: Add State…');
    await editor.answer('Name of the new state', 'payment');

    await expect.poll(() => textOf(editor, meant)).toContain('"payment"');
    expect(await textOf(editor, other)).not.toContain('"payment"');
  },
);

test('a question outlasts a view that takes the focus', async ({ editor }) => {
  await editor.setSettings({ 'workbench.quickOpen.closeOnFocusLost': true });
  await editor.open('asked.agent.json', sampleAgent());
  await editor.executeCommand('agentJson.showGraph');
  const graph = await editor.webview('.graph');
  const question = editor.page.locator('.quick-input-widget');

  await editor.evaluate((vscode) => void vscode.commands.executeCommand('agentJson.addState'));
  await question.getByText('Name of the new state').waitFor();
  await graph.locator('.node').getByText('wrap_up', { exact: true }).click();
  await editor.page.locator('.quick-input-widget:not(:focus-within)').waitFor();
  await editor.answer('Name of the new state', 'payment');

  await graph.getByText('4 states').waitFor();
});

test('a chat and a prompt tab follow their file when its folder moves', async ({ editor }) => {
  await editor.open('before/moved.agent.json', sampleAgent());
  await editor.page
    .locator('.codelens-decoration a', { hasText: /Chat\sfrom/ })
    .first()
    .click();
  await findChat(editor);
  await editor.executeCommand('agentJson.editPrompt', null, 'greeting');

  await renameInEditor(editor, 'before', 'after');

  await editor.page.locator('.tab', { hasText: 'greeting.md' }).click();
  await editor.goToText('$0Ask');
  await editor.type('Smile. ');
  await editor.save();
  await expect.poll(() => editor.readFile('after/moved.agent.json')).toContain('Smile. Ask');
  await editor.executeCommand('agentJson.openChat');
  await findChat(editor);
  expect(await editor.page.locator('.tab', { hasText: 'Chat: moved' }).count()).toBe(1);
});

test('a prompt tab and the graph follow an untitled agent into its file', async ({ editor }) => {
  const name = 'Untitled-1.agent.json';
  await editor.runCommand('Agent JSON: New Agent File');
  await editor.pick('Retell multi-prompt');
  await editor.statusBarItem('tokens').waitFor();
  await editor.executeCommand('agentJson.showGraph');
  await editor.executeCommand('agentJson.editPrompt', null, 'welcome');
  await editor.executeCommand('workbench.action.focusFirstEditorGroup');
  await editor.press('ControlOrMeta+S');
  await editor.quickPickItems().first().waitFor();
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
  // The tab is replaced to get its new title, and the file then gets the focus back.
  await promptTab(editor, `${name}/welcome`).waitFor();
  await editor.textEditor(name).and(editor.page.locator('.focused')).waitFor();

  await editor.executeCommand('workbench.action.focusSecondEditorGroup');
  await editor.goTo(1);
  await editor.type('Smile. ');
  await editor.save();

  await expect.poll(() => editor.readFile(name)).toContain('"Smile. ');
  await editor.page.locator('.tab', { hasText: 'Graph:' }).click();
  await editor.page.locator('.tab', { hasText: `Graph: ${name}` }).waitFor();
});

test("a state's lens lists its references", async ({ editor }) => {
  await editor.open('lens.agent.json', sampleAgent());

  await editor.page
    .locator('.codelens-decoration a', { hasText: /1\sreference/ })
    .first()
    .click();

  await editor.page.locator('.reference-zone-widget', { hasText: 'starting_state' }).waitFor();
});
