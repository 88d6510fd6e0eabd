import { readFile, writeFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { startToolServer } from '../../support/tool-server';
import { bakeryAgent, connectModel, findChat, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const CHECK = { calls: [{ name: 'check_stock' }] };

async function callTheTool(editor, fileName, toolServer) {
  const model = await connectModel(editor, ({ messages }) =>
    messages.at(-1).role === 'user' ? CHECK : { text: `Stock: ${messages.at(-1).content}` },
  );
  const chat = await openChat(editor, fileName, bakeryAgent(`${toolServer.url}/stock`));
  await chat.start({ state: 'ordering' });
  await chat.say('Any rye left?');
  return { chat, model };
}

/** An allowed host outlives its test, and would show in the palette of the next. */
async function revoke(editor, host) {
  await editor.runCommand('Agent JSON: Revoke Allowed Hosts');
  await editor.pick(host);
  await editor.page.getByRole('button', { name: 'OK', exact: true }).click();
}

test('asks for a result, remembers it as a mock and calls no URL', async ({ editor }) => {
  const toolServer = await startToolServer();
  const { chat, model } = await callTheTool(editor, 'mock.agent.json', toolServer);

  await chat.field('Result').fill('{"count":4}');
  await chat.frame.getByLabel('Remember in mock.mocks.json').check();
  await chat.button('Use This Result').click();
  await chat.shows('Stock: {"count":4}');
  await chat.say('Are you sure?');

  await chat.frame.getByText('mock', { exact: true }).waitFor();
  await expect.poll(() => model.requests[3]?.messages.at(-1).content).toBe('{"count":4}');
  expect(JSON.parse(await editor.readFile('mock.mocks.json'))).toEqual({
    tool_mocks: [
      { tool_name: 'check_stock', input_match_rule: { type: 'any' }, output: '{"count":4}' },
    ],
  });
  expect(toolServer.requests).toEqual([]);
});

test('leaves a mock file that is not UTF-8 as it is', async ({ editor }) => {
  const mock = { tool_name: 'other', input_match_rule: { type: 'any' }, output: 'Café' };
  const bytes = Buffer.from(JSON.stringify([mock]), 'latin1');
  await writeFile(editor.path('latin.mocks.json'), bytes);
  const { chat } = await callTheTool(editor, 'latin.agent.json', await startToolServer());

  await chat.field('Result').fill('Four.');
  await chat.frame.getByLabel('Remember in latin.mocks.json').check();
  await chat.button('Use This Result').click();

  await editor.notification('latin.mocks.json is not UTF-8').waitFor();
  expect(await readFile(editor.path('latin.mocks.json'))).toEqual(bytes);
});

test('calls a host only with consent, signed, until that is revoked', async ({ editor }) => {
  const toolServer = await startToolServer({ body: 'first' }, { body: 'second' });
  const { chat } = await callTheTool(editor, 'live.agent.json', toolServer);
  await editor.runCommand('Agent JSON: Set Signing Key for Tool Calls');
  await editor.answer('Signing Key', 'test-signing-key');
  const callForReal = chat.button(`Call ${toolServer.url}…`);
  const dialog = editor.page.locator('.monaco-dialog-box', { hasText: toolServer.host });

  await callForReal.click();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await callForReal.click();
  await dialog.waitFor();
  expect(toolServer.requests).toEqual([]);

  await dialog.getByRole('button', { name: 'Allow in This Workspace' }).click();
  await chat.shows('Stock: first');
  await chat.say('And now?');
  await chat.shows('Stock: second');
  expect(toolServer.requests[0].headers['x-retell-signature']).toMatch(/^v=\d+,d=[0-9a-f]{64}$/);

  await revoke(editor, toolServer.host);
  await chat.say('And now?');
  await callForReal.waitFor();
  expect(toolServer.requests).toHaveLength(2);
});

test('says that a stopped or reloaded call was sent, and asks before repeating it', async ({
  editor,
}) => {
  const hang = () => {};
  const toolServer = await startToolServer(hang, hang);
  await connectModel(editor, () => CHECK);
  const before = await openChat(editor, 'sent.agent.json', bakeryAgent(toolServer.url));
  await before.start({ state: 'ordering' });
  await before.say('Any rye left?');
  await before.button(`Call ${toolServer.url}…`).click();
  await editor.page.getByRole('button', { name: 'Allow in This Workspace' }).click();
  await expect.poll(() => toolServer.requests).toHaveLength(1);

  await before.button('Stop').click();
  await before.shows('sent, result unknown');
  await before.button('Retry').click();
  await before.button(`Send Again to ${toolServer.url}`).click();
  await expect.poll(() => toolServer.requests).toHaveLength(2);

  await editor.reloadWindow();
  const chat = await findChat(editor);
  await chat.button('Retry').click();
  await chat.frame.getByText('may do the same thing twice').waitFor();
  expect(await chat.frame.getByText('sent, result unknown').count()).toBe(2);
  expect(toolServer.requests).toHaveLength(2);

  await revoke(editor, toolServer.host);
});

test('offers no real call in a workspace that is not trusted', async ({ restrictedEditor }) => {
  const toolServer = await startToolServer();
  const { chat } = await callTheTool(restrictedEditor, 'untrusted.agent.json', toolServer);

  await chat.frame.getByText('Real calls need a trusted workspace.').waitFor();
  expect(await chat.button(`Call ${toolServer.url}…`).count()).toBe(0);
  await chat.button('Skip').click();

  await chat.shows('Stock: The tool was not run.');
  expect(toolServer.requests).toEqual([]);
});
