import { exampleTest, VISITS_REPAIR } from './examples';
import type { TestRule } from './test-rule';

export const testCannotFail: TestRule = {
  id: 'test-cannot-fail',
  severity: 'info',
  reason:
    'A scenario rules out a state, tool or variable that the agent does not have. That is of use only as a guard against its return.',
  bad: exampleTest({ expect: { visits: ['repair'], never_visits: ['upsell'] } }),
  good: exampleTest(VISITS_REPAIR),
  check: ({ unknownNames }) =>
    unknownNames.filter(({ isGuard }) => isGuard).map(({ report }) => report),
};
