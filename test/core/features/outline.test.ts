import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { outlineOf } from '../../../core/features/navigation/outline';
import { textOf } from '../../support/marked';

const lines = (items, indent = '') =>
  items.flatMap(({ name, detail, children }) => [
    `${indent}${name} (${detail})`,
    ...lines(children, `${indent}  `),
  ]);

test('lists states with their edges and tools, in the order of the file', () => {
  const { agent } = readAgentFile(
    textOf({
      starting_state: 'booking',
      states: [
        {
          name: '',
          edges: [{ destination_state_name: 'booking', description: 'Wants\na table.' }],
        },
        { name: 'booking', tools: [{ type: 'custom', name: 'book' }], edges: [{}] },
      ],
      general_tools: [{ type: 'end_call', name: 'hang_up' }],
    }),
  );
  expect(lines(outlineOf(agent))).toEqual([
    '(no name) ()',
    '  → booking (Wants a table.)',
    'booking (starting state)',
    '  book (custom)',
    '  → (no name) ()',
    'hang_up (end_call)',
  ]);
});
