import { componentEnteredBy } from '../../model/components';
import { quote, quoteList } from '../../syntax/wording';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { flowOf, GOODBYE, promptEdge } from './example-parts';

const entering = (componentId: string) => ({
  ...flowOf(
    {
      id: 'verify',
      type: 'component',
      component_id: componentId,
      component_type: 'local',
      else_edge: promptEdge('edge-1', 'Else', 'goodbye'),
    },
    GOODBYE,
  ),
  components: [
    {
      conversation_flow_component_id: 'part-1',
      name: 'Verify',
      ...flowOf({ id: 'done', type: 'end' }),
    },
  ],
});

export const unknownComponent: StageRule = {
  id: 'unknown-component',
  only: 'flow',
  severity: 'warning',
  reason:
    'A `local` component node names a component of the same file. What it names it by is not ' +
    'documented. We take `conversation_flow_component_id`, or the name where that is missing, and ' +
    'give only an info if a component has no id.',
  bad: entering('part-2'),
  good: entering('part-1'),

  checkStage({ agent }, stage) {
    const reference = stage?.work.kind === 'enter' ? stage.work.component : undefined;
    if (!stage || !reference || reference.isExternal || componentEnteredBy(agent, stage)) {
      return [];
    }
    const span = nameSpan(reference.key);
    const name = quote(reference.key.value);
    if (agent.components.some(({ key }) => !key)) {
      const message = `The file does not show which component ${name} is, so variables are not followed through it.`;
      return [{ span, message, severity: 'info' }];
    }
    const ids = agent.components.map(({ id }) => id);
    const advice = ids.length > 0 ? `Add it, or use one of ${quoteList(ids)}.` : 'Add it.';
    return [{ span, message: `No component in this file has the id ${name}. ${advice}` }];
  },
};
