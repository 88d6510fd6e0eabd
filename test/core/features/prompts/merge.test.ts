import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { mergePrompt, namesLost } from '../../../../core/features/prompts/merge';
import { textOf } from '../../../support/marked';
import { garage } from '../../../support/prose-agents';

test.each([
  ['See you Monday.', 'See you Friday.', 'Hi. See you Monday.', 'Hi. See you Friday.'],
  ['Ask.', 'Ask. Wait.', 'Ask. Smile.', 'Ask. Wait. Smile.'],
  ['Ask.', 'Ask. Wait.', 'So. Ask. Wait.', 'So. Ask. Wait.'],
  ['One.\nTwo.\nSix.', 'Two.\nSix.', 'One.\nTwo.\nTen.', 'Two.\nTen.'],
  ['Go to x', 'Go to y', 'Go to x now', 'Go to y now'],
  ['At noon.', 'At ten.', 'At ten. Bye.', 'At ten. Bye.'],
])('%j, %j in the file and %j in the tab give %j', (base, file, draft, merged) => {
  expect(mergePrompt({ base, file, draft })).toBe(merged);
});

test.each([
  ['See you Monday.', 'See you Friday.', 'See you Mondays.'],
  ['Größe', 'Grüße', 'Größer'],
  ['Ask. Wait a bit.', 'Ask. Wait a while.', 'Ask.'],
  ['', 'Yes', 'No'],
])('%j, %j in the file and %j in the tab conflict', (base, file, draft) => {
  expect(mergePrompt({ base, file, draft })).toBeUndefined();
});

test.each(['Ask.', 'Ask. Then go to main.', 'Ask. Then go to slow bye.'])(
  'a rename is no conflict with the rewording %j',
  (draft) => {
    const versions = { base: 'Ask. Then go to wrap_up.', file: 'Ask. Then go to bye.', draft };
    expect(mergePrompt(versions)).toBeUndefined();
    expect(mergePrompt(versions, ['wrap_up'])).toBe(draft);
  },
);

test('a change on one side alone is taken whole', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '.', '\n', '🙂') });
  fc.assert(
    fc.property(text, text, (base, changed) => {
      expect(mergePrompt({ base, file: changed, draft: base })).toBe(changed);
      expect(mergePrompt({ base, file: base, draft: changed })).toBe(changed);
    }),
  );
});

test('a rename loses the old name and no other', () => {
  const text = textOf(garage('Call find_car.'));
  const [before, after] = [text, text.replaceAll('find_car', 'x')].map(
    (each) => readAgentFile(each).agent,
  );
  expect(new Set(namesLost(before, after))).toEqual(new Set(['find_car']));
});
