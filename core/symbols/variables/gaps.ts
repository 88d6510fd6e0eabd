import type { Agent, Stage } from '../../model/agent';
import { movesInto, reachableStages, shortestRoute, type Move } from '../../model/routes';
import { firstStage } from '../../model/stages';
import { brings, gapAmong } from './routes';

/** Each gap costs a search of the graph. Past this many, the last edges will do. */
const MAX_GAPS = 8;

/**
 * The edges that would have to pass a variable for every route to the state to set it. None for the
 * starting state, which a call is in before it takes any edge, nor in a flow, whose edges pass nothing.
 */
export function movesLacking(agent: Agent, name: string, stage: Stage): Move[] {
  if (stage === firstStage(agent) || agent.dialect.kind === 'flow') {
    return [];
  }
  const lacks = (move: Move) => !brings(agent, move, name);
  const gaps: Move[] = [];
  while (gaps.length <= MAX_GAPS) {
    const route = shortestRoute(agent, stage, (move) => lacks(move) && !gaps.includes(move));
    const gap = route && gapAmong(agent, route, name);
    if (!gap) {
      return gaps;
    }
    gaps.push(gap);
  }
  return movesInto(agent, stage).filter(
    (move) => reachableStages(agent).has(move.from) && lacks(move),
  );
}
