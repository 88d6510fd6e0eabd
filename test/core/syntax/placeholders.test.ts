import { expect, test } from 'vitest';
import { fillPlaceholders, scanPlaceholders, withNested } from '../../../core/syntax/placeholders';

const VALUES = new Map([
  ['name', 'Ada'],
  ['empty', ''],
  ['zone', 'UTC'],
  ['time_UTC', 'noon'],
  ['sly', '{{name}} $&'],
]);

test.each([
  ['Hi {{name}}, {{ name }}.', 'Hi Ada, Ada.'],
  ['[{{empty}}]', '[]'],
  ['{{ unset }}', '{{ unset }}'],
  ['{{time_{{zone}} }}', 'noon'],
  ['{{time_{{zone}}}}', 'noon'],
  ['{{day_{{zone}}}}', '{{day_UTC}}'],
  ['{{sly}}', '{{name}} $&'],
  ['{"who":{{name}}}', '{"who":Ada}'],
  ['{{{name}}}', '{Ada}'],
  ['{{open and {{name}}', '{{open and Ada'],
  ['{"a": {"b": 1}}', '{"a": {"b": 1}}'],
])('%s becomes %s', (text, filled) => {
  expect(fillPlaceholders(text, (name) => VALUES.get(name))).toBe(filled);
});

test('lists nested and unclosed placeholders', () => {
  const { placeholders, unclosed } = scanPlaceholders('{{a_{{ b }}}} {{c\nd}}');
  expect(withNested(placeholders).map(({ name }) => name)).toEqual(['a_{{ b }}', 'b']);
  expect(unclosed).toEqual([{ start: 14, end: 16 }]);
});

test('leaves a flood of braces as it is', () => {
  const text = '{{'.repeat(50_000) + '}}'.repeat(50_000);
  expect(fillPlaceholders(text, () => undefined)).toBe(text);
});
