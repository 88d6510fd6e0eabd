import { expect, test } from 'vitest';
import { addDrafts } from '../../../../core/scenarios/drafts/add-drafts';
import { importRetellCases } from '../../../../core/scenarios/drafts/retell-cases';
import { NEW_FILE } from '../../../support/drafts';

const MOCK = { tool_name: 'check_stock', input_match_rule: { type: 'any' }, output: '{}' };
const SIMULATION = {
  name: 'Orders rye',
  user_prompt: 'Order a rye loaf.',
  metrics: ['The agent repeats the order.'],
  dynamic_variables: { shop: 'Crumbs' },
  tool_mocks: [MOCK],
};
const UNIT = { name: 'Is polite', user_prompt: 'Grumble.', includes: ['sorry'], excludes: ['no'] };

const importFrom = (value) => importRetellCases(JSON.stringify(value));

test('imports both kinds as scenarios without problems', () => {
  const { drafts, notes } = importFrom([
    { ...SIMULATION, type: 'simulation', response_engine: { llm_id: 'x' }, llm_model: null },
    { ...UNIT, type: 'unit', patterns: [] },
  ]);
  const { text, added } = addDrafts(NEW_FILE, drafts);

  expect(JSON.parse(text).scenarios).toEqual([
    SIMULATION,
    { name: 'Is polite', user_prompt: 'Grumble.', expect: { says: ['sorry'], never_says: ['no'] } },
  ]);
  expect(added.flatMap(({ problems }) => problems)).toEqual([]);
  expect(notes).toEqual([]);
});

test('says what was left out', () => {
  const { drafts, notes } = importFrom([
    { ...UNIT, patterns: ['\\d+'], llm_model: 'big', constructor: 1 },
    { ...SIMULATION, metrics: ['Fine.', 3], tool_mocks: [{}, MOCK], dynamic_variables: 'x' },
    { name: 'Only patterns', user_prompt: 'Hi.', patterns: ['a'] },
    null,
  ]);

  expect(drafts.map(({ name }) => name)).toEqual(['Is polite', 'Orders rye']);
  expect(drafts[1].fields.tool_mocks).toEqual([MOCK]);
  expect(notes).toEqual([
    '"Is polite" lost "patterns": scenarios do not match regular expressions.',
    '"Is polite" lost "llm_model": the model that you select plays the caller.',
    '"Is polite" lost "constructor": scenarios have no such field.',
    '"Orders rye" lost the items of "metrics" that are blank or not text.',
    '"Orders rye" lost "dynamic_variables": it is not an object.',
    '"Orders rye" lost mock 1, which needs a "tool_name".',
    '"Only patterns" was left out: it has no "metrics", "includes" or "excludes" to check.',
    '"Test case 4" was left out: it has no "user_prompt".',
  ]);
});

test.each([
  ['one case', JSON.stringify(UNIT)],
  ['a wrapped list', JSON.stringify({ items: [UNIT] })],
  ['a byte order mark', `\uFEFF${JSON.stringify([UNIT])}`],
])('reads %s', (_, text) => {
  expect(importRetellCases(text)).toEqual(importFrom([UNIT]));
});

test.each([
  ['[]', 'holds no test cases'],
  ['{"general_prompt": "x"}', 'holds no test cases'],
  ['[{', 'is not JSON'],
])('refuses %s', (text, reason) => {
  expect(importRetellCases(text).reason).toContain(reason);
});

test('leaves out the cases that were imported before, and takes a namesake', () => {
  const namesake = { ...UNIT, user_prompt: 'Ask for something else.' };
  const text = JSON.stringify([UNIT, namesake]);
  const { added } = addDrafts(NEW_FILE, importRetellCases(text).drafts);

  expect(importRetellCases(text, added)).toEqual({
    drafts: [],
    notes: [expect.stringContaining('the tests have them already')],
  });
  expect(importRetellCases(text, added.slice(0, 1)).drafts).toEqual(importFrom([namesake]).drafts);
});
