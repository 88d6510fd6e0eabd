import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

const agentSaying = (line) => ({ general_prompt: `Take bookings.\n${line}\nBe brief.` });

const sidesOfDiff = (editor) =>
  editor.evaluate(async (vscode) => {
    const { original, modified } = vscode.window.tabGroups.activeTabGroup.activeTab?.input ?? {};
    const textAt = async (uri) => (await vscode.workspace.openTextDocument(uri)).getText();
    return original ? [await textAt(original), await textAt(modified)] : [];
  });

const outlineSaying = (line) =>
  `Agent (Retell)\n  Prompt\n    Take bookings.\n    ${line}\n    Be brief.\n`;

test('compares an agent with a file that is picked', async ({ editor }) => {
  await editor.writeFile('export.json', { retellLlmData: agentSaying('Seat six.') });
  await editor.open('compared.agent.json', agentSaying('Seat eight.'));
  await editor.runCommand('Agent JSON: Compare with File');
  await editor.pick('export.json');
  await expect
    .poll(() => sidesOfDiff(editor))
    .toEqual([outlineSaying('Seat six.'), outlineSaying('Seat eight.')]);
});

test('compares the unsaved text with HEAD', async ({ editor }) => {
  await editor.writeFile('repository/tracked.agent.json', agentSaying('Seat six.'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: editor.path('repository'),
    });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Start');
  await editor.setSettings({ 'git.enabled': true });
  await editor.open('repository/tracked.agent.json');
  await editor.statusBarItem(/main|master/).waitFor();

  await editor.goToText('Seat six$0.');
  await editor.type('ty');
  await editor.runCommand('Agent JSON: Compare with HEAD');
  await expect
    .poll(() => sidesOfDiff(editor))
    .toEqual([outlineSaying('Seat six.'), outlineSaying('Seat sixty.')]);
});
