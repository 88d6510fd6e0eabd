import type { Agent, Stage } from '../../model/agent';
import { routeOrder } from '../../model/route-order';
import { isMove, linksInto, type Link, type Move } from '../../model/routes';
import { firstStage, ownTitle, type TitleOf } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { shorten } from '../../syntax/wording';
import { parameterOn } from './effects';
import {
  directRoutes,
  namesSetOn,
  passedOnTheWay,
  setForCertain,
  setOnDrawnRoutes,
} from './propagation';

// The routes and edges that explain a variable's standing. A file can have as many findings as
// states, so a search that is made for a message looks only so far back from its state.

/** A way from the start to a state. Of a very long one, only the last moves are known. */
export interface Route {
  readonly start: Stage;
  /** None for a call that has only just started. */
  readonly moves: readonly Link[];
  /** The move that tells it from the routes that set the variable. */
  readonly gap: Link | undefined;
}

/** How many moves a search looks at, once it has something to show. */
const SEARCH_LIMIT = 128;

/** A longer route is shown by its start, its gap and its end. */
const MAX_MOVES_SHOWN = 12;

/** A route from the start, with no jump, that reaches the stage without setting the variable, if there is one. */
export function routeWithout(agent: Agent, name: string, stage: Stage): Route | undefined {
  const start = firstStage(agent);
  const direct = directRoutes(agent);
  const isOnRoute = stage === start || direct.arrivals.has(stage);
  if (!start || !isOnRoute || setOnDrawnRoutes(agent)(stage, name)) {
    return undefined;
  }
  const lacks = (move: Link) => !brings(agent, move, name);

  // Go back along moves that lack it, to a state whose direct route lacks it too.
  const onward = new Map<Stage, Link>();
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
export function brings(agent: Agent, link: Link, name: string): boolean {
  const isGained = link.exit?.parameters
    ? parameterOn(link.exit, name) !== undefined
    : namesSetOn(agent, link, 'usual').includes(name);
  return isGained || setOnDrawnRoutes(agent)(link.from, name);
}

/** The move at which a route that lacks the variable last meets one that has it. */
export function gapAmong<Each extends Link>(
  agent: Agent,
  moves: readonly Each[],
  name: string,
): Each | undefined {
  const meets = ({ to }: Link) =>
    linksInto(agent, to)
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
  const isInDoubt = ({ from, exit }: Link) =>
    !parameterOn(exit, name)?.isRequired && !isCertain(from, name);
  const sets = ({ exit }: Link) => parameterOn(exit, name) !== undefined;
  return [...movesBack(agent, stage, isInDoubt, (move) => !sets(move), limit)]
    .filter(isMove)
    .filter(sets);
}

/** An edge that has set the variable by the time a call is in the state, if one is near. */
export function earlierSetter(agent: Agent, name: string, stage: Stage): Move | undefined {
  const positions = positionsOf(agent);
  const wasPassed = passedOnTheWay(agent);
  const sets = ({ exit }: Link) => parameterOn(exit, name) !== undefined;
  const leadsToOne = (move: Link) =>
    (positions.get(move.from) ?? 0) < (positions.get(move.to) ?? 0) &&
    (sets(move) || wasPassed(move.from, name));
  for (const move of movesBack(agent, stage, leadsToOne, leadsToOne, SEARCH_LIMIT)) {
    if (isMove(move) && sets(move)) {
      return move;
    }
  }
  return undefined;
}

/** `welcome → menu → booking`. */
export function describeRoute({ start, moves, gap }: Route, titleOf: TitleOf = ownTitle): string {
  const stepOf = (stage: Stage): string =>
    stage.key ? shorten(titleOf(stage).replace(/\p{Cc}/gu, ' '), 64) : '(no name)';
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
  isWanted: (move: Link) => boolean,
  passes: (move: Link) => boolean,
  limit: number,
): Generator<Link, undefined> {
  const { arrivals } = directRoutes(agent);
  const start = firstStage(agent);
  const stages = new Set([target]);
  let looked = 0;
  let hasFound = false;
  for (const stage of stages) {
    for (const move of linksInto(agent, stage)) {
      if (++looked > limit && hasFound) {
        return;
      }
      if ((move.from === start || arrivals.has(move.from)) && isWanted(move)) {
        hasFound = true;
        yield move;
        if (passes(move)) {
          stages.add(move.from);
        }
      }
    }
  }
}

function follow(links: ReadonlyMap<Stage, Link>, first: Stage, end: 'from' | 'to'): Link[] {
  const moves: Link[] = [];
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
