import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { phoneMenu } from '../../core/scenarios/flows';
import { test } from '../support/ui-test.mjs';

const example = (name) =>
  JSON.parse(readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8'));

const passedMark = (editor) =>
  editor.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first();
const fullCoverage = (editor, name) =>
  editor.page
    .locator('.test-coverage-list-item', { hasText: name })
    .filter({ hasText: '100' })
    .first();

async function runWithCoverage(editor) {
  await editor.page.locator('.testing-run-glyph').first().waitFor();
  await editor.executeCommand('testing.coverageCurrentFile');
  await passedMark(editor).waitFor();
  await editor.executeCommand('workbench.view.testing.focus');
}

test('drafts tests for a flow that decides everything, and they cover it', async ({ editor }) => {
  await editor.open('menu.agent.json', phoneMenu());

  await editor.runCommand('Agent JSON: Cover the Rest');
  await editor.notification('Drafted 3 scenarios').waitFor();
  await runWithCoverage(editor);

  await fullCoverage(editor, 'menu.agent.json').waitFor();
  expect(existsSync(editor.path('menu.agent.recording.json'))).toBe(false);
});

test('replays the example flow with full coverage', async ({ editor }) => {
  for (const name of ['vet-line.agent.json', 'vet-line.agent.recording.json']) {
    await editor.writeFile(name, example(name));
  }
  await editor.open('vet-line.agent.test.json', example('vet-line.agent.test.json'));

  await runWithCoverage(editor);

  await fullCoverage(editor, 'vet-line.agent.json').waitFor();
});
