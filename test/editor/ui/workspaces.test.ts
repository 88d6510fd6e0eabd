import { expect } from 'vitest';
import { bakeryAgent, connectModel, findChat } from '../support/chat.mjs';
import { agentWithTypo } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const readInMemory = (editor, name) =>
  editor.evaluate(
    (vscode, name) =>
      vscode.workspace.fs.readFile(vscode.Uri.parse(`memory:/project/${name}`)).then(
        (bytes) => new TextDecoder().decode(bytes),
        () => '',
      ),
    name,
  );

const openInMemory = (editor, name, content) =>
  editor.evaluate(
    async (vscode, name, text) => {
      const uri = vscode.Uri.parse(`memory:/project/${name}`);
      await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
      await vscode.window.showTextDocument(uri, { preview: false });
    },
    name,
    JSON.stringify(content, null, 2),
  );

/** A day's work on `bakery.agent.json`, which is open. `read` gives a file beside it. */
async function expectEveryFeature(editor, read) {
  await editor.goToText('"destination_state_name": "ordering$0');
  await editor.type('s');
  await expect
    .poll(() => editor.problems('bakery.agent.json'))
    .toContain('Error unknown-destination');
  await editor.press('Backspace');

  await editor.goToText('"name": "gree$0ting"');
  await editor.rename('welcome');
  await expect.poll(() => editor.text()).toContain('"starting_state": "welcome"');
  await editor.save();

  await editor.executeCommand('agentJson.editPrompt', null, 'welcome');
  await editor.goToText('$0Learn');
  await editor.type('Smile. ');
  await editor.save();
  await expect.poll(() => read('bakery.agent.json')).toContain('"Smile. Learn');

  await editor.runCommand('Agent JSON: Show Graph');
  await (await editor.webview('.graph')).locator('.node', { hasText: 'welcome' }).waitFor();

  await connectModel(editor, [{ text: 'We close at six.' }]);
  await editor.runCommand('Agent JSON: Open Test Chat');
  const chat = await findChat(editor);
  await chat.start();
  await chat.say('When do you close?');
  await chat.shows('We close at six.');

  await editor.runCommand('Agent JSON: Save Chat as Test');
  await editor.answer('Name the scenario', 'hours');
  await editor.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first().waitFor();
  expect(JSON.parse(await read('bakery.agent.test.json')).scenarios[0].name).toBe('hours');
}

test('findings, rename, prompts, graph, chat and tests work without trust', async ({
  restrictedEditor: editor,
}) => {
  await editor.reset();
  await editor.open('bakery.agent.json', bakeryAgent());
  expect(await editor.evaluate((vscode) => vscode.workspace.isTrusted)).toBe(false);

  await expectEveryFeature(editor, (name) => editor.readFile(name));
});

test('they also work in a virtual workspace that offers no search', async ({ editor }) => {
  await editor.openWorkspace({ folders: [{ uri: 'memory:/project' }] });
  await openInMemory(editor, 'bakery.agent.json', bakeryAgent());

  await expectEveryFeature(editor, (name) => readInMemory(editor, name));
});

test('each workspace folder has its own config and tests, and closed agents are searched', async ({
  editor,
}) => {
  const levels = { 'north shop': 'info', süd: 'warning' };
  for (const [folder, level] of Object.entries(levels)) {
    await editor.writeFile(`${folder}/a.agent.json`, agentWithTypo());
    await editor.writeFile(`${folder}/agent-json.config.json`, {
      rules: { 'unknown-destination': level },
    });
  }
  await editor.openWorkspace({ folders: Object.keys(levels).map((path) => ({ path })) });

  const filesWithSymbol = () =>
    editor.evaluate(async (vscode) => {
      const command = 'vscode.executeWorkspaceSymbolProvider';
      const symbols = await vscode.commands.executeCommand(command, 'renewal');
      return symbols.map(({ location }) => vscode.workspace.asRelativePath(location.uri)).sort();
    });
  await expect.poll(filesWithSymbol).toEqual(['north shop/a.agent.json', 'süd/a.agent.json']);

  await editor.open('north shop/a.agent.json');
  await editor.open('süd/a.agent.json');
  await expect
    .poll(() => editor.problems('shop/a.agent.json'))
    .toContain('Information unknown-destination');
  await expect
    .poll(() => editor.problems('süd/a.agent.json'))
    .toContain('Warning unknown-destination');

  await editor.executeCommand('agentJson.coverTheRest');
  expect(JSON.parse(await editor.readFile('süd/a.agent.test.json')).agent).toBe('./a.agent.json');
  await expect(editor.readFile('north shop/a.agent.test.json')).rejects.toThrow('ENOENT');
});
