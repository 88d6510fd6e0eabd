import { checkShape } from '../../dialects/shape/check-shape';
import { lacksDestination } from '../../dialects/tool-faults';
import { ownTools } from '../../model/stages';
import { quote } from '../../syntax/wording';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { agentWith } from './example-parts';

const TRANSFER = { type: 'transfer_call', name: 'reach_host' };

export const transferWithoutDestination: StageRule = {
  id: 'transfer-without-destination',
  severity: ({ id }) => (id === 'retell' ? 'warning' : undefined),
  reason:
    'A transfer needs a `transfer_destination` or, in older files, a `number`. Without one, the ' +
    'caller is told of a transfer that cannot happen.',
  bad: agentWith(TRANSFER),
  good: agentWith({
    ...TRANSFER,
    transfer_destination: { type: 'predefined', number: '+14155550100' },
  }),

  checkStage({ agent }, stage) {
    const work = stage?.work;
    // That a transfer node has a destination at all is a matter of shape.
    const node =
      stage && work?.kind === 'run' && work.tool && checkShape(agent, stage).length === 0
        ? [work.tool]
        : [];
    return [...ownTools(agent, stage), ...node].filter(lacksDestination).flatMap((tool) => {
      const name = tool.name ?? (node.includes(tool) ? (stage?.label ?? stage?.key) : undefined);
      const message = `${quote(name?.value ?? '')} has no number to transfer to, so every transfer fails. Give it a "transfer_destination".`;
      return name ? { span: nameSpan(name), message } : [];
    });
  },
};
