import { expect } from 'vitest';
import { bakeryAgent, connectModel, openChat } from '../support/chat.mjs';
import { test } from '../support/ui-test.mjs';

const MOVE = { calls: [{ name: 'transition_to_ordering', arguments: { item: 'rye' } }] };
const CHECK = { calls: [{ name: 'check_stock' }] };

test('shows HTML from the model, a tool and a prompt as text', async ({ editor }) => {
  const html = (origin) => `<mark>${origin}</mark><img src="x">`;
  await connectModel(editor, [CHECK, { text: html('model') }]);
  const agent = { ...bakeryAgent(), general_prompt: html('prompt') };
  const chat = await openChat(editor, 'html.agent.json', agent);
  await chat.start({ state: 'ordering' });

  await chat.say(html('caller'));
  await chat.field('Result').fill(html('tool'));
  await chat.button('Use This Result').click();
  await chat.shows(html('model'));
  await chat.button('Show Arguments and Result').click();
  await chat.button('Inspect').last().click();

  for (const origin of ['caller', 'tool', 'prompt']) {
    await chat.shows(html(origin));
  }
  expect(await chat.frame.locator('mark, img').count()).toBe(0);
  const policy = chat.frame.locator('meta[http-equiv="Content-Security-Policy"]');
  expect(await policy.getAttribute('content')).toMatch(/^default-src 'none';(?!.*unsafe)/);
});

for (const theme of ['dark', 'light', 'high-contrast']) {
  test(`passes an axe check in the ${theme} theme`, async ({ editor }) => {
    await editor.setTheme(theme);
    const chat = await openChat(editor, `axe-${theme}.agent.json`);
    const faults = await chat.accessibilityFaults();

    await chat.start();
    await chat.say('Rye, please');
    await chat.frame.getByRole('radio', { name: 'Move to ordering' }).check();
    faults.push(...(await chat.accessibilityFaults()));

    await connectModel(editor, ({ messages }) => (messages.at(-1).role === 'user' ? MOVE : CHECK));
    await chat.button('Continue').click();
    await chat.field('Result').waitFor();
    await chat.frame.getByRole('button', { name: /^Variables/ }).click();
    await chat.button('Inspect').click();
    await chat.button('Ask Again').click();
    await chat.button('Ask').click();
    await chat.frame.getByRole('cell', { name: '10 of 10' }).waitFor();
    faults.push(...(await chat.accessibilityFaults()));

    expect(faults).toEqual([]);
  });
}
