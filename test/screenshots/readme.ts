import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { connectModel, findChat } from '../editor/support/chat.mjs';
import { test } from '../editor/support/ui-test.mjs';

const example = (name) => readFileSync(`examples/${name}`, 'utf8');

async function save(editor, name) {
  // Wherever the pointer rests, it brings up buttons or a tooltip.
  await editor.page.mouse.move(0, 400, { steps: 20 });
  await editor.page.locator('.workbench-hover').waitFor({ state: 'hidden' });
  await editor.screenshot(resolve('docs/images', name));
}

async function openExample(editor, name, height) {
  await editor.reset();
  await editor.resize(1400, height);
  await editor.setSettings({
    'breadcrumbs.enabled': false,
    'editor.minimap.enabled': false,
    'editor.stickyScroll.enabled': false,
  });
  await editor.open(name, example(name));
  await editor
    .textEditor(name)
    .getByText(/\d\stokens/)
    .first()
    .waitFor();
}

async function referencesCounted(editor) {
  await editor.page
    .locator('.codelens-decoration:visible', { hasText: 'reference' })
    .first()
    .waitFor();
}

async function scrollTo(editor, text) {
  await editor.goToText(text);
  const { line } = await editor.cursor();
  await editor.executeCommand('revealLine', { lineNumber: line - 1, at: 'top' });
}

test('graph', async ({ editor }) => {
  await openExample(editor, 'vet-line.agent.json', 860);
  await scrollTo(editor, '"name": "Do we treat it?"');
  await editor.runCommand('Agent JSON: Show Graph');
  const graph = await editor.webview('.graph');
  await graph.locator('.node[aria-current="true"]').waitFor();
  await referencesCounted(editor);
  await save(editor, 'graph.png');
});

test('findings', async ({ editor }) => {
  await openExample(editor, 'mistakes.agent.json', 720);
  await editor.executeCommand('workbench.actions.view.problems');
  await editor.page.locator('.markers-panel').getByText('is not set on the route').waitFor();
  await editor.open('mistakes.agent.json');
  await scrollTo(editor, '"name": "menu_questions"');
  await editor.goToText('{{party$0_size}}');
  await referencesCounted(editor);
  await editor.executeCommand('editor.action.showHover');
  await editor.page.locator('.monaco-hover').getByText('is not set on the route').waitFor();
  await save(editor, 'findings.png');
});

// The model's lines are scripted, so that the picture is the same each time.
test('chat', async ({ editor }) => {
  await openExample(editor, 'clinic.agent.json', 860);
  const patient = { patient: { id: 'p_81', preferred_name: 'Jane' } };
  await editor.writeFile('clinic.mocks.json', [
    {
      tool_name: 'find_patient',
      input_match_rule: { type: 'any' },
      output: JSON.stringify(patient),
    },
  ]);
  const lookUp = {
    full_name: 'Jane Doe',
    date_of_birth: '1988-03-04',
    execution_message: 'One moment while I find your record.',
  };
  await connectModel(editor, [
    {
      calls: [
        { name: 'transition_to_identify_patient', arguments: { call_reason: 'a follow-up' } },
      ],
    },
    { text: 'Of course. May I have your full name and date of birth?' },
    { calls: [{ name: 'find_patient', arguments: lookUp }] },
    { calls: [{ name: 'transition_to_book_visit', arguments: { visit_type: 'follow-up' } }] },
    { text: 'Thank you, Jane. Which day suits you?' },
  ]);
  await editor.runCommand('Agent JSON: Open Test Chat');
  const chat = await findChat(editor);
  await chat.frame.getByRole('button', { name: /^Start/ }).click();
  await chat.say('I would like to book a follow-up.');
  await chat.shows('date of birth?');
  await chat.say('Jane Doe, 4 March 1988.');
  await chat.shows('Which day suits you?');
  await chat.frame.getByTitle('Go to the edge').last().click();
  await editor.textEditor('clinic.agent.json').getByText('book_visit').first().waitFor();
  await save(editor, 'chat.png');
});
