import { expect, onTestFinished } from 'vitest';
import { test } from '../support/ui-test.mjs';

const [CONFIG, BASELINE] = ['agent-json.config.json', 'agent-json.baseline.json'];
const AGENT = {
  general_prompt: 'Take bookings for {{shop}}. Greet {{guest}}.',
  general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up when done.' }],
};

const onDisk = (editor, name) =>
  editor.evaluate(async (vscode, file) => {
    const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, file);
    return vscode.workspace.fs.readFile(uri).then(String, () => '');
  }, name);

test('quick fixes make and save the baseline and the config', async ({ editor }) => {
  onTestFinished(() =>
    editor.evaluate(
      async (vscode, names) => {
        const { uri } = vscode.workspace.workspaceFolders[0];
        await Promise.allSettled(
          names.map((name) => vscode.workspace.fs.delete(vscode.Uri.joinPath(uri, name))),
        );
      },
      [CONFIG, BASELINE],
    ),
  );
  const squiggles = () => editor.page.locator('.squiggly-info').count();
  await editor.open('adopted.agent.json', AGENT);
  await expect.poll(squiggles).toBe(2);

  await editor.goToText('{{gu$0est');
  await editor.takeCodeAction('quickFix', 'Accept this finding', 2);
  await expect.poll(() => onDisk(editor, BASELINE)).toContain('"about": "guest"');
  await expect.poll(squiggles).toBe(1);
  await editor.page.getByText(/baseline\shides\s1\sfinding/).waitFor();

  await editor.goToText('{{sh$0op');
  await editor.takeCodeAction('quickFix', 'Declare all 2 inputs', 1);
  await expect.poll(() => onDisk(editor, CONFIG)).toContain('"inputs": ["shop", "guest"]');
  await expect.poll(squiggles).toBe(0);
});
