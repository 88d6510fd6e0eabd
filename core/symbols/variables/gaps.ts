import type { Agent, State } from '../../model/agent';
import { edgesInto, reachableStates, shortestRoute, type Move } from '../../model/routes';
import { firstState } from '../../model/stages';
import { brings, gapAmong } from './routes';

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
  const lacks = (move: Move) => !brings(agent, move, name);
  const gaps: Move[] = [];
  while (gaps.length <= MAX_GAPS) {
    const route = shortestRoute(agent, state, (move) => lacks(move) && !gaps.includes(move));
    const gap = route && gapAmong(agent, route, name);
    if (!gap) {
      return gaps;
    }
    gaps.push(gap);
  }
  return edgesInto(agent, state).filter(
    (move) => reachableStates(agent).has(move.from) && lacks(move),
  );
}
