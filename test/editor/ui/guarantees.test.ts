import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { heating, SAFETY_FIRST, testsWith } from '../../core/guarantees/heating';
import { test } from '../support/ui-test.mjs';

const [AGENT, TESTS] = ['heating.agent.json', 'heating.agent.test.json'];

test('an edge that breaks a guarantee shows its route', async ({ editor }) => {
  await editor.writeFile(TESTS, testsWith(SAFETY_FIRST));
  await editor.open(AGENT, heating());
  await editor.runCommand('Agent JSON: Show Graph');
  const graph = await editor.webview('.graph');
  await graph.locator('.node').first().waitFor();
  expect(await graph.locator('.is-breach').count()).toBe(0);

  await editor.replaceText(AGENT, heating({ shortcut: true }));

  await graph.locator('.notice', { hasText: 'by the route welcome → booking' }).waitFor();
  const onRoute = graph.locator('.node.is-breach');
  await onRoute.first().waitFor();
  expect(await onRoute.evaluateAll((nodes) => nodes.map((node) => node.dataset.id))).toEqual([
    '"welcome"',
    '"booking"',
  ]);
  await editor.page.locator('.squiggly-error').first().waitFor();
});

test('a suggestion that is ticked goes into the test file', async ({ editor }) => {
  await editor.reset();
  await editor.open('boiler.agent.json', heating());

  await editor.runCommand('Agent JSON: Suggest Guarantees');
  const picker = editor.page.locator('.quick-input-widget');
  await picker.getByText('call book only after safety').click();
  await picker.getByRole('button', { name: 'OK' }).click();

  await editor.page.locator('.tab', { hasText: 'boiler.agent.test.json' }).waitFor();
  const written = JSON.parse(readFileSync(editor.path('boiler.agent.test.json'), 'utf8'));
  expect(written.guarantees).toEqual([{ call: 'book', only_after: { visit: 'safety' } }]);
});
