import { expect } from 'vitest';
import { test } from '../support/ui-test.mjs';

const AGENT = {
  general_prompt: 'You answer for {{shop_name}}.\nBe brief.\nNever guess.',
  starting_state: 'greeting',
  states: [{ name: 'greeting', state_prompt: 'Say hello.' }],
};

test('wraps a prompt at its line breaks', async ({ editor }) => {
  await editor.open('wrap.agent.json', AGENT);
  const rows = editor.textEditor('wrap.agent.json').locator('.view-line');

  await expect.poll(() => rows.filter({ hasText: /^\s*Be\sbrief\.\\n$/ }).count()).toBe(1);
});

for (const theme of ['dark', 'light', 'high-contrast']) {
  test(`colours variables, state names and escapes in the ${theme} theme`, async ({ editor }) => {
    await editor.setTheme(theme);
    await editor.open(`${theme}.agent.json`, AGENT);
    const tokens = editor.textEditor(`${theme}.agent.json`).locator('.view-line span span');
    // Both in one look, since a line is drawn anew when its colours arrive.
    const coloursOf = (marked) =>
      tokens
        .filter({ hasText: marked })
        .first()
        .or(tokens.filter({ hasText: 'guess' }))
        .evaluateAll((found) => [...new Set(found.map((token) => getComputedStyle(token).color))]);

    for (const marked of [/^shop_name$/, /^greeting$/, /^\\n$/]) {
      await expect.poll(() => coloursOf(marked)).toHaveLength(2);
    }
  });
}
