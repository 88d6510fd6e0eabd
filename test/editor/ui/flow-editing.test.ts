import { expect } from 'vitest';
import { bakery } from '../../support/bakery-flow';
import { test } from '../support/ui-test.mjs';

test("shows a node's name beside its id, and completes the id from the name", async ({
  editor,
}) => {
  const line = (text) =>
    editor.textEditor('bakery.agent.json').locator('.view-line', { hasText: text });
  await editor.open('bakery.agent.json', bakery(undefined, { start_node_id: '' }));
  await editor.statusBarItem('tokens').waitFor();

  await editor.goToText('"start_node_id": "$0');
  await editor.press('Control+Space');
  await editor.page.locator('.suggest-widget.visible').waitFor();
  await editor.type('Take');
  await editor.page
    .locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: 'Take Order' })
    .waitFor();
  await editor.press('Enter');

  await expect.poll(async () => JSON.parse(await editor.text()).start_node_id).toBe('node-2');
  await line(/start_node_id.*node-2.*Take\sOrder/).waitFor();
});
