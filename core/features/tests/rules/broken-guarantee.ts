import { prove } from '../../../guarantees/prove';
import { BROKEN_GUARANTEE, breachMessage } from '../../guarantees/findings';
import { exampleGuarantee } from './examples';
import type { TestRule } from './test-rule';

export const brokenGuarantee: TestRule = {
  id: BROKEN_GUARANTEE,
  severity: 'error',
  reason:
    "The agent allows what a [guarantee](guarantees.md) rules out. The finding is on the agent's edge or tool that allows it, with the shortest route there. It is on the guarantee only where the agent's own file is not being checked.",
  bad: exampleGuarantee({ call: 'find_slot', never_in: ['repair'] }),
  good: exampleGuarantee({ call: 'find_slot', never_in: ['desk'] }),
  check({ file, agent, inputs, isAgentChecked }) {
    if (!agent || 'reason' in agent || isAgentChecked) {
      return [];
    }
    return file.guarantees.flatMap(({ guarantee, name, subject, node }) => {
      const verdict = guarantee && prove(agent, guarantee, inputs);
      const { span } = name ?? subject?.name ?? node;
      return guarantee && verdict?.status === 'broken'
        ? { span, message: breachMessage(agent, guarantee, verdict) }
        : [];
    });
  },
};
