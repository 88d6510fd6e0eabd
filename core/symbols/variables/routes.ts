import type { Agent, Stage } from '../../model/agent';
import { routeOrder } from '../../model/route-order';
import { movesInto, reachableStages, type Move } from '../../model/routes';
import { firstStage } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { shorten } from '../../syntax/wording';
import {
  directRoutes,
  parameterOn,
  passedOnTheWay,
  setForCertain,
  setOnEveryRoute,
} from './propagation';

// The routes and edges that explain a variable's standing. A file can have as many findings as
// states, so a search that is made for a message looks only so far back from its state.

/** A way from the start to a state. Of a very long one, only the last moves are known. */
export interface Route {
  readonly start: Stage;
  /** None for a call that has only just started. */
  readonly moves: readonly Move[];
  /** The move that tells it from the routes that set the variable. */
  readonly gap: Move | undefined;
}

/** How many moves a search looks at, once it has something to show. */
const SEARCH_LIMIT = 128;

/** A longer route is shown by its start, its gap and its end. */
const MAX_MOVES_SHOWN = 12;

/** A route that reaches the state without setting the variable, if there is one. */
export function routeWithout(agent: Agent, name: string, stage: Stage): Route | undefined {
  const start = firstStage(agent);
  if (!start || !reachableStages(agent).has(stage) || setOnEveryRoute(agent)(stage, name)) {
    return undefined;
  }
  const direct = directRoutes(agent);
  const lacks = (move: Move) => !brings(agent, move, name);

  // Go back along moves that lack it, to a state whose direct route lacks it too.
  const onward = new Map<Stage, Move>();
  let turn = stage;
  const search = movesBack(agent, stage, lacks, lacks, SEARCH_LIMIT);
  while (direct.isSetIn(turn, name)) {
    const move = search.next().value;
    if (!move) {
      break;
    }
    if (move.from !== stage && !onward.has(move.from)) {
      onward.set(move.from, move);
      turn = move.from;
    }
  }
  const arrival = direct.isSetIn(turn, name) ? [] : follow(direct.arrivals, turn, 'from');
  const moves = [...arrival.reverse(), ...follow(onward, turn, 'to')];
  return { start, moves, gap: gapAmong(agent, moves, name) };
}

/** Whether every call that makes the move has the variable after it. */
export function brings(agent: Agent, { from, exit }: Move, name: string): boolean {
  return parameterOn(exit, name) !== undefined || setOnEveryRoute(agent)(from, name);
}

/** The move at which a route that lacks the variable last meets one that has it. */
export function gapAmong(agent: Agent, moves: readonly Move[], name: string): Move | undefined {
  const meets = ({ to }: Move) =>
    movesInto(agent, to)
      .slice(0, SEARCH_LIMIT)
      .some((other) => brings(agent, other, name));
  return moves.findLast(meets) ?? moves.at(-1);
}

/** The nearest edges before the state that leave it to the model whether to set the variable. */
export function optionalSetters(
  agent: Agent,
  name: string,
  stage: Stage,
  limit = SEARCH_LIMIT,
): Move[] {
  const isCertain = setForCertain(agent);
  const isInDoubt = ({ from, exit }: Move) =>
    !parameterOn(exit, name)?.isRequired && !isCertain(from, name);
  const sets = ({ exit }: Move) => parameterOn(exit, name) !== undefined;
  return [...movesBack(agent, stage, isInDoubt, (move) => !sets(move), limit)].filter(sets);
}

/** An edge that has set the variable by the time a call is in the state, if one is near. */
export function earlierSetter(agent: Agent, name: string, stage: Stage): Move | undefined {
  const positions = positionsOf(agent);
  const wasPassed = passedOnTheWay(agent);
  const sets = ({ exit }: Move) => parameterOn(exit, name) !== undefined;
  const leadsToOne = (move: Move) =>
    (positions.get(move.from) ?? 0) < (positions.get(move.to) ?? 0) &&
    (sets(move) || wasPassed(move.from, name));
  for (const move of movesBack(agent, stage, leadsToOne, leadsToOne, SEARCH_LIMIT)) {
    if (sets(move)) {
      return move;
    }
  }
  return undefined;
}

/** `welcome → menu → booking`. */
export function describeRoute({ start, moves, gap }: Route): string {
  const isLong = moves.length > MAX_MOVES_SHOWN;
  const shown = isLong ? moves.filter((move) => move === gap || move === moves.at(-1)) : moves;
  const steps = shown.flatMap(({ from, to }, index) =>
    from === (shown[index - 1]?.to ?? start) ? [stepOf(to)] : ['…', stepOf(from), stepOf(to)],
  );
  return [stepOf(start), ...steps].join(' → ');
}

/** The wanted moves that lead to a state, nearest first, going on behind those that `passes`. */
function* movesBack(
  agent: Agent,
  target: Stage,
  isWanted: (move: Move) => boolean,
  passes: (move: Move) => boolean,
  limit: number,
): Generator<Move, undefined> {
  const reachable = reachableStages(agent);
  const stages = new Set([target]);
  let looked = 0;
  let hasFound = false;
  for (const stage of stages) {
    for (const move of movesInto(agent, stage)) {
      if (++looked > limit && hasFound) {
        return;
      }
      if (reachable.has(move.from) && isWanted(move)) {
        hasFound = true;
        yield move;
        if (passes(move)) {
          stages.add(move.from);
        }
      }
    }
  }
}

function follow(links: ReadonlyMap<Stage, Move>, first: Stage, end: 'from' | 'to'): Move[] {
  const moves: Move[] = [];
  for (
    let move = links.get(first);
    move && moves.length < SEARCH_LIMIT;
    move = links.get(move[end])
  ) {
    moves.push(move);
  }
  return moves;
}

const positionsOf = cachedPer(
  (agent: Agent) => new Map(routeOrder(agent).map((stage, position) => [stage, position])),
);

function stepOf({ label }: Stage): string {
  return shorten(label?.value.replace(/\p{Cc}/gu, ' ') ?? '(no name)', 64);
}
