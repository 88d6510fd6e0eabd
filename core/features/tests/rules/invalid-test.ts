import { exampleTest, VISITS_REPAIR } from './examples';
import type { TestRule } from './test-rule';

export const invalidTest: TestRule = {
  id: 'invalid-test',
  severity: 'error',
  reason: 'A test file that is not JSON, or has an unknown key or a wrong value, does not run.',
  bad: exampleTest({ expect: { vists: ['repair'] } }),
  good: exampleTest(VISITS_REPAIR),
  check: ({ problems }) =>
    problems
      .filter(({ expectsNothing }) => !expectsNothing)
      .map(({ span, message }) => ({ span, message })),
};
