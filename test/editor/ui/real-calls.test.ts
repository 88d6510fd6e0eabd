import { expect, onTestFinished } from 'vitest';
import { agent, tool, user } from '../../support/call-items.mjs';
import { CALL_TIME, logOf, movedTo, repairShop } from '../../support/logged-calls';
import { connectModel, findChat, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const THEN = 'Thursday, March 28, 2024 at 11:46 PM PDT';
const FLAT = logOf(
  'call_flat',
  [
    agent('Hello.'),
    user('A flat tyre. Ring me on 415-867-2671'),
    movedTo('repair'),
    tool('find_slot', { day: '2024-03-29', phone: '+14158672671' }, { email: 'ann@b.org' }),
    agent('Tomorrow it is.'),
  ],
  { disconnection_reason: 'user_hangup', retell_llm_dynamic_variables: { shop: 'Spokes' } },
);
const BILL = logOf('call_bill', [agent('Hello.'), user('About my bill'), agent('Yes?')], {
  start_timestamp: CALL_TIME + 86_400_000,
});

test('picks one of several calls, keeps its clock through a reload, and saves it', async ({
  editor,
}) => {
  const server = await connectModel(editor, () => ({ text: 'Any time.' }));
  await editor.writeFile('calls.jsonl', [FLAT, BILL].map((log) => JSON.stringify(log)).join('\n'));
  const opened = await openChat(editor, 'shop.agent.json', repairShop());

  await opened.button('Open a real call…').click();
  await editor.pick('calls.jsonl');
  await editor.page.getByText('About my bill').waitFor();
  await editor.pick('A flat tyre');
  await opened.frame.getByText(THEN).waitFor();
  await editor.reloadWindow();
  const chat = await findChat(editor);
  await chat.say('Which day is that?');
  await chat.shows('Any time.');

  expect(server.requests[0].messages[0].content).toContain(THEN);

  await chat.button('Save as Test').click();
  const dialog = editor.page.locator('.monaco-dialog-box', {
    hasText: '1 phone number and 1 e-mail address',
  });
  await dialog.waitFor();
  await dialog.getByRole('button', { name: 'Save as Test' }).click();
  await editor.answer('Save as Test', 'books a repair');
  await editor.page.locator('.testing-run-glyph.codicon-testing-passed-icon').first().waitFor();

  const tests = await editor.readFile('shop.agent.test.json');
  expect(JSON.parse(tests).scenarios[0].clock).toBe('2024-03-29T06:46:00.000Z');
  expect(tests + (await editor.readFile('shop.agent.recording.json'))).not.toMatch(/867|ann@/);
});

test('opens a long call at its problem', async ({ editor }) => {
  const talk = Array.from({ length: 8 }, (_, turn) => [user(`Line ${turn}`), agent('Go on.')]);
  const failure = [user('Flat'), movedTo('repair'), tool('find_slot', {}, 'Timed out', false)];
  await editor.writeFile('logs/a.json', logOf('call_long', [talk, failure, agent('Sorry.'), talk]));
  await editor.open('long.agent.json', repairShop());
  onTestFinished(() => editor.executeCommand('agentJson.calls.close'));
  await editor.executeCommand('workbench.view.explorer');
  await editor.page.getByRole('treeitem', { name: 'logs', exact: true }).click({ button: 'right' });
  await editor.pickInMenu('Read as Calls of the Open Agent');
  const row = (text) => editor.page.locator('.panel .monaco-list-row', { hasText: text }).first();

  await row('find_slot').locator('.monaco-tl-twistie').click();
  await row('call_long').click();

  const chat = await findChat(editor);
  const focused = chat.frame.locator('.focused', { hasText: 'find_slot' });
  const isInView = (block) => {
    const { top } = block.getBoundingClientRect();
    return top > 0 && top < block.closest('.scroller').getBoundingClientRect().bottom;
  };
  await expect.poll(() => focused.evaluate(isInView)).toBe(true);
  expect(await chat.accessibilityFaults()).toEqual([]);
});
