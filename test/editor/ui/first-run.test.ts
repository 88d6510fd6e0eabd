import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { findChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const step = (editor, title) => editor.page.locator('.getting-started-step', { hasText: title });

async function openWalkthrough(editor) {
  // The editor learns of an extension's walkthroughs late, and until then shows its own page.
  await expect
    .poll(async () => {
      const walkthrough = 'agent-json.agent-json#agentJson.start';
      await editor.executeCommand('workbench.action.openWalkthrough', walkthrough);
      return step(editor, 'Open an agent').count();
    })
    .toBe(1);
}

async function takeStep(editor, title, button) {
  await step(editor, title).getByRole('heading').click();
  await step(editor, title).getByRole('button', { name: button }).click();
}

test('the walkthrough leads from a flow to its graph, chat, tests and calls', async ({
  editor,
}) => {
  await editor.writeFile('vet.agent.json', readFileSync('examples/vet-line.agent.json', 'utf8'));
  await openWalkthrough(editor);
  await editor.webview('h1:text("A call moves through a flow")');

  await takeStep(editor, 'Open an agent', 'Open File');
  await editor.pickFile('vet.agent.json');
  await editor.textEditor('vet.agent.json').waitFor();

  await takeStep(editor, 'See the graph', 'Show Graph');
  await editor.webview('.graph .node:has-text("Welcome")');

  await takeStep(editor, 'Talk to it', 'Open Test Chat');
  const chat = await findChat(editor);
  await chat.button('Start Walk').click();
  await chat.shows('this is Robin.');

  await takeStep(editor, 'Test it', 'Cover the Rest');
  await editor.notification('Drafted').waitFor();

  await takeStep(editor, 'Learn from real calls', 'Show Calls');
  await editor.page.getByRole('button', { name: 'Read Calls from Folder' }).waitFor();
  await editor.executeCommand('agentJson.calls.close');
});

test('the walkthrough leads from new states to their conversion', async ({ editor }) => {
  await openWalkthrough(editor);
  await takeStep(editor, 'Open an agent', 'New Agent File');
  await editor.pick('Retell multi-prompt');
  await editor.page.locator('.view-line', { hasText: /general_prompt.*\d+\stokens/ }).waitFor();

  await takeStep(editor, 'Convert states to a flow', 'Convert to Conversation Flow');
  await editor.quickPickItems().first().waitFor();
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();

  await editor.webview('.markdown-body:has-text("2 states became")');
});
