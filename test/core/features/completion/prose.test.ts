import { expect, test } from 'vitest';
import { shortcutAgent } from '../../../support/shortcut-agent';
import { accept, labelsAt } from './completing';

test("lists this state's tools and destinations on request", async () => {
  expect(await labelsAt(shortcutAgent({ booking: 'Call $0' }))).toEqual(['book_slot', 'end_call']);
  expect(await labelsAt(shortcutAgent({ verify: 'Go to $0' }))).toEqual([
    'end_call',
    'booking',
    'transition_to_booking',
  ]);
  expect(await labelsAt({ ...shortcutAgent(), general_prompt: '$0' })).toEqual(['end_call']);
});

test.each([
  ['Call boo$0.', 'Call book_slot.'],
  ['Then:\nbook_$0spot now', 'Then:\nbook_slot now'],
])('completes %j', async (typed, expected) => {
  const result = await accept(shortcutAgent({ booking: typed }), 'book_slot');
  expect(JSON.parse(result).states[2].state_prompt).toBe(expected);
});

test('opens by itself at a backtick, and at the underscore of a name', async () => {
  const typing = (booking) => labelsAt(shortcutAgent({ booking }), { occasion: 'typing' });
  expect(await typing('Call `$0')).toEqual(['book_slot', 'end_call']);
  expect(await typing('Call book_$0')).toEqual(['book_slot']);
});

test.each([
  ['Be b$0', 'request'],
  ['Find a slot$0', 'request'],
  ['Book$0', 'request'],
  ['Call book_slot$0', 'narrowing'],
  ['Call book_ $0', 'narrowing'],
  ['Say "$0', 'typing'],
  ['Say {$0', 'typing'],
  ['Be _$0', 'typing'],
  ['Call `end_call`$0', 'typing'],
  ['```$0', 'typing'],
])('stays out of the way at %j (%s)', async (booking, occasion) => {
  expect(await labelsAt(shortcutAgent({ booking }), { occasion })).toEqual([]);
});

test('offers no tool in a line that is spoken', async () => {
  expect(await labelsAt({ ...shortcutAgent(), begin_message: 'Hi $0' })).toEqual([]);
});
