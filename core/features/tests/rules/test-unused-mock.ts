import { exampleWithMock } from './examples';
import type { TestRule } from './test-rule';

export const testUnusedMock: TestRule = {
  id: 'test-unused-mock',
  severity: 'warning',
  reason: 'A mock for a tool that the agent does not have is never used.',
  bad: exampleWithMock('get_slot', '{"time":"noon"}'),
  good: exampleWithMock('find_slot', '{"time":"noon"}'),
  check: ({ unknownNames }) =>
    unknownNames
      .filter(({ kind, place }) => kind === 'tool' && place === 'setup')
      .map(({ report }) => report),
};
