import { exampleTest, VISITS_REPAIR } from './examples';
import type { TestRule } from './test-rule';

export const testUnknownState: TestRule = {
  id: 'test-unknown-state',
  severity: 'error',
  reason:
    'A scenario starts in, or expects, a state or node that the agent does not have. A node goes by its id, or by a name that no other node has.',
  bad: exampleTest({ expect: { visits: ['repairs'] } }),
  good: exampleTest(VISITS_REPAIR),
  check: ({ unknownNames }) =>
    unknownNames
      .filter(({ kind, isGuard }) => kind === 'state' && !isGuard)
      .map(({ report }) => report),
};
