import { exampleTest, VISITS_REPAIR } from './examples';
import type { TestRule } from './test-rule';

export const testExpectsNothing: TestRule = {
  id: 'test-expects-nothing',
  severity: 'error',
  reason: 'A scenario without expectations or metrics would pass whatever the agent does.',
  bad: exampleTest({}),
  good: exampleTest(VISITS_REPAIR),
  check: ({ problems }) =>
    problems
      .filter(({ expectsNothing }) => expectsNothing)
      .map(({ span, message }) => ({ span, message })),
};
