import { expect } from 'vitest';
import { bakeryAgent, connectModel, findChat, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const MOVE = { calls: [{ name: 'transition_to_ordering', arguments: { item: 'rye' } }] };

test('chats through a transition, on the unsaved text', async ({ editor }) => {
  const server = await connectModel(editor, [MOVE, { text: 'How many?', model: 'test-model-2' }]);
  await editor.open('move.agent.json', bakeryAgent());
  await editor.goToText('$0Take an order');
  await editor.type('Smile. ');
  await editor.runCommand('Agent JSON: Open Test Chat');
  const chat = await findChat(editor);
  await chat.start();

  await chat.say('One loaf of rye, please');

  await chat.shows('How many?');
  await chat.shows('Moved to ordering');
  expect(await chat.currentState()).toBe('ordering');
  expect(server.requests[1].messages[0].content).toBe(
    'You answer for Crumbs.\n\n## Current State: ordering\n\nSmile. Take an order for rye.',
  );
  await chat.frame.getByText('last reply by test-model-2').waitFor();
  await chat.frame.getByRole('button', { name: /^Variables/ }).click();
  expect(await chat.field('item').inputValue()).toBe('rye');

  await chat.frame.getByTitle('Go to the edge').click();
  const selectedLine = () =>
    editor.evaluate(({ window: { activeTextEditor: shown } }) =>
      shown?.document.lineAt(shown.selection.start).text.trim(),
    );
  await expect.poll(selectedLine).toBe('"destination_state_name": "ordering",');
});

test('walks a call by keyboard, with no model', async ({ editor }) => {
  const chat = await openChat(editor, 'walk.json');
  await chat.button('Connect a Model…').waitFor();
  await chat.start();

  await editor.type('Rye, please');
  await editor.press('Enter');
  await chat.frame.getByText('Learn what the caller wants.').waitFor();
  await editor.press('Shift+Tab');
  await editor.press('ArrowDown');
  await chat.field('item').waitFor();
  await editor.press('Tab');
  await editor.type('rye');
  await editor.press('Enter');
  await chat.frame.getByText('Take an order for rye.').waitFor();
  await editor.type('How many?');
  await editor.press('Enter');

  await expect
    .poll(() => chat.lines())
    .toEqual(['Agent: Hello from Crumbs.', 'Caller: Rye, please', 'Agent: How many?']);
  expect(await chat.currentState()).toBe('ordering');
});

test('streams, stops, names a failure and retries', async ({ editor }) => {
  await connectModel(editor, [
    { text: 'Let me', breaks: 'hang' },
    { status: 401 },
    { text: 'We open at six.' },
  ]);
  const chat = await openChat(editor, 'failure.agent.json');
  await chat.start();

  await chat.say('When do you open?');
  await chat.frame.getByText('Let me').waitFor();
  await editor.press('Escape');
  await chat.shows('Stopped.');
  await chat.button('Retry').click();
  await chat.shows('401');
  await chat.button('Retry').click();

  await chat.shows('We open at six.');
  await chat.frame.locator('.composer textarea:focus').waitFor();
  expect(await chat.lines()).toContain('Caller: When do you open?');
});

test('rewinds to a line, edits it and goes on', async ({ editor }) => {
  const server = await connectModel(editor, [MOVE, { text: 'How many?' }, { text: 'At six.' }]);
  const chat = await openChat(editor, 'rewind.agent.json');
  await chat.start();
  await chat.say('Rye, please');
  await chat.shows('How many?');

  await chat.frame.getByText('Rye, please').hover();
  await chat.button('Rewind and Edit').click();
  await chat.field("The caller's line").fill('When do you open?');
  await editor.press('Enter');

  await expect
    .poll(() => chat.lines())
    .toEqual(['Agent: Hello from Crumbs.', 'Caller: When do you open?', 'Agent: At six.']);
  expect(await chat.currentState()).toBe('greeting');
  expect(JSON.stringify(server.requests[2].messages)).not.toMatch(/rye/i);
});

test('tallies a reply before and after an edit', async ({ editor }) => {
  await connectModel(editor, (body) =>
    JSON.stringify(body.tools).includes('Always.') ? MOVE : { text: 'Hm.' },
  );
  const chat = await openChat(editor, 'tally.agent.json');
  await chat.start();
  await chat.say('Rye, please');
  await chat.shows('Hm.');
  const moves = chat.frame.getByRole('row', { name: 'Moved to ordering' }).getByRole('cell');

  await chat.button('Ask Again').click();
  await chat.frame.getByLabel('times').fill('3');
  await chat.button('Ask').click();
  await expect.poll(() => moves.allTextContents()).toEqual(['0 of 3']);
  await editor.executeCommand('workbench.action.focusFirstEditorGroup');
  await editor.goToText('$0The caller wants to order');
  await editor.type('Always. ');
  await expect.poll(() => editor.text()).toContain('Always. ');
  await chat.button('Ask').click();

  await expect.poll(() => moves.allTextContents()).toEqual(['0 of 3', '3 of 3']);
  await chat.frame.getByRole('columnheader', { name: 'After edit' }).waitFor();
});

test('starts in the state that the command names, and remembers inputs', async ({ editor }) => {
  await (await openChat(editor, 'here.agent.json')).start();
  await editor.executeCommand('workbench.action.closeActiveEditor');

  await editor.evaluate(
    (vscode, path) =>
      vscode.commands.executeCommand('agentJson.openChat', vscode.Uri.file(path), 'ordering'),
    editor.path('here.agent.json'),
  );

  const chat = await findChat(editor);
  await chat.field('item').waitFor();
  expect(await chat.field('shop_name').inputValue()).toBe('Crumbs');
  await chat.button('Start Walk').click();
  expect(await chat.currentState()).toBe('ordering');
});

test('marks the route in the editor until the chat closes', async ({ editor }) => {
  await connectModel(editor, [MOVE, { text: 'How many?' }]);
  const chat = await openChat(editor, 'marks.agent.json');
  await chat.start();
  const marks = () =>
    editor
      .textEditor('marks.agent.json')
      .locator('.view-line span')
      .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, '::after').content))
      .then((contents) => contents.filter((content) => content.includes('chat')).sort());

  await chat.say('Rye, please');
  await expect.poll(marks).toEqual(['"chat step 1"', '"the chat is here · step 2"']);

  await editor.executeCommand('workbench.action.closeActiveEditor');
  await expect.poll(marks).toEqual([]);
});

