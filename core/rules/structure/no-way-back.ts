import { addEdge } from '../../edits/edges';
import type { Agent, State } from '../../model/agent';
import { edgesInto, edgesOutOf } from '../../model/routes';
import { firstState } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { quote } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { GraphRule } from '../rule';
import { stateSpan } from '../spans';
import { hasUnclearEdge } from './unclear-exits';

const CHANGE_OF_MIND = 'The caller wants something else.';
const WELCOME = { name: 'welcome', edges: [edgeTo('booking')] };
const FAREWELL_NAME =
  /(^|[\W_])(clos(e|ing|ure)|end|(good)?bye|farewell|wrap[\W_]?up|hang[\W_]?up|voicemail)($|[\W_])/i;

export const noWayBack: GraphRule = {
  id: 'no-way-back',
  severity: 'hint',
  reason:
    'Callers change their minds. If a branch only ever leads forward, they have to call again. ' +
    'The hint is on the first state of such a branch, unless that state is there to end the call.',
  bad: retellAgent(WELCOME, { name: 'booking' }),
  good: retellAgent(WELCOME, { name: 'booking', edges: [edgeTo('welcome', CHANGE_OF_MIND)] }),

  checkGraph(context) {
    const { agent } = context;
    const start = firstState(agent);
    if (!start?.name) {
      return [];
    }
    const startName = start.name.value;
    const forwardOnly = forwardOnlyStates(agent);
    const branches = new Set(edgesOutOf(agent, start).map((move) => move.to));
    return [...branches]
      .filter((state) => forwardOnly.has(state) && !isFarewell(state))
      .map((state) => ({
        span: stateSpan(state),
        message: `From ${quote(state.name?.value ?? '')} on, no edge leads back, so a caller who changes their mind is stuck. Add an edge to ${quote(startName)}.`,
        fixes: () => [
          fixBy(
            context,
            `Add an edge to ${quote(startName)}`,
            addEdge(state, startName, CHANGE_OF_MIND),
          ),
        ],
      }));
  },
};

/** The states from which no cycle can be reached, found by peeling dead ends off the graph. */
function forwardOnlyStates(agent: Agent): Set<State> {
  const exitsLeft = new Map(
    agent.states.map((state) => [
      state,
      hasUnclearEdge(agent, state) ? Infinity : state.edges.length,
    ]),
  );
  const peeled = new Set(agent.states.filter((state) => exitsLeft.get(state) === 0));
  for (const state of peeled) {
    for (const { from } of edgesInto(agent, state)) {
      const left = (exitsLeft.get(from) ?? 0) - 1;
      exitsLeft.set(from, left);
      if (left === 0) {
        peeled.add(from);
      }
    }
  }
  return peeled;
}

function isFarewell({ name, edges, tools }: State): boolean {
  return edges.length === 0 && (tools.some(endsCall) || FAREWELL_NAME.test(name?.value ?? ''));
}
