import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { agentWithTypo } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

/** The id of our server among the children of this editor's extension host, if it runs. */
async function serverId(editor) {
  const hostId = await editor.evaluate(() => process.pid);
  const row = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .find(
      ([, parentId, ...args]) =>
        Number(parentId) === hostId && /agent-json\S*\/dist\/server\.js/.test(args.join(' ')),
    );
  return row && Number(row[0]);
}

async function crashServer(editor) {
  // The client answers only once the server has started.
  await expect
    .poll(() => editor.executeCommand('vscode.executeWorkspaceSymbolProvider', 'wrap_up'))
    .not.toEqual([]);
  const id = await serverId(editor);
  process.kill(id, 'SIGKILL');
  await expect.poll(() => serverId(editor)).not.toBe(id);
}

// Crashes are counted for as long as the window lives.
test.beforeEach(({ editor }) => editor.reloadWindow());

test('a crashed server is restarted, and findings, prompt tabs and the graph go on', async ({
  editor,
}) => {
  await editor.open('crash.agent.json', agentWithTypo());
  await editor.executeCommand('agentJson.showGraph');
  await editor.executeCommand('agentJson.editPrompt', null, 'greeting');
  await editor.executeCommand('workbench.action.moveEditorToFirstGroup');
  const graph = await editor.webview('.graph');
  const tokensInGraph = () => graph.locator('.node', { hasText: 'greeting' }).textContent();
  const before = await tokensInGraph();

  await crashServer(editor);

  await editor.notification('crashed and was restarted').waitFor();
  await editor.goToText('Ask$0');
  await editor.type(' and then transition to nowhere_at_all,');
  await expect
    .poll(() => editor.problems('greeting.md'))
    .toContain('Warning unknown-state-mention');
  await editor.save();
  await expect.poll(tokensInGraph).not.toBe(before);
  await expect
    .poll(() => editor.problems('crash.agent.json'))
    .toContain('Error unknown-destination');
});

test('a rename that is asked for during a restart waits for the server', async ({ editor }) => {
  await editor.open('restarts.agent.json', agentWithTypo());
  await crashServer(editor);
  await editor.notification('crashed and was restarted').waitFor();

  await Promise.all([
    editor.executeCommand('agentJson.renameState', null, 'greeting'),
    editor.enterNewName('welcome'),
  ]);

  await expect.poll(() => editor.text()).toContain('"starting_state": "welcome"');
});

test('a server that keeps crashing stays off until it is asked for', async ({ editor }) => {
  await editor.open('crashes.agent.json', agentWithTypo());
  for (let crashes = 0; crashes < 5; crashes++) {
    await crashServer(editor);
  }
  const notification = editor.notification('crashed 5 times');
  await notification.waitFor();
  await editor.executeCommand('agentJson.showGraph');
  const graph = await editor.webview('.empty');
  await graph.getByText('Agent JSON: Restart Server').waitFor();
  await editor.runCommand('Agent JSON: Export Graph');
  await editor.pick('Copy as Mermaid');
  await editor.notification('The language server did not answer').waitFor();
  expect(await serverId(editor)).toBeUndefined();

  await notification.getByRole('button', { name: 'Restart Server' }).click();

  await graph.locator('.node', { hasText: 'greeting' }).waitFor();
  await expect
    .poll(() => editor.problems('crashes.agent.json'))
    .toContain('Error unknown-destination');
});
