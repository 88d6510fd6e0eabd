import { replaceString } from '../../edits/change';
import { destinationTest, removeEdge } from '../../edits/edges';
import type { Exit, Stage } from '../../model/agent';
import { stageNamed } from '../../model/stages';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { createStateFixes, fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { adviceOnUnknownStage, hasNamelessStage, nearestStage } from '../unknown-stage';

export const unknownDestination: GraphRule = {
  id: 'unknown-destination',
  severity: 'error',
  reason: 'An edge must lead to a state of the same agent. Names are case-sensitive.',
  bad: retellAgent({ name: 'welcome', edges: [edgeTo('bookng')] }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkGraph(context) {
    const { agent } = context;
    if (hasNamelessStage(agent)) {
      return [];
    }
    return agent.stages.flatMap((stage) =>
      stage.exits.flatMap((exit) => {
        const name = exit.destination;
        if (!name || stageNamed(agent, name.value)) {
          return [];
        }
        return {
          span: nameSpan(name),
          message: `This edge leads to ${quote(name.value)}, which is not a state. ${adviceOnUnknownStage(agent, name.value)}`,
          fixes: () => fixesFor(context, stage, exit, name),
        };
      }),
    );
  },
};

function fixesFor(context: RuleContext, stage: Stage, exit: Exit, name: JsonString): Fix[] {
  const nearest = nearestStage(context.agent, name.value);
  const corrections =
    nearest !== undefined && destinationTest(context.agent, stage)(nearest)
      ? [fixBy(context, `Change to ${quote(nearest)}`, replaceString(name, nearest))]
      : [];
  return [
    ...corrections,
    ...createStateFixes(context, name.value),
    fixBy(context, 'Remove this edge', removeEdge(context.agent, stage, exit)),
  ];
}