test('goes on with an edited variable, after its file is renamed and closed', async ({
  editor,
}) => {
  const server = await connectModel(editor, [{ text: 'Yes?' }]);
  const chat = await openChat(editor, 'old.agent.json');
  await chat.start();
  await chat.frame.getByRole('button', { name: /^Variables/ }).click();
  await chat.field('shop_name').fill('Crusts');
  await editor.press('Enter');
  await chat.shows('You changed "shop_name".');

  await editor.evaluate(
    async (vscode, from, to) => {
      const edit = new vscode.WorkspaceEdit();
      edit.renameFile(vscode.Uri.file(from), vscode.Uri.file(to));
      await vscode.workspace.applyEdit(edit);
    },
    editor.path('old.agent.json'),
    editor.path('new.agent.json'),
  );
  await editor.page.getByRole('tab', { name: 'Chat: new.agent.json' }).waitFor();
  await editor.open('new.agent.json');
  await editor.evaluate(({ window: { tabGroups }, TabInputText }) => {
    const tabs = tabGroups.all.flatMap((group) => group.tabs);
    return tabGroups.close(tabs.filter(({ input }) => input instanceof TabInputText));
  });
  await chat.say('Hello?');

  await chat.shows('Yes?');
  expect(server.requests[0].messages[0].content).toContain('You answer for Crusts.');
});

test('keeps the conversation while hidden, and across a reload of the window', async ({
  editor,
}) => {
  const server = await connectModel(editor, [MOVE, { text: 'How many?' }, { text: 'Two it is.' }]);
  const before = await openChat(editor, 'reload.agent.json');
  await before.start();
  await before.say('Rye, please');
  await before.shows('How many?');

  await editor.open('cover.txt', 'Covers the chat.');
  await editor.reloadWindow();
  await editor.page.getByRole('tab', { name: 'Chat: reload.agent.json' }).click();

  const chat = await findChat(editor);
  await chat.shows('How many?');
  await chat.say('Two');
  await chat.shows('Two it is.');
  expect(JSON.stringify(server.requests[2].messages)).toContain('Rye, please');
});

test.for([
  { action: 'closed', shown: 'main.setup' },
  { action: 'left', shown: 'main.call' },
])(
  'a chat whose tab is $action unseen after a reload opens as $shown',
  async ({ action, shown }, { editor }) => {
    const name = `${action}.agent.json`;
    await (await openChat(editor, name)).start();
    await editor.open('cover.txt', 'Covers the chat.');
    await editor.reloadWindow();
    const tab = editor.page.getByRole('tab', { name: `Chat: ${name}` });
    await tab.waitFor();

    if (action === 'closed') {
      await editor.executeCommand('workbench.action.closeOtherEditors');
      await tab.waitFor({ state: 'detached' });
    }
    await editor.executeCommand('agentJson.openChat', `file://${editor.path(name)}`);

    const chat = await findChat(editor);
    expect(await chat.frame.locator(shown).count()).toBe(1);
  },
);

test('opens a real call, names where the file departs from it, and exports it', async ({
  editor,
}) => {
  await editor.writeFile('call.json', {
    transcript_with_tool_calls: [
      { role: 'user', content: 'I have a complaint' },
      { role: 'node_transition', former_node_name: 'greeting', new_node_name: 'complaints' },
      { role: 'agent', content: 'I am sorry to hear that.' },
    ],
  });
  const chat = await openChat(editor, 'import.agent.json');

  await chat.button('Open a real call…').click();
  await editor.pick('call.json');
  await chat.shows('In turn 1 the call moved to "complaints", but the file has no such state.');
  await chat.button('Export…').click();
  await editor.pick('Markdown');

  await expect
    .poll(() => editor.evaluate((vscode) => vscode.window.activeTextEditor?.document.getText()))
    .toContain('**Agent:** I am sorry to hear that.');
});

test('withdraws its question when its tab closes', async ({ editor }) => {
  const chat = await openChat(editor, 'withdrawn.agent.json');
  await chat.start();
  await chat.button('Export…').click();
  const choice = editor.quickPickItems().filter({ hasText: 'Markdown' });
  await choice.waitFor();

  await editor.executeCommand('workbench.action.closeAllEditors');

  await expect.poll(() => choice.count()).toBe(0);
});

test('goes back to a conversation that Restart replaced', async ({ editor }) => {
  await connectModel(editor, [MOVE, { text: 'How many?' }]);
  const chat = await openChat(editor, 'earlier.agent.json');
  await chat.start();
  await chat.say('Rye, please');
  await chat.shows('How many?');

  await chat.button('Restart').click();
  await chat.button('Earlier Conversations…').click();
  await editor.pick('Rye, please');

  await chat.shows('How many?');
  expect(await chat.currentState()).toBe('ordering');
});
