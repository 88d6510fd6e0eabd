import { readdir, rename } from 'node:fs/promises';
import { expect } from 'vitest';
import { editPrompt, lens, promptTab, tabText } from '../support/prompt-tabs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

function agentSaying(prompt) {
  const agent = sampleAgent();
  agent.states[1].state_prompt = prompt;
  return agent;
}

/** Opens the tab of `renewal`, with the cursor at its end. */
async function openTab(editor, file, prompt) {
  await editor.open(file, agentSaying(prompt));
  await editPrompt(editor, 'renewal');
  await editor.statusBarItem(/tokens · about/).waitFor();
  await editor.press('ControlOrMeta+End');
}

async function renameInFile(editor, name, newName) {
  await editor.executeCommand('workbench.action.focusFirstEditorGroup');
  await editor.goToText(`"name": "$0${name}"`);
  await editor.rename(newName);
}

const promptOnDisk = async (editor, file) =>
  JSON.parse(await editor.readFile(file)).states[1].state_prompt;

test.for([true, false])(
  'a rename reaches unsaved text, with saving after refactors: %s',
  async (autoSave, { editor }) => {
    const file = `rename-${autoSave}.agent.json`;
    await editor.setSettings({ 'files.refactoring.autoSave': autoSave });
    await openTab(editor, file, 'Then go to wrap_up');
    await editor.type(' at once. If stuck, go to [wrap_up].');
    await renameInFile(editor, 'wrap_up', 'say_bye');
    const expected = 'Then go to say_bye at once. If stuck, go to [say_bye].';
    await expect.poll(() => tabText(editor)).toBe(expected);

    await promptTab(editor, 'renewal').click();
    await editor.save();
    await editor.executeCommand('workbench.action.files.saveAll');
    await expect.poll(() => promptOnDisk(editor, file)).toBe(expected);
    expect(await editor.readFile(file)).not.toContain('wrap_up');
  },
);

test('edits on both sides survive, and so does a reload', async ({ editor }) => {
  await openTab(editor, 'merge.agent.json', 'See you Monday.');
  await editor.type(' Bye.');
  await editor.writeFile('merge.agent.json', agentSaying('See you Friday.'));
  await expect.poll(() => tabText(editor)).toBe('See you Friday. Bye.');

  await expect.poll(() => editor.backups()).toContain('See you Friday. Bye.');
  await editor.reloadWindow();
  await lens(editor, 'renewal').waitFor();
  await promptTab(editor, 'renewal').click();
  await editor.save();
  expect(await promptOnDisk(editor, 'merge.agent.json')).toBe('See you Friday. Bye.');
});

test("undoing all in a tab does not bring back the file's old text", async ({ editor }) => {
  await openTab(editor, 'undo.agent.json', 'See you Monday');
  await editor.type('!');
  await editor.replaceText('undo.agent.json', agentSaying('Meet you Monday'));
  await expect.poll(() => tabText(editor)).toBe('Meet you Monday!');
  await editor.press('ControlOrMeta+Z');
  await editor.press('ControlOrMeta+Z');
  await expect.poll(() => tabText(editor)).toBe('Meet you Monday');
});

test('typing while a save is under way causes no conflict', async ({ editor }) => {
  await openTab(editor, 'busy.agent.json', 'Ask.');
  await editor.type(' Listen.');
  await expect.poll(() => tabText(editor)).toBe('Ask. Listen.');
  await editor.evaluate(async (vscode) => {
    const tab = vscode.window.activeTextEditor.document;
    // The agent's own save is part of the tab's, and waits for this edit.
    const listener = vscode.workspace.onWillSaveTextDocument((event) => {
      if (event.document !== tab) {
        listener.dispose();
        const edit = new vscode.WorkspaceEdit();
        edit.insert(tab.uri, tab.positionAt(Infinity), ' Wait.');
        event.waitUntil(vscode.workspace.applyEdit(edit).then(() => []));
      }
    });
    await tab.save();
  });
  await expect.poll(() => tabText(editor)).toBe('Ask. Listen. Wait.');

  await editor.save();
  expect(await promptOnDisk(editor, 'busy.agent.json')).toBe('Ask. Listen. Wait.');
});

test('a saved tab says that its file is not saved', async ({ editor }) => {
  await openTab(editor, 'dot.agent.json', 'Ask.');
  await editor.replaceText('dot.agent.json', { ...agentSaying('Ask.'), general_prompt: 'Hush.' });
  await editor.type(' Listen.');
  await editor.save();
  const warning = /dot\.agent\.json\sis\snot\ssaved/;
  await lens(editor, warning).waitFor();
  expect(await promptOnDisk(editor, 'dot.agent.json')).toBe('Ask.');

  await editor.statusBarItem(warning).click();
  await editor.statusBarItem(warning).waitFor({ state: 'hidden' });
  await lens(editor, warning).waitFor({ state: 'hidden' });
  expect(await promptOnDisk(editor, 'dot.agent.json')).toBe('Ask. Listen.');
});

