import type { Agent, State } from '../model/agent';
import { edgesInto, reachableStates, shortestRoute, type Move } from '../model/routes';
import { firstState } from '../model/states';
import { parameterOn, setOnEveryRoute } from './variable-flow';

/** Each gap costs a search of the graph. Past this many, the last edges will do. */
const MAX_GAPS = 8;

/**
 * The edges that would have to pass a variable for every route to the state to set it. None for the
 * starting state, which a call is in before it takes any edge.
 */
export function edgesLacking(agent: Agent, name: string, state: State): Move[] {
  if (state === firstState(agent)) {
    return [];
  }
  const isSet = setOnEveryRoute(agent);
  const brings = ({ from, edge }: Move) =>
    parameterOn(edge, name) !== undefined || isSet(from, name);
  const gaps: Move[] = [];
  while (gaps.length <= MAX_GAPS) {
    const route = shortestRoute(agent, state, (move) => !brings(move) && !gaps.includes(move));
    // The edge to blame is where the route last meets one that has the variable.
    const gap = route?.findLast(({ to }) => edgesInto(agent, to).some(brings)) ?? route?.at(-1);
    if (!gap) {
      return gaps;
    }
    gaps.push(gap);
  }
  return edgesInto(agent, state).filter(
    (move) => reachableStates(agent).has(move.from) && !brings(move),
  );
}
