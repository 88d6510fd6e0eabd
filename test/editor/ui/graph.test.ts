import { expect } from 'vitest';
import { agentWith, END_CALL, state } from '../../core/features/graph/graphs';
import { connectModel, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const AGENT = agentWith(
  [
    { ...state('welcome', 'booking'), state_prompt: 'Greet.' },
    state('booking', 'farewell', 'welcome'),
    state('farewell'),
  ],
  { starting_state: 'welcome', general_tools: [END_CALL] },
);

async function showGraph(editor, name, agent, selector = '.graph') {
  await editor.open(name, agent);
  await editor.runCommand('Agent JSON: Show Graph');
  return editor.webview(selector);
}

const titleOf = (graph, name) => graph.locator('.node').getByText(name, { exact: true });

const cursorLine = (editor) =>
  editor.evaluate((vscode) => {
    const [{ document, selection }] = vscode.window.visibleTextEditors;
    return document.lineAt(selection.active).text.trim();
  });

test('a click reveals the source, the cursor marks its state, and keys do the same', async ({
  editor,
}) => {
  const graph = await showGraph(editor, 'click.agent.json', AGENT);
  await editor.goToText('Greet');
  await graph.locator('.node[aria-current="true"]', { hasText: 'welcome' }).waitFor();

  await titleOf(graph, 'booking').click();
  await expect.poll(() => cursorLine(editor)).toBe('"name": "booking",');
  await graph.locator('.node[aria-current="true"]', { hasText: 'booking' }).waitFor();

  await editor.press('ArrowDown');
  await editor.press('Enter');
  await expect.poll(() => cursorLine(editor)).toBe('"destination_state_name": "welcome"');
});

test('typing in a prompt needs no layout, and a broken file keeps its picture', async ({
  editor,
}) => {
  const graph = await showGraph(editor, 'typing.agent.json', AGENT);
  const tokens = () => graph.getByText('tokens').first().textContent();
  const before = await tokens();
  await editor.goToText('Greet$0');
  await editor.type(' them all');
  await expect.poll(tokens).not.toBe(before);
  expect(await graph.evaluate(() => performance.getEntriesByName('layout').length)).toBe(1);

  await editor.goToText('"destination_state_name": "farewell$0');
  await editor.type('s');
  await graph.locator('.node', { hasText: 'No such state' }).waitFor();

  await editor.goToText('$0"starting_state"');
  await editor.type('x');
  await graph.getByText(/syntax error.*last good picture/).waitFor();
  await titleOf(graph, 'booking').waitFor();
});

test('the menu makes an edit that can be undone, and a reload brings the graph back', async ({
  editor,
}) => {
  const graph = await showGraph(editor, 'menu.agent.json', AGENT);
  const start = graph.locator('.node[aria-label*="Calls start here"]');
  await titleOf(graph, 'booking').click({ button: 'right' });
  await editor.pickInMenu('Set as Starting State');
  await start.filter({ hasText: 'booking' }).waitFor();

  await titleOf(graph, 'booking').dblclick();
  await editor.page.locator('.monaco-editor.focused').waitFor();
  await editor.press('ControlOrMeta+Z');
  await start.filter({ hasText: 'welcome' }).waitFor();

  await editor.reloadWindow();
  await titleOf(await editor.webview('.graph'), 'booking').waitFor();
});

test('markup in the file stays text', async ({ editor }) => {
  const name = '<img src=x>';
  const edge = { destination_state_name: name, description: '</svg><h1>Hi</h1>' };
  const graph = await showGraph(
    editor,
    'markup.agent.json',
    agentWith([state('a', edge), state(name)]),
  );
  await titleOf(graph, name).waitFor();
  await graph.locator('.line text').hover();
  await graph.locator('.details', { hasText: edge.description }).waitFor();
  expect(await graph.locator('img, h1').count()).toBe(0);
});

test('a single-prompt agent says why it has no graph', async ({ editor }) => {
  const page = await showGraph(editor, 'single.agent.json', { general_prompt: 'Help.' }, '.empty');
  await page.getByText('a single prompt and no states').waitFor();
});

test("the chat's route is drawn on the graph", async ({ editor }) => {
  await connectModel(editor, [{ calls: [{ name: 'transition_to_ordering' }] }, { text: 'What?' }]);
  const chat = await openChat(editor, 'route.agent.json');
  await chat.start();
  await chat.say('Bread, please.');
  await editor.runCommand('Agent JSON: Show Graph');
  const graph = await editor.webview('.graph');
  await graph.locator('.node.is-live', { hasText: 'ordering' }).waitFor();
  expect(await graph.locator('.is-taken').count()).toBe(3);
});

test('a large agent is drawn around the cursor', async ({ editor }) => {
  const states = Array.from({ length: 200 }, (_, at) => state(`s${at}`, `s${(at + 1) % 200}`));
  const graph = await showGraph(editor, 'large.agent.json', agentWith(states));
  await graph.getByText('Showing the 20 states nearest').waitFor();
  await editor.goToText('"name": "s100"');
  await graph.locator('.node[aria-current="true"]', { hasText: 's100' }).waitFor();
  expect(await graph.locator('.node').count()).toBe(20);
});

test("a prompt's tab marks its state, also under a new name", async ({ editor }) => {
  await showGraph(editor, 'tab.agent.json', AGENT);
  await editor.evaluate((vscode) => {
    const { uri } = vscode.window.activeTextEditor.document;
    return vscode.commands.executeCommand('agentJson.editPrompt', uri, 'booking');
  });
  await editor.executeCommand('workbench.action.moveEditorToFirstGroup');
  const graph = await editor.webview('.graph');
  await graph.locator('.node[aria-current="true"]', { hasText: 'booking' }).waitFor();

  await editor.replaceText('tab.agent.json', JSON.stringify(AGENT).replaceAll('booking', 'tables'));

  await graph.locator('.node[aria-current="true"]', { hasText: 'tables' }).waitFor();
});
