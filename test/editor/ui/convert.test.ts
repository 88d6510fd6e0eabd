import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

const example = (name) =>
  readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8');

test('converts an export by its quick fix, and opens the flow, its graph and the report', async ({
  editor,
}) => {
  for (const name of ['clinic.agent.test.json', 'clinic.agent.recording.json']) {
    await editor.writeFile(name, example(name));
  }
  await editor.open('clinic.agent.json', {
    voice_id: 'ann',
    retellLlmData: JSON.parse(example('clinic.agent.json')),
  });
  await expect
    .poll(() => editor.problems('clinic.agent.json'))
    .toEqual([expect.stringContaining('retired-agent-type')]);
  await editor.goToText('"states"');
  await editor.outlastLightbulb();
  // The command ends only once its dialog is answered.
  await editor.evaluate((vscode) => {
    void vscode.commands.executeCommand('editor.action.codeAction', {
      kind: 'quickfix',
      apply: 'first',
    });
  });
  await editor.quickPickItems().filter({ hasText: 'clinic.agent.json' }).waitFor();
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();

  await editor.page.getByRole('tab', { name: 'Graph: clinic-flow.agent.json' }).waitFor();
  const report = await editor.webview('.markdown-body');
  await report.getByText('straight after "find_patient"').first().waitFor();
  expect(await editor.readFile('clinic-flow.agent.recording.json')).toContain('"converted": true');
});
