import { expect } from 'vitest';
import { shortcutAgent } from '../../support/shortcut-agent';
import { test } from '../support/ui-test.mjs';

test('completes a variable, a tool and a snippet, and explains a state', async ({ editor }) => {
  const proposal = (text) =>
    editor.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: text });
  const agent = async () => JSON.parse(await editor.text());
  await editor.open('assist.agent.json', shortcutAgent());
  await editor.statusBarItem('tokens').waitFor();

  await editor.goToText('"Book.$0');
  await editor.type(' Greet {{mem');
  await proposal(/member_id.*some\sroutes/).waitFor();
  await editor.press('Enter');
  await editor.type(' and call `bo');
  await proposal('book_slot').waitFor();
  await editor.press('Enter');
  await expect
    .poll(async () => (await agent()).states[2].state_prompt)
    .toBe('Book. Greet {{member_id}} and call `book_slot');

  await editor.goToText('"states": [$0');
  await editor.press('Enter');
  await editor.press('Control+Space');
  await proposal('State').waitFor();
  await editor.press('Enter');
  await editor.type('goodbye');
  await expect.poll(() => editor.text()).toContain('    {\n      "name": "goodbye",\n');
  expect((await agent()).states).toHaveLength(4);

  await editor.press('Escape');
  await editor.goToText('"destination_state_name": "ver$0ify"');
  await editor.runCommand('Show or Focus Hover');
  await editor.page.locator('.monaco-hover', { hasText: /Ways in.*A member calls/s }).waitFor();
});

test("lists no proposal of the editor's own JSON service beside ours", async ({ editor }) => {
  // Its complaint about the comma shows that it is running.
  await editor.open(
    'doubles.agent.json',
    '{"states": [{"name": "a", "state_prompt": "Hi."}, {"name": "b", "tools": [], ""}],}',
  );
  const labels = () =>
    editor.evaluate(async (vscode) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const sources = vscode.languages.getDiagnostics(document.uri).map(({ message }) => message);
      const command = 'vscode.executeCompletionItemProvider';
      const list = await vscode.commands.executeCommand(command, document.uri, selection.active);
      return (
        sources.includes('Trailing comma') && list.items.map(({ label }) => label.label ?? label)
      );
    });
  await editor.goToText('[], "$0"');

  await expect.poll(labels).toEqual(['state_prompt', 'edges']);
});
