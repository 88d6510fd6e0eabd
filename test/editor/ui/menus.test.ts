import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { editPrompt } from '../support/prompt-tabs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const PREFIX = 'Agent JSON: ';
const ALWAYS = ['New Agent File…', 'Pull Agent…', 'Select Model…', 'Set Platform Key…'];
const COMPARING = ['Compare with File…', 'Compare with HEAD', 'Compare with Platform'];
const TESTING = ['Cover the Rest', "Import Retell's Test Cases…", 'Suggest Guarantees'];
const BUTTONS = ['Open Test Chat', 'Show Graph'];
const OF_AGENTS = [
  ...ALWAYS,
  ...COMPARING,
  ...TESTING,
  ...BUTTONS,
  'Edit Prompt',
  'Fetch Calls…',
  'Open a Real Call…',
  'Read Calls…',
  'Restart Server',
  'Set Signing Key for Tool Calls…',
  'Show What the Model Sees',
];
const OF_SINGLE_PROMPTS = [...OF_AGENTS, 'Add State…', 'Convert to Conversation Flow…'];
const OF_STATES = [
  ...OF_SINGLE_PROMPTS,
  'Add State Tool…',
  'Add Transition…',
  'Add Value to Pass Along…',
  'Delete State…',
  'Delete Transition…',
  'Move Tool…',
  'Rename State…',
  'Set Starting State…',
];
const OF_FLOWS = [
  ...OF_AGENTS,
  'Add Edge…',
  'Add Node Tool…',
  'Add Node…',
  'Delete Edge…',
  'Delete Node…',
  'Rename Node…',
  'Set Start Node…',
];

const example = (name) => readFileSync(`examples/${name}`, 'utf8');

/** The list draws only the rows in sight, so this walks through it until it comes round. */
async function paletteEntries(editor) {
  await editor.executeCommand('workbench.action.quickOpen', `>${PREFIX}`);
  // A row that an earlier quick pick used keeps that one's detail, hidden, as a second label.
  const focused = editor.page
    .locator('.quick-input-list .monaco-list-row.focused .label-name')
    .first();
  await focused.filter({ hasText: PREFIX }).waitFor();
  const seen = new Set<string>();
  for (let title = await focused.textContent(); !seen.has(title);) {
    seen.add(title);
    await editor.press('ArrowDown');
    title = await focused.textContent();
  }
  await editor.press('Escape');
  const ours = [...seen].filter((title) => title.startsWith(PREFIX));
  return ours.map((title) => title.slice(PREFIX.length)).sort();
}

/** Our buttons above the active editor, and our entries in the menu beside them. */
async function titleEntries(editor) {
  const actions = editor.page.locator('.editor-group-container.active .editor-actions');
  const buttons = await actions
    .getByRole('button')
    .evaluateAll((all) => all.map((button) => button.ariaLabel));
  await actions.getByRole('button', { name: 'More Actions' }).click();
  const items = editor.page.getByRole('menuitem').locator('.action-label');
  await items.first().waitFor();
  const titles = [...buttons, ...(await items.allTextContents())];
  await editor.press('Escape');
  return titles.filter((title) => [...OF_STATES, ...OF_FLOWS].includes(title)).sort();
}

async function expectMenus(editor, palette, title) {
  await expect.poll(() => paletteEntries(editor)).toEqual(palette.toSorted());
  await expect.poll(() => titleEntries(editor)).toEqual(title.toSorted());
}

test.for([
  ['unrelated JSON', 'unrelated.json', { name: 'shop' }, ALWAYS],
  ['states', 'menus.agent.json', sampleAgent(), OF_STATES],
  ['a flow in plain JSON', 'menus.json', example('vet-line.agent.json'), OF_FLOWS],
])('the menus of %s hold what applies', async ([, name, content, palette], { editor }) => {
  await editor.open(name, content);

  const title = palette === ALWAYS ? [] : [...BUTTONS, ...COMPARING, ...TESTING];
  await expectMenus(editor, palette, title);
});

test('a single prompt offers no edit of states until it has one', async ({ editor }) => {
  await editor.open('single.agent.json', { general_prompt: 'Take a message.' });
  await expect.poll(() => paletteEntries(editor)).toEqual(OF_SINGLE_PROMPTS.toSorted());

  await editor.replaceText('single.agent.json', sampleAgent());
  await expect.poll(() => paletteEntries(editor)).toEqual(OF_STATES.toSorted());
});

test('a test file offers no edit of states for a flow that is closed', async ({ editor }) => {
  await editor.writeFile('closed.agent.json', example('vet-line.agent.json'));
  await editor.open('closed.agent.test.json', { agent: './closed.agent.json', scenarios: [] });

  await expectMenus(editor, OF_AGENTS, TESTING);
});

test('a prompt tab has the commands of its agent', async ({ editor }) => {
  await editor.open('prompted.agent.json', sampleAgent());
  await editPrompt(editor, 'greeting');

  await expectMenus(editor, OF_STATES, []);
});

test('the graph and loaded calls bring their own commands', async ({ editor }) => {
  await editor.writeFile('day.jsonl', example('calls/clinic.made-up.jsonl'));
  await editor.open('clinic.agent.json', example('clinic.agent.json'));
  onTestFinished(() => editor.executeCommand('agentJson.calls.close'));

  await editor.runCommand('Agent JSON: Read Calls…');
  await editor.pick('Files');
  await editor.pickFile('day.jsonl');
  await editor.page.getByText('12 calls from day.jsonl').waitFor();
  await editor.executeCommand('agentJson.calls.close');
  await editor.page.getByRole('button', { name: 'Read Calls from Files…' }).click();
  await editor.pickFile('day.jsonl');
  await editor.page.getByText('12 calls from day.jsonl').waitFor();
  await editor.executeCommand('agentJson.showGraph');
  await editor.page.getByRole('tab', { name: 'Graph: clinic.agent.json' }).waitFor();

  await expect
    .poll(() => paletteEntries(editor))
    .toEqual([...OF_STATES, 'Backtest Calls…', 'Export Graph…', 'Show Calls'].sort());
});
