import { readdirSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { retellAgent, retellCall, retellFlow } from '../../support/platform/accounts';
import { FAULTS, KEY, startPlatform } from '../../support/platform/server';
import { test } from '../support/ui-test.mjs';

const dialog = (editor, text) => editor.page.locator('.monaco-dialog-box', { hasText: text });
const press = (holder, name) => holder.getByRole('button', { name, exact: true }).click();
const editsIn = (review) => review.locator('.passage :is(del, ins)').allTextContents();

/** As if the editor had been started with these variables, until the window reloads. */
function setEnvironment(editor, { RETELL_BASE_URL, DIALGEM_BASE_URL, RETELL_API_KEY = '' }) {
  const variables = { RETELL_BASE_URL, DIALGEM_BASE_URL, RETELL_API_KEY };
  return editor.evaluate((_vscode, given) => void Object.assign(process.env, given), variables);
}

const exportOf = ({ agent, engines: [llm] }, rest = {}) => ({
  ...agent,
  retellLlmData: llm,
  ...rest,
});

test('pulls with a key that is stored for one endpoint alone, and forgets it', async ({
  editor,
}) => {
  const agents = [retellAgent('agent_1', 'Front desk'), retellFlow('agent_2', 'Orders $(zap)')];
  const [platform, other] = [
    await startPlatform('retell', { agents }),
    await startPlatform('retell', {}),
  ];
  const withoutKey = ({ env }) => setEnvironment(editor, { ...env, RETELL_API_KEY: '' });
  await withoutKey(platform);

  await editor.runCommand('Agent JSON: Pull Agent');
  await editor.pick('Retell');
  await editor.answer(platform.url, 'wrong-key');
  const refusal = dialog(editor, 'refused the API key');
  expect(await refusal.textContent()).not.toContain('wrong-key');
  await press(refusal, 'Enter Key…');
  await editor.answer(platform.url, KEY);
  await editor.quickPickItems().filter({ hasText: 'Orders $(zap)conversation flow' }).waitFor();
  await editor.pick('multi-prompt');
  await editor.page.getByRole('button', { name: 'OK', exact: true }).waitFor();
  await editor.makeRoomForToasts();
  await press(editor.page, 'OK');
  await editor.notification('version 3, a draft').waitFor();
  expect(JSON.parse(await editor.text()).retellLlmData.starting_state).toBe('greet');
  expect(readdirSync(editor.workspace)).toEqual(['front-desk.agent.json']);

  await withoutKey(other);
  await editor.runCommand('Agent JSON: Compare with Platform');
  await editor.page.getByText(`It is sent to ${other.url} alone`).waitFor();
  await editor.press('Escape');
  expect(other.requests).toEqual([]);

  await withoutKey(platform);
  await editor.runCommand('Agent JSON: Set Platform Key');
  await editor.pick('stored key');
  await editor.makeRoomForToasts();
  await editor.answer('forget the stored key', '');
  await editor.notification('is forgotten').waitFor();
  await editor.runCommand('Agent JSON: Set Platform Key');
  await editor.quickPickItems().filter({ hasText: 'Retellno key' }).waitFor();
});

test('pulls all agents, and asks before it replaces a file', async ({ editor }) => {
  const agents = [retellAgent('agent_1', 'Front desk'), retellFlow('agent_2', 'Orders')];
  await setEnvironment(editor, (await startPlatform('retell', { agents })).env);
  await editor.writeFile('orders--agent_2.agent.json', 'mine');

  await editor.runCommand('Agent JSON: Pull Agent');
  await editor.quickPickItems().filter({ hasText: 'conversation flow' }).waitFor();
  await editor.press('Enter');
  await press(editor.page, 'Pull');
  const question = dialog(editor, 'orders--agent_2.agent.json');
  await question.waitFor();
  expect(await editor.readFile('orders--agent_2.agent.json')).toBe('mine');
  await editor.makeRoomForToasts();
  await press(question, 'Replace');
  await editor.notification('2 agents: 2 written.').waitFor();
  expect(await editor.readFile('orders--agent_2.agent.json')).toContain('"conversationFlow"');
});

test('compares unsaved text with the platform, and asks it only when told to', async ({
  editor,
}) => {
  const stored = retellAgent('agent_1', 'Front desk');
  const platform = await startPlatform('retell', {
    agents: [retellAgent('agent_0', 'Bar'), stored],
  });
  await setEnvironment(editor, platform.env);
  await editor.open('desk.json', exportOf(stored, { agent_id: '' }));

  await editor.runCommand('Agent JSON: Compare with Platform');
  await expect.poll(() => editor.quickPickItems().first().textContent()).toContain('Front desk');
  await editor.press('Enter');
  const review = await editor.webview('.review');
  await review.getByText('No changes.').waitFor();

  const asked = platform.requests.length;
  await editor.replaceText('desk.json', JSON.stringify(exportOf(stored)).replace('six', 'ten'));
  await expect.poll(() => editsIn(review)).toEqual(['six', 'ten']);
  expect(platform.requests).toHaveLength(asked);
  stored.engines[0].states[1].state_prompt = 'Seat up to eight.';
  await press(review, "Read the Platform's Version Again");
  await expect.poll(() => editsIn(review)).toEqual(['eight', 'ten']);

  await editor.executeCommand('workbench.action.files.saveAll');
  await editor.reloadWindow();
  await setEnvironment(editor, platform.env);
  const revived = await editor.webview('.no-review');
  await press(revived, 'Compare with Platform');
  await expect.poll(() => editsIn(revived)).toEqual(['eight', 'ten']);
});

test('cancels a fetch that hangs, goes on from there, and shows the calls', async ({ editor }) => {
  const stored = retellAgent('agent_1', 'Front desk');
  const calls = [1, 2, 3].map((hours) => retellCall(`call_${hours}`, hours));
  const platform = await startPlatform('retell', { agents: [stored], calls });
  await setEnvironment(editor, platform.env);
  await editor.open('fetched.agent.json', exportOf(stored));
  onTestFinished(() => editor.executeCommand('agentJson.calls.close'));
  const fetch = async () => {
    await editor.runCommand('Agent JSON: Fetch Calls');
    await editor.makeRoomForToasts();
    await editor.answer('How far back?', '24h');
  };

  platform.fail(/call_3/, FAULTS.hang);
  await fetch();
  const progress = editor.notification(`Waiting for ${platform.url} to answer`);
  await press(progress, 'Cancel');
  await progress.waitFor({ state: 'hidden' });

  platform.heal();
  await fetch();
  await editor.notification('Fetched 1 call. 2 were there already.').waitFor();
  await editor.page.locator('.panel').getByText('3 calls').first().waitFor();
});
