import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

test('the walkthrough leads to a new agent with token hints', async ({ editor }) => {
  await editor.executeCommand(
    'workbench.action.openWalkthrough',
    'agent-json.agent-json#agentJson.start',
  );
  await editor.page.getByRole('button', { name: 'New Agent File' }).last().click();
  await editor.pick('Dialgem');
  await editor.page.locator('.view-line', { hasText: /system_prompt.*\d+\stokens/ }).waitFor();
  expect(JSON.parse(await editor.text()).agent_type).toBe('multi_prompt');
});
