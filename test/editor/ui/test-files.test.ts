import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { garage } from '../../support/prose-agents';
import { test } from '../support/ui-test.mjs';

const example = (name) =>
  readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8');

test('F2 on a state updates the closed test file and recording', async ({ editor }) => {
  const [tests, recording] = ['clinic.agent.test.json', 'clinic.agent.recording.json'];
  await editor.writeFile(tests, `\uFEFF${example(tests).replaceAll('\n', '\r\n')}`);
  await editor.writeFile(recording, example(recording));
  const before = await editor.readFile(tests);
  await editor.open('clinic.agent.json', example('clinic.agent.json'));
  await editor.page.locator('.codelens-decoration').first().waitFor();

  await editor.goToText('"name": "book$0_visit"');
  await editor.rename('booking');

  await expect.poll(() => editor.readFile(tests)).toBe(before.replaceAll('book_visit', 'booking'));
  await expect.poll(() => editor.readFile(recording)).toContain('"move": "booking"');
  expect(await editor.readFile(recording)).not.toContain('book_visit');
});

test('a doubtful mention is renamed only if it is ticked', async ({ editor }) => {
  const prompt = 'Call `find_car`, then go to [booking]. If it is urgent, go to booking.';
  await editor.open('doubt.agent.json', garage(prompt));
  await editor.page.locator('.codelens-decoration').first().waitFor();
  await editor.goToText('"name": "book$0ing"');
  await editor.rename('slot');

  const preview = editor.page.locator('.bulk-edit-panel');
  await preview
    .locator('.monaco-list-row:has(input:not(:checked))', { hasText: 'If it is urgent' })
    .waitFor();
  await preview.getByRole('button', { name: 'Apply' }).click();

  await editor.open('doubt.agent.json');
  await expect.poll(() => editor.text()).toContain('[slot]. If it is urgent, go to booking.');
});
