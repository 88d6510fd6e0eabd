import type { Agent } from '../../model/agent';
import type { TitleOf } from '../../model/stages';
import { describeRoute, routeWithout } from '../../symbols/variables/routes';
import type { JsonRecord } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { GraphRule } from '../rule';
import { consequenceAt, whereSet } from './describe';
import { edgeWithGuests, USES_GUESTS } from './example-parts';
import { unsetUses, type UnsetUse } from './unset-uses';
import { reportUnset } from './report-unset';

const leavingMenuBy = (edge: JsonRecord) =>
  retellAgent(
    {
      name: 'welcome',
      edges: [edgeWithGuests('booking'), edgeTo('menu', 'The caller asks about a dish.')],
    },
    { name: 'menu', edges: [edge] },
    USES_GUESTS,
  );

export const maybeUnsetVariable: GraphRule = {
  id: 'maybe-unset-variable',
  severity: 'warning',
  reason:
    'Some routes to this state set the variable and at least one does not. The agent then works ' +
    'in most tests and fails for the callers who take that route, which the message names. The ' +
    'general prompt and the general tools apply in every state, so there it is only an info.',
  bad: leavingMenuBy(edgeTo('booking')),
  good: leavingMenuBy(edgeWithGuests('booking')),

  checkGraph(context) {
    return unsetUses(context, 'sometimes').map((fault) => reportUnset(context, fault, explain));
  },
};

function explain(agent: Agent, { name, place, use }: UnsetUse, titleOf: TitleOf): string {
  const consequence = consequenceAt(use);
  const { stageNoun, kind } = agent.dialect;
  if (typeof place === 'string') {
    return `This applies in every ${stageNoun}, but ${quote(name)} is set only by ${whereSet(agent, name, titleOf)}. Until then ${consequence}. Give it a default, or use it only in later ${stageNoun}s.`;
  }
  const route = routeWithout(agent, name, place);
  if (!route || route.moves.length === 0) {
    return `${quote(name)} is not set when a call starts in ${quote(titleOf(place))}, only when it comes back, so at first ${consequence}. Give it a default.`;
  }
  const wayOut =
    kind === 'flow' ? 'Set it on that route, test that it exists' : 'Pass it on that route';
  return `${quote(name)} is not set on the route ${describeRoute(route, titleOf)}, where ${consequence}. ${wayOut}, or give it a default.`;
}
