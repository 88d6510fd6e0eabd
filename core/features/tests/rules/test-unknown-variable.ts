import { exampleTest, VISITS_REPAIR } from './examples';
import type { TestRule } from './test-rule';

export const testUnknownVariable: TestRule = {
  id: 'test-unknown-variable',
  severity: 'warning',
  reason: 'A scenario passes or expects a variable that the agent neither sets nor uses.',
  bad: exampleTest({ dynamic_variables: { store: 'Spokes' }, ...VISITS_REPAIR }),
  good: exampleTest({ dynamic_variables: { shop: 'Spokes' }, ...VISITS_REPAIR }),
  check: ({ unknownNames }) =>
    unknownNames
      .filter(({ kind, isGuard }) => kind === 'variable' && !isGuard)
      .map(({ report }) => report),
};
