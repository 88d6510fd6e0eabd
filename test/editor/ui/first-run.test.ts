import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

test('the walkthrough leads to a new agent with token hints', async ({ editor }) => {
  // The editor learns of an extension's walkthroughs late, and until then shows its own page.
  await expect
    .poll(async () => {
      const walkthrough = 'agent-json.agent-json#agentJson.start';
      await editor.executeCommand('workbench.action.openWalkthrough', walkthrough);
      return editor.page.locator('.getting-started-step', { hasText: 'Create an agent' }).count();
    })
    .toBe(1);
  await editor.webview('h1:text("An agent is a state machine")');

  await editor.page.getByRole('button', { name: 'New Agent File' }).last().click();
  await editor.pick('Dialgem multi-prompt');

  await editor.page.locator('.view-line', { hasText: /system_prompt.*\d+\stokens/ }).waitFor();
  expect(JSON.parse(await editor.text()).agent_type).toBe('multi_prompt');
});
