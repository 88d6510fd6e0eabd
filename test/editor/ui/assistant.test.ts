import { expect } from 'vitest';
import { shortcutAgent } from '../../support/shortcut-agent';
import { test } from '../support/ui-test.mjs';

/** "MCP: List Servers", which the palette shows only where chat is set up. */
function listServers(editor) {
  return editor.evaluate((vscode) => {
    void vscode.commands.executeCommand('workbench.mcp.listServer');
  });
}

const ourTools = (vscode) =>
  vscode.lm.tools.map(({ name }) => name).filter((name) => name.startsWith('mcp_agent'));

test("the editor's assistant is offered the server, which starts and gives its tools", async ({
  editor,
}) => {
  await editor.open('a.agent.json', shortcutAgent());
  await editor.statusBarItem(/tokens/).waitFor();

  await listServers(editor);
  await editor.pick('Agent JSON');
  await editor.pick('Start Server');

  await expect.poll(() => editor.evaluate(ourTools)).toHaveLength(10);
});

test('a folder that is not trusted gets none', async ({ restrictedEditor: editor }) => {
  await editor.open('a.agent.json', shortcutAgent());
  await editor.statusBarItem(/tokens/).waitFor();

  await listServers(editor);

  await editor.quickPickItems().filter({ hasText: 'Add Server' }).waitFor();
  expect(await editor.quickPickItems().filter({ hasText: 'Agent JSON' }).count()).toBe(0);
});
