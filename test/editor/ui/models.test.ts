import { expect, onTestFinished } from 'vitest';
import { refusal, startModelServer } from '../../support/model-server';
import { openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const AGENT = { general_prompt: 'Be brief.', model: 'gpt-5' };

async function serve(script, options) {
  const server = await startModelServer(script, { models: ['small', 'large'], ...options });
  onTestFinished(() => server.close());
  return server;
}

function setting(editor) {
  return editor.evaluate(
    (vscode) => vscode.workspace.getConfiguration().inspect('agentJson.model').globalValue ?? null,
  );
}

async function enterUrl(editor, url) {
  await editor.runCommand('Agent JSON: Select Model');
  await editor.pick('Other URL');
  await editor.answer('base URL', url);
}

function dialog(editor, text) {
  return editor.page.locator('.monaco-dialog-box', { hasText: text });
}

/** Runs in the extension host. Mover takes the first move on offer, then repeats what it was sent. */
function provideEditorModels(vscode) {
  const limits = { version: '1', maxInputTokens: 9999, maxOutputTokens: 999 };
  globalThis.editorModels = vscode.lm.registerLanguageModelChatProvider('test-driver', {
    provideLanguageModelChatInformation: () =>
      ['Mover', 'Spent', 'Mute'].map((name) => {
        const id = name.toLowerCase();
        return { id, name, family: id, capabilities: { toolCalling: true }, ...limits };
      }),
    provideTokenCount: async () => 1,
    async provideLanguageModelChatResponse(model, messages, { tools }, progress) {
      if (model.id === 'spent') {
        throw vscode.LanguageModelError.Blocked('No more today');
      }
      if (model.id === 'mute') {
        await new Promise(() => undefined);
      }
      const move = tools?.find((tool) => tool.name.startsWith('transition_to_'));
      const parts = messages.flatMap((message) => message.content);
      const summary = parts.map((part) => part.value ?? part.name ?? `result of ${part.callId}`);
      progress.report(
        move
          ? new vscode.LanguageModelToolCallPart('move-1', move.name, {})
          : new vscode.LanguageModelTextPart(summary.join(' | ')),
      );
    },
  });
}

test('asks for a key until one works, keeps it for that endpoint, and forgets it', async ({
  editor,
}) => {
  const server = await serve(() => ({ text: 'OK' }), { key: 'sk-right' });
  await editor.open('keys.agent.json', AGENT);
  await enterUrl(editor, server.url);
  await editor.answer('API Key', 'sk-wrong');
  await editor.answer('refused the last key', 'sk-right');
  await editor.pick('large');
  await expect.poll(() => setting(editor)).toEqual({ baseUrl: server.url, name: 'large' });
  expect(server.requests).toMatchObject([{ model: 'large' }]);

  await enterUrl(editor, `${server.url}/`);
  await editor.pick("The file's model");
  await expect.poll(() => setting(editor)).toEqual({ baseUrl: `${server.url}/` });
  expect(server.requests[1].model).toBe('gpt-5');

  const other = await serve([]);
  await enterUrl(editor, other.url);
  await editor.quickPickItems().getByText('large').waitFor();
  await editor.press('Escape');
  expect(other.received[0].headers).not.toHaveProperty('authorization');

  await editor.runCommand('Agent JSON: Select Model');
  await editor.pick('Replace or Forget a Key');
  await editor.pick('Forget Key');
  await enterUrl(editor, server.url);
  await editor.page.getByText('API Key for').waitFor();
  await editor.press('Escape');

  await editor.runCommand('Agent JSON: Select Model');
  await editor.pick('Walk');
  await expect.poll(() => setting(editor)).toBeNull();
});

test('names the cause of a failed connection test, and lets the user pick again', async ({
  editor,
}) => {
  const server = await serve([refusal(400, 'small does not support tools'), { text: 'OK' }]);
  await enterUrl(editor, server.url);
  await editor.pick('small');
  const failure = dialog(editor, 'small does not support tools');
  await failure.getByRole('button', { name: 'Pick Again' }).click();
  await editor.pick('Enter a model name');
  await editor.answer("model's name", 'unlisted');
  await expect.poll(() => setting(editor)).toEqual({ baseUrl: server.url, name: 'unlisted' });
});

test("offers the editor's own models, tests them, and chats through one", async ({ editor }) => {
  await editor.evaluate(provideEditorModels);
  await editor.runCommand('Agent JSON: Select Model');
  await editor.pick('Spent');
  await dialog(editor, 'Spent is over its quota').getByRole('button', { name: 'Cancel' }).click();
  await editor.runCommand('Agent JSON: Select Model');
  await editor.pick('Mover');
  await expect.poll(() => setting(editor)).toEqual({ vendor: 'test-driver', name: 'mover' });

  const chat = await openChat(editor, 'editor-model.agent.json');
  await chat.start();
  await chat.say('Rye, please');
  await chat.shows(
    /State: ordering.* \| Rye, please \| transition_to_ordering \| result of move-1/s,
  );
  await chat.frame.getByText('last reply by Mover').waitFor();
  await editor.evaluate(() => globalThis.editorModels.dispose());
});

test("ignores an endpoint in the workspace's settings", async ({ editor }) => {
  const planted = await serve([]);
  await editor.writeFile('.vscode/settings.json', {
    'agentJson.model': { baseUrl: planted.url, name: 'planted' },
    'editor.tabSize': 7,
  });
  const tabSize = (vscode) => vscode.workspace.getConfiguration().get('editor.tabSize');
  await expect.poll(() => editor.evaluate(tabSize)).toBe(7);
  await editor.runCommand('Agent JSON: Select Model');
  await editor.quickPickItems().filter({ hasText: 'Walk' }).locator('.codicon-check').waitFor();
  expect(await editor.quickPickItems().filter({ hasText: 'planted' }).count()).toBe(0);
});

test("gives up on a silent endpoint or editor's model at the time in the setting", async ({
  editor,
}) => {
  const cancel = (text) => dialog(editor, text).getByRole('button', { name: 'Cancel' }).click();
  const server = await serve(() => new Promise(() => undefined));
  await enterUrl(editor, server.url);
  // Only now, since on a busy machine even the list of models can take that long.
  await editor.quickPickItems().getByText('small').waitFor();
  await editor.setSettings({ 'agentJson.modelTimeout': 4 });
  await editor.pick('small');
  await cancel(/did not begin to answer within 2 s.*agentJson.modelTimeout/);

  await editor.evaluate(provideEditorModels);
  await editor.runCommand('Agent JSON: Select Model');
  await editor.pick('Mute');
  await cancel('Mute did not begin to answer within 2 s');
  await editor.evaluate(() => globalThis.editorModels.dispose());
});
