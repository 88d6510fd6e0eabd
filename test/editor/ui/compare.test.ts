import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

const RULES = 'Keep every answer short, and ask one thing at a time.\n'.repeat(50);
const agentSaying = (line) => ({ general_prompt: `${RULES}${line}\n${RULES}` });

const editsIn = (review) => review.locator('.passage :is(del, ins)').allTextContents();

const selectedText = (editor) =>
  editor.evaluate((vscode) => {
    const { document, selection } = vscode.window.activeTextEditor ?? {};
    return document?.getText(selection);
  });

test('compares with a picked file, links into the agent and comes back after a reload', async ({
  editor,
}) => {
  await editor.writeFile('export.json', {
    voice_id: 'ann',
    retellLlmData: agentSaying('Seat six.'),
  });
  await editor.open('compared.agent.json', agentSaying('Seat eight.'));
  await editor.runCommand('Agent JSON: Compare with File');
  await editor.pick('export.json');
  const review = await editor.webview('.review');
  await expect.poll(() => editsIn(review)).toEqual(['six', 'eight']);
  await review.getByText('not compared').waitFor();

  const fold = review.getByRole('button', { name: 'unchanged words' }).last();
  await fold.press('Enter');
  await expect.poll(() => fold.getAttribute('aria-expanded')).toBe('true');
  await editor.press('Alt+F5');
  await editor.press('Enter');
  await expect.poll(() => selectedText(editor)).toBe('eight');

  await editor.reloadWindow();
  const revived = await editor.webview('.review');
  await expect.poll(() => editsIn(revived)).toEqual(['six', 'eight']);

  await editor.executeCommand('workbench.action.focusSecondEditorGroup');
  await editor.executeCommand('workbench.action.closeEditorsInOtherGroups');
  await editor.runCommand('Agent JSON: Show Graph');
  await editor.page.getByRole('tab', { name: 'Graph: compared.agent.json' }).waitFor();
});

test('follows unsaved text, commits and moves, and says why it cannot compare', async ({
  editor,
}) => {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: editor.path('repository'),
    });
  await editor.writeFile('repository/tracked.agent.json', agentSaying('Seat six.'));
  // A textconv driver must not change what is read from HEAD.
  await editor.writeFile('repository/.gitattributes', '*.json diff=outline\n');
  git('init', '--quiet');
  git('config', 'diff.outline.textconv', 'echo');
  git('add', '.gitattributes');
  git('commit', '--quiet', '--message', 'Start');
  await editor.setSettings({ 'git.enabled': true });
  await editor.open('repository/tracked.agent.json');
  await editor.statusBarItem(/main|master/).waitFor();

  await editor.runCommand('Agent JSON: Compare with HEAD');
  const review = await editor.webview('.no-review');
  await review.getByText('has not been committed yet').waitFor();

  git('add', '.');
  git('commit', '--quiet', '--message', 'Add the agent');
  await editor.executeCommand('git.refresh');
  await review.getByText('No changes.').waitFor();

  await editor.executeCommand('workbench.action.focusFirstEditorGroup');
  await editor.replaceText('repository/tracked.agent.json', agentSaying('Seat sixty.'));
  await expect.poll(() => editsIn(review)).toEqual(['six', 'sixty']);
  await review.getByText('with unsaved edits').waitFor();

  await editor.replaceText('repository/tracked.agent.json', '{"general_prompt": "Seat" "six"}');
  await review.getByText('syntax error on line 1').waitFor();
  expect(await editsIn(review)).toEqual(['six', 'sixty']);

  await editor.replaceText('repository/tracked.agent.json', agentSaying('Seat ten.'));
  await editor.executeCommand('workbench.action.files.saveAll');
  await editor.executeCommand('workbench.action.closeAllEditors');
  git('mv', 'tracked.agent.json', 'moved.agent.json');
  await editor.open('repository/moved.agent.json');
  await editor.runCommand('Agent JSON: Compare with HEAD');
  await editor.executeCommand('git.refresh');
  const moved = await editor.webview('.review');
  await expect.poll(() => editsIn(moved)).toEqual(['six', 'ten']);

  await editor.reloadWindow();
  const revived = await editor.webview('.review');
  await expect.poll(() => editsIn(revived)).toEqual(['six', 'ten']);
});
