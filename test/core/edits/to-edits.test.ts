import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  append,
  appendAt,
  removeMember,
  replacePart,
  setProperty,
  setWithin,
  Verbatim,
} from '../../../core/edits/change';
import { toEdits } from '../../../core/edits/to-edits';
import { valueAt } from '../../../core/syntax/json-node';
import { parseJson } from '../../../core/syntax/json-tree';
import { applyEdits } from '../../../core/syntax/text-edit';
import { REGULAR_LAYOUTS } from '../../support/agents';

function edited(text, changesOf) {
  const { root } = parseJson(text);
  return applyEdits(text, toEdits(text, root, changesOf(root)));
}

describe('adding', () => {
  test.each([
    [
      'a missing list',
      '{\n\t"a": 1\n}',
      '{\n\t"a": 1,\n\t"list": [\n\t\t{\n\t\t\t"b": 2\n\t\t}\n\t]\n}',
    ],
    ['null', '{"list":null}', '{"list":[{"b":2}]}'],
    ['an empty list with space in it', '{ "list": [ ] }', '{ "list": [{ "b": 2 }] }'],
    ['an empty file', '{}', '{\n  "list": [\n    {\n      "b": 2\n    }\n  ]\n}'],
    [
      'items that each keep to a line',
      '{\n  "list": [\n    {"a": 1}\n  ]\n}',
      '{\n  "list": [\n    {"a": 1},\n    {"b": 2}\n  ]\n}',
    ],
    [
      'braces that hug their list',
      '{\n  "list": [{\n    "a": 1\n  }]\n}',
      '{\n  "list": [{\n    "a": 1\n  }, {\n    "b": 2\n  }]\n}',
    ],
    [
      'items with blank lines between them',
      '{ "list": [\n  { "a": 0 },\n\n  { "a": 1 }\n] }',
      '{ "list": [\n  { "a": 0 },\n\n  { "a": 1 },\n\n  { "b": 2 }\n] }',
    ],
    ['a trailing comma', '{"list":[1,]}', '{"list":[1,{"b":2},]}'],
    ['a repeated key', '{"list":[],"list":[]}', '{"list":[],"list":[{"b":2}]}'],
  ])('an item to %s', (_name, before, after) => {
    expect(edited(before, (root) => appendAt(root, 'list', { b: 2 }))).toBe(after);
  });

  test('keeps a list of names on one line where the file does', () => {
    const text = '{\n  "a": ["x"]\n}';
    expect(edited(text, (root) => appendAt(root, 'b', 'y'))).toBe(
      '{\n  "a": ["x"],\n  "b": ["y"]\n}',
    );
  });

  test('puts a property before the keys that it is told to', () => {
    expect(edited('{"a": 1, "b": 2}', (root) => setProperty(root, 'c', 3, ['a']))).toBe(
      '{"c": 3, "a": 1, "b": 2}',
    );
  });

  test('takes __proto__ for an ordinary key', () => {
    const changes = (root) => setWithin(root, 'a', { key: '__proto__', value: 'x' });
    expect(edited('{"a":null}', changes)).toBe('{"a":{"__proto__":"x"}}');
  });

  test('does nothing at all if one change would overwrite a value of another type', () => {
    const changes = (root) => [...setProperty(root, 'b', 1), ...appendAt(root, 'a', 1)];
    expect(edited('{"a":"mine"}', changes)).toBe('{"a":"mine"}');
  });

  test('copies a value as it is written, at its new depth', () => {
    const text = '{\n  "a": {\n    "n": 1.50,  "s": "\\u00e9"\n  },\n  "b": []\n}';
    expect(edited(text, (root) => appendAt(root, 'b', new Verbatim(valueAt(root, 'a'))))).toContain(
      '"b": [\n    {\n      "n": 1.50,  "s": "\\u00e9"\n    }\n  ]',
    );
  });
});

test('replaces a part of a string that comes after escapes', () => {
  const changes = (root) => replacePart(root.items[0], { start: 2, end: 3 }, '"');
  expect(edited('["\\u00e9\\nx\\t"]', changes)).toBe('["\\u00e9\\n\\"\\t"]');
});

describe('removing', () => {
  test.each([
    ['[1, // one, two\n2]', 0, '[ // one, two\n2]'],
    ['[1, // one, two\n2]', 1, '[1 // one, two\n]'],
    ['[/* only */ 1,]', 0, '[/* only */ ]'],
  ])('keeps the comments of %j', (text, index, after) => {
    expect(edited(text, (root) => removeMember(root, root.items[index]))).toBe(after);
  });
});

test.each(Object.entries(REGULAR_LAYOUTS))(
  'any mix of changes to a list with %s',
  (_name, write) => {
    const step = fc.record({ isRemoved: fc.boolean(), addsBefore: fc.boolean() });
    fc.assert(
      fc.property(fc.array(step), fc.boolean(), (steps, addsLast) => {
        const wrap = (list) => write({ first: 0, list });
        const changesOf = (root) => {
          const list = valueAt(root, 'list');
          const changes = steps.flatMap(({ isRemoved, addsBefore }, index) => [
            ...(addsBefore
              ? [{ kind: 'insert', container: list, index, value: { added: index } }]
              : []),
            ...(isRemoved ? removeMember(list, list.items[index]) : []),
          ]);
          return [...changes, ...(addsLast ? append(list, { added: 'last' }) : [])];
        };
        const expected = steps.flatMap(({ isRemoved, addsBefore }, index) => [
          ...(addsBefore ? [{ added: index }] : []),
          ...(isRemoved ? [] : [{ index }]),
        ]);

        expect(edited(wrap(steps.map((_step, index) => ({ index }))), changesOf)).toBe(
          wrap([...expected, ...(addsLast ? [{ added: 'last' }] : [])]),
        );
      }),
    );
  },
);
