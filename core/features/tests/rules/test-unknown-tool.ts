import { exampleTest } from './examples';
import type { TestRule } from './test-rule';

export const testUnknownTool: TestRule = {
  id: 'test-unknown-tool',
  severity: 'error',
  reason: 'A scenario expects a call of a tool that the agent does not have.',
  bad: exampleTest({ expect: { not_called: ['find_slots'] } }),
  good: exampleTest({ expect: { not_called: ['find_slot'] } }),
  check: ({ unknownNames }) =>
    unknownNames
      .filter(({ kind, place, isGuard }) => kind === 'tool' && place !== 'setup' && !isGuard)
      .map(({ report }) => report),
};
