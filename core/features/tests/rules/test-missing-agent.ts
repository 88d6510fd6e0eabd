import { quote } from '../../../syntax/wording';
import { exampleTest, VISITS_REPAIR } from './examples';
import type { TestRule } from './test-rule';

export const testMissingAgent: TestRule = {
  id: 'test-missing-agent',
  severity: 'error',
  reason: "A test file's `agent` must lead to an agent file, from the test file's folder.",
  bad: exampleTest(VISITS_REPAIR, './agents/shop.agent.json'),
  good: exampleTest(VISITS_REPAIR),
  check({ file, agent }) {
    if (!file.agent || !agent || !('reason' in agent)) {
      return [];
    }
    const message = `There is no agent to test at ${quote(file.agent.value)}. ${agent.reason}`;
    return [{ span: file.agent.span, message }];
  },
};
