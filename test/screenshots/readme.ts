import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { connectModel, findChat } from '../editor/support/chat.mjs';
import { test } from '../editor/support/ui-test.mjs';

const [FLOW, TESTS] = ['vet-line.agent.json', 'vet-line.agent.test.json'];

const example = (name) => readFileSync(`examples/${name}`, 'utf8');

async function save(editor, name) {
  // Wherever the pointer rests, it brings up buttons or a tooltip.
  await editor.page.mouse.move(0, 400, { steps: 20 });
  await editor.page.locator('.workbench-hover').waitFor({ state: 'hidden' });
  await editor.screenshot(resolve('docs/images', name));
}

async function openFlow(editor, height, text = example(FLOW)) {
  await editor.reset();
  await editor.resize(1400, height);
  await editor.setSettings({
    'breadcrumbs.enabled': false,
    'editor.minimap.enabled': false,
    'editor.stickyScroll.enabled': false,
  });
  await editor.writeFile(TESTS, example(TESTS));
  await editor.open(FLOW, text);
  await editor
    .textEditor(FLOW)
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

async function scrollTo(editor, text, linesAbove = 0) {
  await editor.goToText(text);
  const line = (await editor.text()).split('\n').findIndex((each) => each.includes(text));
  await editor.executeCommand('revealLine', { lineNumber: line - linesAbove, at: 'top' });
}

test('graph', async ({ editor }) => {
  await openFlow(editor, 860);
  await scrollTo(editor, '"name": "Do we treat it?"');
  await editor.runCommand('Agent JSON: Show Graph');
  const graph = await editor.webview('.graph');
  await graph.locator('.node[aria-current="true"]').waitFor();
  await referencesCounted(editor);
  await save(editor, 'graph.png');
});

test('findings', async ({ editor }) => {
  // The welcome now leads straight to the free times, past the questions about the pet.
  const shortcut = example(FLOW).replace(
    '"destination_node_id": "node-1765184477711"',
    '"destination_node_id": "node-1765185174134"',
  );
  await openFlow(editor, 720, shortcut);

  await editor.executeCommand('workbench.actions.view.problems');
  await editor.page.locator('.markers-panel').getByText('for a stranger').first().waitFor();
  await editor.open(FLOW);
  await scrollTo(editor, '"id": "node-1765185174134"');
  await editor.goToText('free times for {{pet$0_name}}');
  await referencesCounted(editor);
  await editor.executeCommand('editor.action.showHover');
  await editor.page.locator('.monaco-hover').getByText('is not set on the route').waitFor();
  await save(editor, 'findings.png');
});

// The model's lines are scripted, so that the picture is the same each time.
test('chat', async ({ editor }) => {
  await openFlow(editor, 860);
  const pet = { pet_name: 'Kiki', species: 'other', reason: 'a check-up' };
  await connectModel(editor, [
    { calls: [{ name: 'transition_to_Ask_about_the_pet', arguments: {} }] },
    { text: 'Of course. Who is the visit for?' },
    { calls: [{ name: 'transition_to_Note_the_details', arguments: {} }] },
    { calls: [{ name: 'extract_dynamic_variables', arguments: pet }] },
    { text: 'Is there anything else that I can do for you?' },
  ]);
  await scrollTo(editor, '"name": "Do we treat it?"');
  await referencesCounted(editor);
  await editor.runCommand('Agent JSON: Open Test Chat');
  const chat = await findChat(editor);
  await chat.button('Start Chat').click();
  await chat.say('I would like to book a check-up.');
  await chat.shows('Who is the visit for?');
  await chat.say('For Kiki, my parrot.');
  await chat.shows('anything else that I can do');
  await save(editor, 'chat.png');
});

test('calls', async ({ editor }) => {
  await openFlow(editor, 1000);
  await editor.writeFile('made-up-logs/day.json', example('calls/vet-line.made-up.json'));
  await editor.evaluate(
    (vscode, logs) =>
      vscode.commands.executeCommand('agentJson.calls.readFolder', vscode.Uri.file(logs)),
    editor.path('made-up-logs'),
  );
  await editor.runCommand('Agent JSON: Show Graph');
  const graph = await editor.webview('.graph');
  await editor.page.locator('.panel .monaco-list-row', { hasText: 'was stuck' }).click();
  await graph.locator('.node[aria-current="true"]').waitFor();
  await scrollTo(editor, '"id": "node-1765184477711"', 2);
  await editor.page.locator('.codelens-decoration:visible', { hasText: /5\scalls/ }).waitFor();
  await save(editor, 'calls.png');
});