test('a file that is moved outside the editor is not made anew', async ({ editor }) => {
  await openTab(editor, 'here.agent.json', 'Ask.');
  await editor.type(' Listen.');
  await rename(editor.path('here.agent.json'), editor.path('there.agent.json'));
  await editor.statusBarItem('Prompt cannot be saved').waitFor();
  await editor.press('ControlOrMeta+S');
  const refusal = editor.notification('It may have been moved or deleted');
  expect(await refusal.innerText()).not.toContain('agent-prompt:');

  await refusal.getByText('Locate File').click();
  await editor.pick('there.agent.json');
  await lens(editor, 'renewal').waitFor();
  await promptTab(editor, 'renewal').click();
  await editor.save();
  expect(await promptOnDisk(editor, 'there.agent.json')).toBe('Ask. Listen.');
  expect(await readdir(editor.workspace)).toEqual(['there.agent.json']);
  await promptTab(editor, 'there.agent.json/renewal').waitFor();
});

test('a file that is moved in the editor is followed', async ({ editor }) => {
  await openTab(editor, 'old.agent.json', 'Ask.');
  await editor.type(' Listen.');
  await editor.evaluate(
    (vscode, ...paths) => {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(...paths.map((path) => vscode.Uri.file(path)));
      return vscode.workspace.applyEdit(edit);
    },
    editor.path('old.agent.json'),
    editor.path('new.agent.json'),
  );
  // The moved file makes its group the active one when it opens.
  await editor.textEditor('new.agent.json').locator('.codelens-decoration').first().waitFor();
  await editor.executeCommand('workbench.action.focusSecondEditorGroup');
  await editor.save();
  expect(await promptOnDisk(editor, 'new.agent.json')).toBe('Ask. Listen.');
  expect(await readdir(editor.workspace)).toEqual(['new.agent.json']);
  await promptTab(editor, 'new.agent.json/renewal').waitFor();
});

test('Enter accepts a completion, and after a word of prose makes a line', async ({ editor }) => {
  await openTab(editor, 'enter.agent.json', '');
  // At a person's pace, which leaves a list the time to open.
  await editor.page.keyboard.type('That is the end\nWe wrap\nCall end_', { delay: 150 });
  const row = (name) => editor.page.locator('.suggest-widget.visible .focused', { hasText: name });
  await row('end_call').waitFor();
  await editor.type('c');
  await editor.press('Enter');
  await editor.type(' at {{lib');
  await row('library_name').waitFor();
  await editor.press('Enter');
  await expect
    .poll(() => tabText(editor))
    .toBe('That is the end\nWe wrap\nCall end_call at {{library_name}}');
});

test("the title takes the state's new name", async ({ editor }) => {
  await openTab(editor, 'title.agent.json', 'Ask.');
  await renameInFile(editor, 'renewal', 'keep_book');
  await promptTab(editor, 'keep_book').waitFor();
  await editor.page.locator('.editor-group-container.active .tab.active.dirty').waitFor();
  await editor.save();
  await expect.poll(() => editor.readFile('title.agent.json')).toContain('"name": "keep_book"');

  await promptTab(editor, 'keep_book').click();
  await editor.type(' Listen.');
  await renameInFile(editor, 'keep_book', 'extend_loan');
  await lens(editor, 'extend_loan').waitFor();
  await promptTab(editor, 'keep_book').click();
  await editor.save();
  await promptTab(editor, 'extend_loan').and(editor.page.locator('.focused')).waitFor();
  await editor.type(' Go on.');
  await expect.poll(() => tabText(editor)).toBe('Ask. Listen. Go on.');
});

test('a name that is a plain word is offered everywhere, in its own case', async ({ editor }) => {
  const prose = '# RENEWAL\nThe order: greeting → renewal. Nothing follows after renewal.';
  await editor.open('word.agent.json', agentSaying(prose));
  await lens(editor, 'Edit prompt').first().waitFor();
  await renameInFile(editor, 'renewal', 'loan');

  const preview = editor.page.locator('.bulk-edit-panel');
  const unticked = preview.locator('.monaco-list-row[aria-level="2"] input:not(:checked)');
  await expect.poll(() => unticked.count()).toBe(3);
  await unticked.first().click();
  await preview.getByRole('button', { name: 'Apply' }).click();
  await editor.open('word.agent.json');
  await expect
    .poll(async () => JSON.parse(await editor.text()).states[1].state_prompt)
    .toBe(prose.replace('RENEWAL', 'LOAN'));
});
