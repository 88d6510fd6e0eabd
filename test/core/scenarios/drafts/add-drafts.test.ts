import { expect, test } from 'vitest';
import { addDrafts } from '../../../../core/scenarios/drafts/add-drafts';
import { REGULAR_LAYOUTS } from '../../../support/agents';
import { NEW_FILE } from '../../../support/drafts';

const fields = { turns: [{ user: 'Say "hi"\n' }], expect: { ended: false } };
const fileOf = (...names) => ({
  agent: './shop.agent.json',
  scenarios: names.map((name) => ({ name, ...fields })),
});
const add = (text, ...names) =>
  addDrafts(
    { ...NEW_FILE, text },
    names.map((name) => ({ name, fields })),
  );

test.each(['', ' \n'])('makes a file out of %j', (text) => {
  expect(add(text, 'a').text).toBe(REGULAR_LAYOUTS['two spaces'](fileOf('a')));
});

test.each(Object.entries(REGULAR_LAYOUTS))('appends to a file saved with %s', (_, write) => {
  const { text, edits } = add(write(fileOf('a')), 'b', 'c');

  expect(text).toBe(write(fileOf('a', 'b', 'c')));
  expect(edits.map(({ span }) => span.end - span.start)).toEqual([0]);
});

test('fills an empty list', () => {
  const write = REGULAR_LAYOUTS['four spaces'];
  expect(add(write(fileOf()), 'a').text).toBe(write(fileOf('a')));
});

test('gives each scenario a name of its own', () => {
  const { added, names } = add(JSON.stringify(fileOf('a', 'a (2)')), 'a', 'a', '__proto__');

  expect(added.map(({ name }) => name.value)).toEqual(['a (3)', 'a (4)', '__proto__']);
  expect(names).toEqual(['a', 'a (2)', 'a (3)', 'a (4)', '__proto__']);
});

test.each(['{\n"agent": "x" "scenarios": []}', '{"agent": "x",\n"scenarios": {}}'])(
  'leaves %j alone',
  (text) => {
    expect(add(text, 'a').reason).toMatch(/^Mend line 2 of the test file first\. \S/);
  },
);
