import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { connectModel, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const VET_LINE = readFileSync(
  new URL('../../../examples/vet-line.agent.json', import.meta.url),
  'utf8',
);

const calls = (name, values = {}) => ({ calls: [{ name, arguments: values }] });

async function pick(chat, choice) {
  await chat.frame.getByRole('radio', { name: choice }).check();
  await chat.button(choice).click();
}

async function speak(chat, words) {
  await chat.field("The agent's words").fill(words);
  await chat.button('Say It').click();
}

test('walks the example flow, and says why it moves', async ({ editor }) => {
  const chat = await openChat(editor, 'walked.agent.json', VET_LINE);
  await chat.button('Start Walk').click();
  await chat.shows('Larkfield Vets, this is Robin.');

  await chat.say('My parrot Kiki needs a check-up');
  await pick(chat, 'Move to Ask about the pet');
  await speak(chat, 'Kiki, a parrot?');
  await chat.say('Yes');
  await pick(chat, 'Move to Note the details');
  await chat.frame.getByRole('textbox', { name: 'pet_name' }).fill('Kiki');
  await chat.frame.getByRole('combobox', { name: 'species' }).selectOption('other');
  expect(await chat.accessibilityFaults()).toEqual([]);
  await chat.button('Call extract_dynamic_variables').click();

  await chat.shows('"other" == "dog" or "other" == "cat"');
  await chat.shows('would be glad to see Kiki.');
  await speak(chat, 'Anything else?');
  expect(await chat.currentState()).toBe('Anything else');

  await chat.say('She has collapsed!');
  await pick(chat, 'Jump to Emergency');
  await chat.button('It Fails').click();
  await chat.shows('By the edge for failure.');
  expect(await chat.currentState()).toBe('Take a message');
  expect(await chat.accessibilityFaults()).toEqual([]);
});

test('chats through the example flow to its end', async ({ editor }) => {
  const server = await connectModel(editor, [
    calls('transition_to_Ask_about_the_pet'),
    { text: 'Who is it for?' },
    calls('transition_to_Note_the_details'),
    calls('extract_dynamic_variables', { pet_name: 'Otto', species: 'dog', reason: 'shots' }),
    calls('find_owner', { phone: '+12025550100' }),
    { text: 'Which day suits you?' },
    calls('transition_to_Book_the_visit'),
    calls('book_visit', { time: '2027-01-04 09:00', note: 'Otto (dog), shots.' }),
    { text: 'Otto is booked. Anything else?' },
    calls('transition_to_Goodbye'),
    { text: 'Goodbye!' },
  ]);
  const chat = await openChat(editor, 'chatted.agent.json', VET_LINE);
  const answer = async (tool, result) => {
    await chat.frame.getByText(`What does ${tool} return?`).waitFor();
    await chat.field('Result').fill(JSON.stringify(result));
    await chat.button('Use This Result').click();
  };
  await chat.button('Start Chat').click();
  await chat.shows('this is Robin.');

  await chat.say('I need a visit');
  await chat.shows('Who is it for?');
  await chat.say('My beagle Otto needs his shots');
  await answer('find_owner', { owner: { id: 'o_1' } });
  await chat.shows('Returned to Identify the owner');
  await chat.shows('Which day suits you?');
  await chat.say('Monday at nine');
  await answer('book_visit', { status: 'booked', time: 'Monday at nine' });
  await chat.button('It Goes Through').click();
  await chat.shows('Otto is booked.');
  await chat.say('No, thanks');

  await chat.shows('The agent ended the call.');
  await chat.shows('"booked" == "booked"');
  expect(await chat.currentState()).toBe('Goodbye');
  expect(server.requests).toHaveLength(11);

  await chat.frame.getByTitle('Go to the edge').last().click();
  const selectedLine = () =>
    editor.evaluate(({ window: { activeTextEditor: shown } }) =>
      shown?.document.lineAt(shown.selection.start).text.trim(),
    );
  await expect.poll(selectedLine).toContain('"destination_node_id"');
});
