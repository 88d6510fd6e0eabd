import { expect } from 'vitest';
import { BIKE_HIRE, denseFlow } from '../../core/features/graph/flows';
import { test } from '../support/ui-test.mjs';

async function showGraph(editor, name, flow) {
  await editor.reset();
  await editor.open(name, flow);
  await editor.runCommand('Agent JSON: Show Graph');
  return editor.webview('.graph');
}

const titleOf = (graph, name) => graph.locator('.node').getByText(name, { exact: true });

test('search finds a node, and its neighbours lead on', async ({ editor }) => {
  const graph = await showGraph(editor, 'dense.agent.json', denseFlow(60));
  await titleOf(graph, 'Step 0').click();
  await editor.press('ControlOrMeta+F');
  await editor.type('step 41');
  await editor.press('Enter');
  await graph.locator('.node[aria-current="true"]', { hasText: 'Step 41' }).waitFor();

  await editor.press('n');
  await graph.getByText('Step 41 has 3 edges in and 4 out').waitFor();
  expect(await graph.locator('.node').count()).toBe(8);
  await titleOf(graph, 'Step 42').click();
  await graph.getByText('Step 42 has 3 edges in and 4 out').waitFor();
});

test('the menu works on the one of two namesakes that was clicked', async ({ editor }) => {
  const nodes = BIKE_HIRE.nodes.map((node) =>
    node.id === 'hours' ? { ...node, name: 'Welcome' } : node,
  );
  const graph = await showGraph(editor, 'menu-flow.agent.json', { ...BIKE_HIRE, nodes });
  const second = graph.locator(`[data-id='"hours"']`);
  await second.getByText('Welcome').click({ button: 'right' });
  await editor.pickInMenu('Set as Start Node');
  await second.getByText('start', { exact: true }).waitFor();

  await titleOf(graph, 'Reserve').click({ button: 'right' });
  await editor.pickInMenu('Show Neighbours');
  await graph.getByText('Reserve has 1 edge in and 1 out').waitFor();
});

test('the graph renames, adds and deletes a node', async ({ editor }) => {
  const graph = await showGraph(editor, 'edited-flow.agent.json', BIKE_HIRE);
  const choose = async (name, label) => {
    await titleOf(graph, name).click({ button: 'right' });
    await editor.pickInMenu(label);
  };
  const names = async () => JSON.parse(await editor.text()).nodes.map(({ name }) => name);
  const before = BIKE_HIRE.nodes.map(({ name }) => name);

  await choose('Reserve', 'Rename Node');
  await editor.enterNewName('Hold a bike');
  await titleOf(graph, 'Hold a bike').waitFor();

  await graph.getByRole('button', { name: 'Add Node' }).click();
  await editor.pick('Hands the call to a phone number');
  await editor.answer('Name of the new node', 'Workshop');
  await titleOf(graph, 'Workshop').waitFor();

  await choose('Hold a bike', 'Add Edge');
  await editor.page.getByText('Add Edge from "Hold a bike"').waitFor();
  await editor.press('Escape');

  await choose('Hold a bike', 'Delete Node');
  await titleOf(graph, 'Hold a bike').waitFor({ state: 'detached' });
  expect(await names()).toEqual([...before.filter((name) => name !== 'Reserve'), 'Workshop']);
});

test('the search box gives way to the counts in a narrow graph', async ({ editor }) => {
  await editor.resize(1080, 700);
  await editor.open('narrow.agent.json', denseFlow(20));
  await editor.runCommand('Agent JSON: Show Graph');
  const summary = (await editor.webview('.graph')).locator('.summary');

  expect(await summary.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
});
