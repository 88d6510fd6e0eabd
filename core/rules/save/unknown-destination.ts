import { replaceString } from '../../edits/change';
import { destinationTest, removeEdge } from '../../edits/edges';
import type { Edge, State } from '../../model/agent';
import { stateNamed } from '../../model/stages';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { createStateFixes, fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';
import { adviceOnUnknownState, hasNamelessState, nearestState } from '../unknown-stage';

export const unknownDestination: GraphRule = {
  id: 'unknown-destination',
  severity: 'error',
  reason: 'An edge must lead to a state of the same agent. Names are case-sensitive.',
  bad: retellAgent({ name: 'welcome', edges: [edgeTo('bookng')] }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkGraph(context) {
    const { agent } = context;
    if (hasNamelessState(agent)) {
      return [];
    }
    return agent.states.flatMap((state) =>
      state.edges.flatMap((edge) => {
        const name = edge.destination;
        if (!name || stateNamed(agent, name.value)) {
          return [];
        }
        return {
          span: nameSpan(name),
          message: `This edge leads to ${quote(name.value)}, which is not a state. ${adviceOnUnknownState(agent, name.value)}`,
          fixes: () => fixesFor(context, state, edge, name),
        };
      }),
    );
  },
};

function fixesFor(context: RuleContext, state: State, edge: Edge, name: JsonString): Fix[] {
  const nearest = nearestState(context.agent, name.value);
  const corrections =
    nearest !== undefined && destinationTest(context.agent, state)(nearest)
      ? [fixBy(context, `Change to ${quote(nearest)}`, replaceString(name, nearest))]
      : [];
  return [
    ...corrections,
    ...createStateFixes(context, name.value),
    fixBy(context, 'Remove this edge', removeEdge(state, edge)),
  ];
}
