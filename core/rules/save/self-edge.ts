import { removeEdge } from '../../edits/edges';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';

export const selfEdge: StageRule = {
  id: 'self-edge',
  severity: ({ id, kind }) => (id === 'retell' && kind === 'flow' ? 'error' : 'warning'),
  reason:
    'The agent stays in a state until it takes an edge, so an edge back to the same state moves ' +
    'nothing, and the model can take it again and again instead of answering. Users report that ' +
    'Retell refuses it in a flow.',
  bad: retellAgent({ name: 'booking', edges: [edgeTo('booking')] }),
  good: retellAgent({ name: 'booking' }),

  checkStage: (context, stage) =>
    stage?.exits.flatMap((exit) => {
      const { destination } = exit;
      if (!destination?.value || exit.to !== stage.id) {
        return [];
      }
      return {
        span: nameSpan(destination),
        message: `This edge leads from ${quote(stage.title)} back to itself, so the model can loop on it. Point it at another ${context.agent.dialect.stageNoun}, or remove it.`,
        fixes: () => [fixBy(context, 'Remove this edge', removeEdge(context.agent, stage, exit))],
      };
    }) ?? [],
};
