import { stagesWithin } from '../../model/components';
import { reachableStages } from '../../model/routes';
import { quote } from '../../syntax/wording';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { isDeadEnd } from './endings';
import { flowOf, GOODBYE, promptEdge, speaking } from './example-parts';

const WELCOME = speaking('welcome', {
  edges: [promptEdge('edge-1', 'The caller wants a table.', 'booking')],
});

export const deadEnd: GraphRule = {
  id: 'dead-end',
  only: 'flow',
  severity: 'warning',
  reason:
    'The node has no way on or back, and nothing in it ends the call. The agent goes on talking, ' +
    'or in a silent node falls silent, until the caller hangs up. A global end node serves every ' +
    'speaking node. A flow of one node gets an info.',
  bad: flowOf(WELCOME, speaking('booking', {})),
  good: flowOf(
    WELCOME,
    speaking('booking', { edges: [promptEdge('edge-2', 'The table is booked.', 'goodbye')] }),
    GOODBYE,
  ),

  checkGraph: ({ agent }) =>
    [...reachableStages(agent)]
      .filter((stage) => isDeadEnd(agent, stage))
      .map((stage) => {
        const wayOut = stage.global
          ? 'Add a go-back condition or an edge'
          : 'Add an edge, for example to an end node';
        return {
          span: stageSpan(stage),
          severity:
            !stage.component && stagesWithin(agent, undefined).length === 1 ? 'info' : undefined,
          message: `A call that arrives in ${quote(stage.title)} can neither go on nor end. ${wayOut}.`,
        };
      }),
};
