import { expect } from 'vitest';
import { findChat } from '../support/chat.mjs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

async function showGraph(editor, name) {
  await editor.open(name, sampleAgent());
  await editor.page.getByRole('button', { name: 'Show Graph' }).click();
  return editor.webview('.graph');
}

const titleOf = (graph, name) => graph.locator('.node').getByText(name, { exact: true });

async function chooseOn(editor, state, label) {
  await editor.page.locator('.tab', { hasText: 'Graph:' }).click();
  await titleOf(await editor.webview('.graph'), state).click({ button: 'right' });
  await editor.pickInMenu(label);
}

test('F2 and the menu rename, connect, add and delete states', async ({ editor }) => {
  const graph = await showGraph(editor, 'edits.agent.json');

  await titleOf(graph, 'wrap_up').click();
  await editor.press('F2');
  await editor.enterNewName('farewell');
  await chooseOn(editor, 'farewell', 'Rename State');
  await editor.enterNewName('closing');

  await chooseOn(editor, 'closing', 'Add Transition');
  await editor.pick('Ask how you can help.');
  await graph.getByText('3 states · 4 edges').waitFor();

  await chooseOn(editor, 'closing', 'Add State');
  await editor.answer('Name of the new state', 'payment');
  await graph.getByText('4 states · 4 edges').waitFor();

  await chooseOn(editor, 'renewal', 'Delete State');
  await graph.getByText('3 states · 2 edges').waitFor();
});

test('a deletion is reported, and undone by the button or the key', async ({ editor }) => {
  const graph = await showGraph(editor, 'undo.agent.json');
  const before = await editor.readFile('undo.agent.json');

  await chooseOn(editor, 'renewal', 'Delete State');
  await graph.getByText('2 states · 1 edge').waitFor();
  const report = editor.notification('Deleted "renewal" and 1 edge into it.');
  await report.getByRole('button', { name: 'Undo' }).click();
  await graph.getByText('3 states · 3 edges').waitFor();
  expect(await editor.text()).toBe(before);

  await graph.locator(`[data-id='"renewal">"wrap_up"'] text`).first().click({ button: 'right' });
  await editor.pickInMenu('Delete Transition');
  await editor.notification('Deleted the transition from "renewal" to "wrap_up".').waitFor();
  await graph.getByText('3 states · 2 edges').waitFor();
  await editor.press('ControlOrMeta+Z');
  await graph.getByText('3 states · 3 edges').waitFor();
  expect(await editor.text()).toBe(before);
});

test('Delete Transition asks, and its Undo spares a later edit', async ({ editor }) => {
  await editor.open('later.agent.json', sampleAgent());
  await editor.runCommand('Agent JSON: Delete Transition…');
  await editor.pick('renewal → wrap_up');
  const report = editor.notification('Deleted the transition');
  await report.waitFor();
  await editor.goToText('Ask for the title');
  await editor.type('Smile. ');
  await expect.poll(() => editor.text()).toContain('Smile. Ask');

  await report.getByRole('button', { name: 'Undo' }).click();

  await editor.notification('Nothing was undone').waitFor();
  const { states } = JSON.parse(await editor.text());
  expect(states.find(({ name }) => name === 'renewal')).toMatchObject({
    state_prompt: expect.stringContaining('Smile. Ask'),
    edges: [],
  });
});

test("the menu opens a state's prompt, model view and chat", async ({ editor }) => {
  await showGraph(editor, 'opens.agent.json');
  const prompt = /Ask\sfor\sthe\stitle/;

  await chooseOn(editor, 'renewal', 'Edit Prompt');
  await editor.page.locator('[data-uri^="agent-prompt:"]', { hasText: prompt }).waitFor();

  await chooseOn(editor, 'renewal', 'Show What the Model Sees');
  await (await editor.webview('.model-view')).getByText(prompt).waitFor();

  await chooseOn(editor, 'renewal', 'Chat from Here');
  const chat = await findChat(editor);
  await expect.poll(() => chat.frame.getByLabel('Start in').inputValue()).toBe('renewal');
});

test('Mermaid goes to the clipboard or to a file beside the agent', async ({ editor }) => {
  const graph = await showGraph(editor, 'export.agent.json');
  const clipboard = () => editor.evaluate((vscode) => vscode.env.clipboard.readText());

  await graph.getByRole('button', { name: 'Export Graph' }).click();
  await editor.pick('Copy as Mermaid');
  await expect.poll(clipboard).toMatch(/^```mermaid\n.*renewal.*```\n$/s);

  await editor.runCommand('Agent JSON: Export Graph');
  await editor.pick('Save as Mermaid');
  await editor.quickPickItems().filter({ hasText: 'export.agent.json' }).waitFor();
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
  const copied = (await clipboard()).replace(/^```.*\n/gm, '');
  await expect.poll(() => editor.readFile('export.mmd')).toBe(copied);
});
