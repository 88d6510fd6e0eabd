import { expect } from 'vitest';
import { editPrompt, lens, promptTab, tabText } from '../support/prompt-tabs';
import { sampleAgent } from '../support/sample-agent';
import { test } from '../support/ui-test.mjs';

const agentDocument = (editor, name) =>
  editor.evaluate(async (vscode, path) => {
    const document = await vscode.workspace.openTextDocument(path);
    return { text: document.getText(), isDirty: document.isDirty };
  }, editor.path(name));

test('a prompt round-trips whatever the settings for saving are', async ({ editor }) => {
  await editor.setSettings({
    'editor.formatOnSave': true,
    'files.trimTrailingWhitespace': true,
    'files.insertFinalNewline': true,
    'files.eol': '\r\n',
  });
  const prompt = String.raw`\ufeffCaf\u00e9  \r\nA\/B\r\u2028\ud83d\u0000 \"end\"`;
  const text = `{  "general_prompt" : "Hi.",  \n"states": [\n{"name":"a","state_prompt":"${prompt}"}]}`;
  await editor.open('trip.agent.json', text);
  await lens(editor, 'Edit prompt').nth(1).click();
  await expect.poll(() => tabText(editor)).toBe('Café  \nA/B\n\u2028\uFFFD␀ "end"');
  await editor.statusBarItem(/tokens · about/).waitFor();

  await editor.save();
  await editor.type('1. ');
  await editor.press('ControlOrMeta+End');
  await editor.type(' "2" ');
  await editor.save();
  const edited = text.replace('Caf', '1. Caf').replace('end\\"', 'end\\" \\"2\\" ');
  expect(await editor.readFile('trip.agent.json')).toBe(edited);
  expect(await agentDocument(editor, 'trip.agent.json')).toEqual({ text: edited, isDirty: false });
});

test('changes reach the tab, and a conflict loses neither side', async ({ editor }) => {
  const agent = sampleAgent();
  await editor.open('conflict.agent.json', agent);
  const onDisk = await editor.readFile('conflict.agent.json');
  await editPrompt(editor, 'wrap_up');

  agent.states[2].state_prompt = 'See you Monday.';
  await editor.replaceText('conflict.agent.json', agent);
  await expect.poll(() => tabText(editor)).toBe('See you Monday.');

  await editor.goToText('Monday$0');
  await editor.type('s');
  // As long as before, which the editor by itself would take for no change.
  agent.states[2].state_prompt = 'See you Friday.';
  await editor.replaceText('conflict.agent.json', agent);
  await editor.press('ControlOrMeta+S');
  const conflict = editor.notification('The content of the file is newer');
  await conflict.waitFor();
  expect(await tabText(editor)).toBe('See you Mondays.');
  expect(JSON.parse((await agentDocument(editor, 'conflict.agent.json')).text)).toEqual(agent);

  await conflict.getByText('Overwrite', { exact: true }).click();
  await expect
    .poll(() => agentDocument(editor, 'conflict.agent.json'))
    .toEqual({ text: expect.stringContaining('See you Mondays.'), isDirty: true });
  expect(await editor.readFile('conflict.agent.json')).toBe(onDisk);
});

test('unsaved text survives a rename, a new order and a reload', async ({ editor }) => {
  const agent = sampleAgent();
  await editor.open('moves.agent.json', agent);
  await editPrompt(editor, 'wrap_up');
  await editor.type('Thank them. ');
  agent.states[2].name = 'farewell';
  agent.states.reverse();
  await editor.replaceText('moves.agent.json', agent);
  await lens(editor, 'farewell').waitFor();
  await editor.evaluate(
    async (vscode, path) => (await vscode.workspace.openTextDocument(path)).save(),
    editor.path('moves.agent.json'),
  );

  // In a browser, the editor backs up unsaved text only some time after it is typed.
  await expect.poll(() => editor.backups()).toContain('Thank them. Say goodbye.');
  await editor.reloadWindow();
  await lens(editor, 'farewell').waitFor();
  expect(await tabText(editor)).toBe('Thank them. Say goodbye.');
  await promptTab(editor, 'wrap_up').click();
  await editor.save();
  agent.states[0].state_prompt = 'Thank them. Say goodbye.';
  expect(JSON.parse(await editor.readFile('moves.agent.json'))).toEqual(agent);
  await promptTab(editor, 'farewell').waitFor();
});

test('says why it cannot save, and saves once it can', async ({ editor }) => {
  const agent = sampleAgent();
  await editor.open('gone.agent.json', agent);
  await editPrompt(editor, 'wrap_up');
  await editor.type('Thank them. ');

  await editor.replaceText('gone.agent.json', '{"states": [');
  await lens(editor, /syntax\serror/).waitFor();
  await editor.replaceText('gone.agent.json', { ...agent, states: agent.states.slice(0, 2) });
  await editor.notification('"wrap_up" has been deleted').waitFor();
  await editor.press('ControlOrMeta+S');
  expect(await editor.notification('Your text stays in this tab').innerText()).not.toContain(
    'agent-prompt:',
  );

  await editor.replaceText('gone.agent.json', agent);
  await editor.save();
  expect((await agentDocument(editor, 'gone.agent.json')).text).toContain('Thank them. Say');
});

test('saves into a closed file, and into an untitled one', async ({ editor }) => {
  await editor.open('closed.agent.json', { states: [{ name: 'a' }] });
  await editPrompt(editor, 'a');
  await editor.executeCommand('workbench.action.closeEditorsInOtherGroups');
  await editor.type('Hi.');
  await editor.save();
  expect(JSON.parse(await editor.readFile('closed.agent.json')).states[0].state_prompt).toBe('Hi.');

  await editor.evaluate(async (vscode) => {
    const content = '{"states": [{"name": "b"}]}';
    const document = await vscode.workspace.openTextDocument({ language: 'agent-json', content });
    await vscode.window.showTextDocument(document);
  });
  await editPrompt(editor, 'b');
  await editor.type('Yes.');
  await editor.save();
  expect(await tabText(editor, 'untitled')).toContain('"state_prompt": "Yes."');
});

test('Save All writes two prompts of one file', async ({ editor }) => {
  const agent = sampleAgent();
  await editor.open('both.agent.json', agent);
  for (const state of agent.states.slice(1)) {
    await editPrompt(editor, state.name);
    await editor.type('Smile. ');
    state.state_prompt = `Smile. ${state.state_prompt}`;
  }
  await editor.executeCommand('workbench.action.files.saveAll');
  expect(JSON.parse(await editor.readFile('both.agent.json'))).toEqual(agent);
});

test('findings and the model view follow unsaved text', async ({ editor }) => {
  await editor.open('live.agent.json', sampleAgent());
  await editPrompt(editor, 'renewal');
  await editor.runCommand('Agent JSON: Show What the Model Sees');
  const page = await editor.webview('.model-view');
  const view = () => page.locator('.model-view').innerText();
  await expect.poll(view).toContain('## Current State: renewal\n\nAsk for the title');

  await editor.goTo(1);
  await editor.type('Greet {name}}. ');
  await expect.poll(view).toContain('renewal\n\nGreet {name}}. Ask');
  await promptTab(editor, 'renewal').locator('.squiggly-warning').waitFor();

  await editor.replaceText('live.agent.json', { ...sampleAgent(), general_prompt: 'Whisper.' });
  await expect.poll(view).toContain('Whisper.\n\n## Current State');
  await editor.replaceText('live.agent.json', '{"states": [');
  await expect.poll(view).toMatch(/^Not up to date[^]*Whisper/);
});
