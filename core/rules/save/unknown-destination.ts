import { destinationTest, redirectEdge, removeEdge } from '../../edits/edges';
import type { Exit, Stage } from '../../model/agent';
import { destinationOf } from '../../model/stages';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { createStateFixes, fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { adviceOnUnknownStage, hasNamelessStage, keyOf, stageMeantBy } from '../unknown-stage';

export const unknownDestination: GraphRule = {
  id: 'unknown-destination',
  severity: 'error',
  suggestsStages: true,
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
        if (!name || destinationOf(agent, exit)) {
          return [];
        }
        return {
          span: nameSpan(name),
          message: `This edge leads to ${quote(name.value)}, which is not a ${agent.dialect.stageNoun}${stage.component ? ' of this component' : ''}. ${adviceOnUnknownStage(agent, name.value, stage.component)}`,
          fixes: () => fixesFor(context, stage, exit, name),
        };
      }),
    );
  },
};

function fixesFor(context: RuleContext, stage: Stage, exit: Exit, name: JsonString): Fix[] {
  const nearest = stageMeantBy(context.agent, stage, exit);
  const corrections =
    nearest && destinationTest(context.agent, stage)(keyOf(nearest))
      ? [
          fixBy(
            context,
            `Change to ${quote(nearest.title)}`,
            redirectEdge(stage, exit, keyOf(nearest)),
          ),
        ]
      : [];
  return [
    ...corrections,
    ...createStateFixes(context, name.value, stage),
    fixBy(context, 'Remove this edge', removeEdge(context.agent, stage, exit)),
  ];
}
