import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

const agentTo = (destination) => ({
  general_prompt: 'Be brief.',
  starting_state: 'welcome',
  states: [
    {
      name: 'welcome',
      state_prompt: 'Say hello.',
      edges: [{ destination_state_name: destination, description: 'They want a table.' }],
    },
    { name: 'booking', state_prompt: 'Ask for the day.' },
  ],
});

const agentIn = async (editor) => JSON.parse(await editor.text());

/** A refactor moves the cursor some time after its edit. */
function untilInDescription(editor) {
  const textBeforeCursor = async () => {
    const { line, column } = await editor.cursor();
    const lines = (await editor.text()).split('\n');
    return lines[line - 1].slice(0, column - 1).trim();
  };
  return expect.poll(textBeforeCursor).toBe('"description": "');
}

async function runOnState(editor, command, state) {
  await editor.evaluate(
    (vscode, [id, name]) =>
      void vscode.commands.executeCommand(id, vscode.window.activeTextEditor.document.uri, name),
    [command, state],
  );
}

test('a quick fix corrects a destination', async ({ editor }) => {
  await editor.open('quick-fix.agent.json', agentTo('bookng'));
  await editor.page.locator('.squiggly-error').waitFor();
  await editor.goToText('book$0ng');
  await editor.takeCodeAction('quickFix', 'Change to "booking"');

  await expect.poll(() => agentIn(editor)).toEqual(agentTo('booking'));
});

test('a refactor selects its stand-in name wherever it is written', async ({ editor }) => {
  await editor.open('first-state.agent.json', { general_prompt: 'Be brief.' });
  await editor.statusBarItem('tokens').waitFor();
  await editor.takeCodeAction('refactor', 'Add a state');
  await editor.statusBarItem('2 selections').waitFor();
  await editor.type('greet');

  await expect
    .poll(() => agentIn(editor))
    .toMatchObject({ starting_state: 'greet', states: [{ name: 'greet' }] });
});

test('Add Transition asks, leaves the cursor in the description and undoes in one step', async ({
  editor,
}) => {
  await editor.open('transition.agent.json', agentTo('booking'));
  await editor.goToText('Ask for$0');
  await editor.runCommand('Agent JSON: Add Transition');
  await editor.pick('New state');
  await editor.answer('Name of the new state', 'payment');

  await expect
    .poll(async () => (await agentIn(editor)).states.slice(1))
    .toMatchObject([{ edges: [{ destination_state_name: 'payment' }] }, { name: 'payment' }]);
  await untilInDescription(editor);
  await editor.executeCommand('undo');
  await expect.poll(() => agentIn(editor)).toEqual(agentTo('booking'));
});

test('commands take a file and a state, and say when there is no such state', async ({
  editor,
}) => {
  await editor.open('arguments.agent.json', agentTo('booking'));
  await runOnState(editor, 'agentJson.renameState', 'booking');
  await editor.enterNewName('tables');
  await expect.poll(() => editor.text()).toContain('"destination_state_name": "tables"');

  await runOnState(editor, 'agentJson.deleteState', 'welcome');
  await expect
    .poll(() => agentIn(editor))
    .toMatchObject({ starting_state: 'tables', states: [{ name: 'tables' }] });

  await runOnState(editor, 'agentJson.setStartingState', 'welcome');
  await editor.notification('There is no state named "welcome".').waitFor();
});

test('Add State refuses a name that is taken', async ({ editor }) => {
  await editor.open('add-state.agent.json', agentTo('booking'));
  await editor.runCommand('Agent JSON: Add State…');
  await editor.answer('Name of the new state', 'booking');
  await editor.page.locator('.quick-input-message', { hasText: '"booking"' }).waitFor();
  await editor.answer('"booking"', 'payment');

  await expect
    .poll(async () => (await agentIn(editor)).states.map(({ name }) => name))
    .toEqual(['welcome', 'booking', 'payment']);
});

test('Add Value asks for the state, and leaves the cursor in the description', async ({
  editor,
}) => {
  await editor.open('add-value.agent.json', agentTo('booking'));
  await editor.runCommand('Agent JSON: Add Value to Pass Along');
  await editor.pick('Say hello.');
  await editor.answer('Name of the new value', 'guests');
  await untilInDescription(editor);
  await editor.type('How many');

  await expect
    .poll(async () => (await agentIn(editor)).states[0].edges[0].parameters.properties)
    .toEqual({ guests: { type: 'string', description: 'How many' } });
});

test('a new tool moves to the general tools, and on to another state', async ({ editor }) => {
  const homes = async () => {
    const { general_tools, states } = await agentIn(editor);
    const lists = [general_tools, ...states.map(({ tools }) => tools)];
    return lists.map((tools = []) => tools.map(({ name }) => name));
  };
  await editor.open('tools.agent.json', agentTo('booking'));
  await editor.goToText('Say hello');
  await editor.runCommand('Agent JSON: Add State Tool');
  await editor.answer('Name of the new tool', 'find_table');
  await expect.poll(homes).toEqual([[], ['find_table'], []]);
  await untilInDescription(editor);

  await editor.goToText('find_table');
  await editor.runCommand('Agent JSON: Move Tool');
  await expect.poll(homes).toEqual([['find_table'], [], []]);

  await editor.goTo(1);
  await editor.runCommand('Agent JSON: Move Tool');
  await editor.pick('find_table');
  await editor.pick('Ask for the day.');
  await expect.poll(homes).toEqual([[], [], ['find_table']]);
});
