import { expect } from 'vitest';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const PROMPT = '# Rules\n```\n<b>Be</b> **brief**. ![logo](logo.png) [Help](help.md)\n```';

async function showView(editor, name, state) {
  const uri = await editor.evaluate(
    (vscode, path) => String(vscode.Uri.file(path)),
    editor.path(name),
  );
  await editor.executeCommand('agentJson.showModelView', uri, state);
  const page = await editor.webview('.model-view');
  await page.getByRole('heading', { name: `What the model sees in ${state}` }).waitFor();
  return page;
}

test('is rendered, with the prompt as exact text, in one tab for each file', async ({ editor }) => {
  await editor.open('view.agent.json', { ...sampleAgent(), general_prompt: PROMPT });
  await showView(editor, 'view.agent.json', 'wrap_up');
  const page = await showView(editor, 'view.agent.json', 'renewal');

  await page.getByRole('row', { name: /\d+ Total/ }).waitFor();
  expect(await page.locator('pre').first().textContent()).toContain(PROMPT);
  expect(await page.locator('main :is(img, a, b)').count()).toBe(0);
  expect(await editor.page.locator('.tab', { hasText: 'Model view' }).count()).toBe(1);
});

test('follows edits after a reload, and commands work on its state', async ({ editor }) => {
  await editor.open('kept.agent.json', sampleAgent());
  await showView(editor, 'kept.agent.json', 'renewal');

  await editor.reloadWindow();
  const page = await editor.webview('.model-view');
  await editor.replaceText('kept.agent.json', { ...sampleAgent(), general_prompt: 'Whisper.' });
  await page.getByText(/Whisper\.\s+## Current State: renewal/).waitFor();

  await editor.page.locator('.tab', { hasText: 'Model view' }).click();
  await editor.runCommand('Agent JSON: Edit Prompt');
  const prompt = /Ask\sfor\sthe\stitle/;
  await editor.page.locator('[data-uri^="agent-prompt:"]', { hasText: prompt }).waitFor();
});
