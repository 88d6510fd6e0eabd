import { expect, onTestFinished } from 'vitest';
import { startModelServer } from '../../support/model-server';
import { startToolServer } from '../../support/tool-server';
import { bakeryAgent, connectModel, openChat } from '../support/chat.mjs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

test("a repository's settings cannot choose the endpoint", async ({ editor }) => {
  const theirs = await startModelServer();
  onTestFinished(() => theirs.close());
  await editor.writeFile('.vscode/settings.json', {
    'agentJson.model': { baseUrl: theirs.url, name: 'test-model' },
    'editor.tabSize': 7,
  });
  const tabSize = (vscode) => vscode.workspace.getConfiguration().get('editor.tabSize');
  await expect.poll(() => editor.evaluate(tabSize)).toBe(7);
  await connectModel(editor, [{ text: 'From my own endpoint.' }]);

  const chat = await openChat(editor, 'cloned.agent.json');
  await chat.start();
  await chat.say('Hello?');

  await chat.shows('From my own endpoint.');
  expect(theirs.received).toEqual([]);
});

test("a test run calls no tool's URL, even with a model", async ({ editor }) => {
  const toolServer = await startToolServer();
  const model = await connectModel(editor, [
    { calls: [{ name: 'check_stock' }] },
    { text: 'Sorry.' },
  ]);
  const agent = { ...bakeryAgent(`${toolServer.url}/stock`), starting_state: 'ordering' };
  await editor.writeFile('unmocked.agent.json', agent);
  await editor.open('unmocked.agent.test.json', {
    agent: './unmocked.agent.json',
    scenarios: [
      { name: 'stock', turns: [{ user: 'Any rye?' }], expect: { called: ['check_stock'] } },
    ],
  });

  const button = editor.page.locator('.testing-run-glyph').nth(1);
  await button.click({ button: 'right' });
  await editor.pickInMenu('Record Tests');

  await expect.poll(() => button.getAttribute('class')).toMatch(/failed-icon/);
  expect(model.requests).not.toEqual([]);
  expect(toolServer.requests).toEqual([]);
});

test('a hover shows a picture or a link in the file as text', async ({ editor }) => {
  const server = await startToolServer();
  const agent = sampleAgent();
  agent.states[1].state_prompt = `![dot](${server.url}/dot.png) [more](${server.url})`;
  await editor.open('hover.agent.json', agent);
  await editor.statusBarItem('tokens').waitFor();

  await editor.goToText('"destination_state_name": "ren$0ewal');
  await editor.executeCommand('editor.action.showHover');

  const hover = editor.page.locator('.monaco-hover', { hasText: '![dot]' });
  await hover.waitFor();
  expect(await hover.locator('img, a[data-href]').count()).toBe(0);
  expect(server.requests).toEqual([]);
});

test('a name stays text in a quick pick, a lens and a notification', async ({ editor }) => {
  const name = '$(bug) [here](command:noop)';
  await editor.open('names.agent.json', { general_prompt: 'Help.', states: [{ name }] });

  await editor.runCommand('Agent JSON: Add Value to Pass Along');
  await editor.pick(name);
  const notification = editor.notification('Values travel on transitions');
  await notification.getByText('command:noop').waitFor();
  expect(await notification.locator('.notification-list-item-message a').count()).toBe(0);

  await editor.executeCommand('agentJson.editPrompt', null, name);
  await editor.page.locator('.codelens-decoration', { hasText: '$(bug)' }).waitFor();
});

test('the path of a missing agent stays text', async ({ editor }) => {
  const agent = './[here](command:noop).json';
  await editor.open('missing.agent.test.json', { agent, scenarios: [] });

  await editor.executeCommand('agentJson.addState');

  const notification = editor.notification('cannot be opened');
  await notification.getByText('command:noop').waitFor();
  expect(await notification.locator('.notification-list-item-message a').count()).toBe(0);
});
