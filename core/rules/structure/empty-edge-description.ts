import { KEYS } from '../../dialects/keys';
import type { Exit } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { destinationOf } from '../../model/stages';
import { isAbsentOrNull, valueAt } from '../../syntax/json-node';
import type { Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';

export const emptyEdgeDescription: StageRule = {
  id: 'empty-edge-description',
  severity: 'warning',
  reason: "An edge's description is what tells the model when to take it.",
  bad: retellAgent({ name: 'welcome', edges: [edgeTo('booking', '')] }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkStage: ({ agent }, stage) =>
    (stage?.exits ?? []).flatMap((exit) => {
      const span = placeOfEmptiness(exit, agent.dialect);
      if (!span || !exit.destination) {
        return [];
      }
      const target = destinationOf(agent, exit)?.title ?? exit.destination.value;
      const message = `The edge to ${quote(target)} has no description, so the model has to guess when to take it. Say what must be true first.`;
      return { span, message };
    }),
};

function placeOfEmptiness(
  { node, when, description, destination }: Exit,
  dialect: Dialect,
): Span | undefined {
  if (description) {
    const isStub = when.kind === 'model' && when.isStub;
    return isStub || description.value.trim() === '' ? description.span : undefined;
  }
  // Where the key is required, its absence is a fault of shape.
  const isLeftOut =
    !dialect.requiresEdgeDescription && isAbsentOrNull(valueAt(node, KEYS.description));
  return isLeftOut ? destination && nameSpan(destination) : undefined;
}
