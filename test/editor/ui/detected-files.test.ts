import { expect } from 'vitest';
import { agentWithTypo, asDashboardExport } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const EXPORT = asDashboardExport(agentWithTypo());

const language = (editor) =>
  editor.evaluate((vscode) => vscode.window.activeTextEditor.document.languageId);
const preference = (editor) =>
  editor.evaluate((vscode) =>
    vscode.workspace.getConfiguration().get('agentJson.openDetectedFiles'),
  );

/** The offer comes once in a window's life, so each test needs a new window. */
async function answerOffer(editor, name, answer) {
  await editor.reloadWindow();
  await editor.open(name, EXPORT);
  await editor.notification(name).getByRole('button', { name: answer }).click();
}

test('offers to open an export as Agent JSON, and remembers a yes', async ({ editor }) => {
  await answerOffer(editor, 'accepted.json', 'Open as Agent JSON');
  await expect.poll(() => language(editor)).toBe('agent-json');
  expect(await preference(editor)).toBe('always');
  await editor.textEditor('accepted.json').locator('.squiggly-error').waitFor();
  await editor.statusBarItem('tokens').waitFor();

  await editor.open('next.json', EXPORT);

  await expect.poll(() => language(editor)).toBe('agent-json');
  expect(await editor.notification('next.json').count()).toBe(0);
});

test('shows line breaks at once, and keeps unsaved text and a preview tab', async ({ editor }) => {
  const agent = { general_prompt: 'One.\nTwo.', general_tools: [] };
  const secondLine = (name) =>
    editor.textEditor(name).locator('.view-line', { hasText: /^\s*Two/ });
  const tabs = () =>
    editor.evaluate((vscode) =>
      vscode.window.tabGroups.activeTabGroup.tabs.map(({ label, isDirty, isPreview }) => ({
        label,
        isDirty,
        isPreview,
      })),
    );
  await editor.reloadWindow();
  await editor.open('breaks.json', agent);
  await editor.replaceText('breaks.json', { ...agent, model: 'unsaved' });
  await editor.notification('breaks.json').getByRole('button', { name: 'Open as Agent' }).click();

  await secondLine('breaks.json').waitFor();
  const first = { label: 'breaks.json', isDirty: true, isPreview: false };
  await expect.poll(tabs).toEqual([first]);

  await editor.writeFile('preview.json', agent);
  await editor.evaluate(
    async (vscode, path) => void (await vscode.window.showTextDocument(vscode.Uri.file(path))),
    editor.path('preview.json'),
  );

  await secondLine('preview.json').waitFor();
  await expect
    .poll(tabs)
    .toEqual([first, { label: 'preview.json', isDirty: false, isPreview: true }]);
  await editor.type(' ');
  await expect.poll(() => editor.text()).toMatch(/^ \{/);
});

test('remembers a no, and still shows findings', async ({ editor }) => {
  await answerOffer(editor, 'declined.json', 'Keep as JSON');
  await expect.poll(() => preference(editor)).toBe('never');

  await editor.open('other.json', EXPORT);
  await editor.textEditor('other.json').locator('.squiggly-error').waitFor();

  expect(await language(editor)).toBe('json');
  expect(await editor.notification('other.json').count()).toBe(0);
});
