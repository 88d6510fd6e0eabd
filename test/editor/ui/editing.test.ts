import { expect } from 'vitest';
import { agentWithTypo, sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const hintIn = (editor, name) =>
  editor
    .textEditor(name)
    .locator('.view-line', { hasText: /state_prompt.*\d+\stokens.*about/ })
    .first();

/** Hints show that the language server is up. */
async function openAgent(editor, name, agent) {
  await editor.open(name, agent);
  await hintIn(editor, name).waitFor();
}

test('underlines a misspelt destination until it is put right', async ({ editor }) => {
  await editor.open('typo.agent.json', agentWithTypo());
  const squiggle = editor.textEditor('typo.agent.json').locator('.squiggly-error');
  await squiggle.waitFor();

  await editor.goToText('wrap_upp$0');
  await editor.runCommand('Show or Focus Hover');
  await editor.page.locator('.monaco-hover', { hasText: /wrap_upp.*wrap_up\b/ }).waitFor();

  await editor.press('Escape');
  await editor.press('Backspace');
  await squiggle.waitFor({ state: 'detached' });
});

test('jumps along an edge with F12', async ({ editor }) => {
  await openAgent(editor, 'jump.agent.json', sampleAgent());
  const lines = (await editor.text()).split('\n');

  await editor.goToText('"destination_state_name": "wr$0ap_up"');
  await editor.press('F12');

  await expect
    .poll(async () => lines[(await editor.cursor()).line - 1])
    .toContain('"name": "wrap_up"');
});

test('renames a state with F2', async ({ editor }) => {
  await openAgent(editor, 'rename.agent.json', sampleAgent());
  const expected = (await editor.text()).replaceAll('wrap_up', 'goodbye');

  await editor.goToText('"name": "wr$0ap_up"');
  await editor.rename('goodbye');
  await expect.poll(() => editor.text()).toBe(expected);
  await editor.save();

  await expect.poll(() => editor.readFile('rename.agent.json')).toBe(expected);
});

test('says why a rename is refused', async ({ editor }) => {
  await openAgent(editor, 'refused.agent.json', sampleAgent());
  const original = await editor.text();

  await editor.goToText('"name": "wr$0ap_up"');
  await editor.rename('renewal');

  await editor.notification(/already a state named/).waitFor();
  expect(await editor.text()).toBe(original);
});

test('shows the cost of a state before its prompt', async ({ editor }) => {
  await editor.open('hint.agent.json', sampleAgent());

  expect(await hintIn(editor, 'hint.agent.json').innerText()).toMatch(/6\stokens.*"Ask\show/);
});

test('shows the largest state in the status bar, and goes there on a click', async ({ editor }) => {
  const agent = sampleAgent();
  agent.states[1].state_prompt = 'Ask again. '.repeat(500);
  await editor.open('largest.agent.json', agent);
  const lines = (await editor.text()).split('\n');

  await editor.statusBarItem(/about 1,\d{3} \/ 32,768 tokens/).click();
  await expect
    .poll(async () => lines[(await editor.cursor()).line - 1])
    .toContain('"name": "renewal"');

  await editor.open('unrelated.json', { name: 'not an agent' });
  await editor.statusBarItem('tokens').waitFor({ state: 'hidden' });
});
