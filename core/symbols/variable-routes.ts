import type { Agent, State } from '../model/agent';
import { routeOrder } from '../model/route-order';
import { edgesInto, reachableStates, type Move } from '../model/routes';
import { firstState } from '../model/states';
import { cachedPer } from '../syntax/cached';
import { shorten } from '../syntax/wording';
import {
  directRoutes,
  parameterOn,
  passedOnTheWay,
  setForCertain,
  setOnEveryRoute,
} from './variable-flow';

// The routes and edges that explain a variable's standing. A file can have as many findings as
// states, so a search that is made for a message looks only so far back from its state.

/** A way from the start to a state. Of a very long one, only the last moves are known. */
export interface Route {
  readonly start: State;
  /** None for a call that has only just started. */
  readonly moves: readonly Move[];
}

/** How many moves a search looks at, once it has something to show. */
const SEARCH_LIMIT = 128;

/** A longer route is shown by its start and its last states. */
const MAX_STATES_SHOWN = 10;

/** A route that reaches the state without setting the variable, if there is one. */
export function routeWithout(agent: Agent, name: string, state: State): Route | undefined {
  const start = firstState(agent);
  const isSet = setOnEveryRoute(agent);
  if (!start || !reachableStates(agent).has(state) || isSet(state, name)) {
    return undefined;
  }
  const direct = directRoutes(agent);
  const lacks = ({ from, edge }: Move) => !parameterOn(edge, name) && !isSet(from, name);

  // Go back along moves that lack it, to a state whose direct route lacks it too.
  const onward = new Map<State, Move>();
  let turn = state;
  const moves = movesBack(agent, state, lacks, lacks, SEARCH_LIMIT);
  while (direct.isSetIn(turn, name)) {
    const move = moves.next().value;
    if (!move) {
      break;
    }
    if (move.from !== state && !onward.has(move.from)) {
      onward.set(move.from, move);
      turn = move.from;
    }
  }
  const arrival = direct.isSetIn(turn, name) ? [] : follow(direct.arrivals, turn, 'from');
  return { start, moves: [...arrival.reverse(), ...follow(onward, turn, 'to')] };
}

/** The nearest edges before the state that leave it to the model whether to set the variable. */
export function optionalSetters(
  agent: Agent,
  name: string,
  state: State,
  limit = SEARCH_LIMIT,
): Move[] {
  const isCertain = setForCertain(agent);
  const isInDoubt = ({ from, edge }: Move) =>
    !parameterOn(edge, name)?.isRequired && !isCertain(from, name);
  const sets = ({ edge }: Move) => parameterOn(edge, name) !== undefined;
  return [...movesBack(agent, state, isInDoubt, (move) => !sets(move), limit)].filter(sets);
}

/** An edge that has set the variable by the time a call is in the state, if one is near. */
export function earlierSetter(agent: Agent, name: string, state: State): Move | undefined {
  const positions = positionsOf(agent);
  const wasPassed = passedOnTheWay(agent);
  const sets = ({ edge }: Move) => parameterOn(edge, name) !== undefined;
  const brings = (move: Move) =>
    (positions.get(move.from) ?? 0) < (positions.get(move.to) ?? 0) &&
    (sets(move) || wasPassed(move.from, name));
  for (const move of movesBack(agent, state, brings, brings, SEARCH_LIMIT)) {
    if (sets(move)) {
      return move;
    }
  }
  return undefined;
}

/** `welcome → menu → booking`. */
export function describeRoute({ start, moves }: Route): string {
  const shown = moves.slice(1 - MAX_STATES_SHOWN);
  const first = shown[0]?.from ?? start;
  const names = [first, ...shown.map((move) => move.to)].map(labelOf);
  return (first === start ? names : [labelOf(start), '…', ...names]).join(' → ');
}

/** The wanted moves that lead to a state, nearest first, going on behind those that `passes`. */
function* movesBack(
  agent: Agent,
  target: State,
  isWanted: (move: Move) => boolean,
  passes: (move: Move) => boolean,
  limit: number,
): Generator<Move, undefined> {
  const reachable = reachableStates(agent);
  const states = new Set([target]);
  let looked = 0;
  let hasFound = false;
  for (const state of states) {
    for (const move of edgesInto(agent, state)) {
      if (++looked > limit && hasFound) {
        return;
      }
      if (reachable.has(move.from) && isWanted(move)) {
        hasFound = true;
        yield move;
        if (passes(move)) {
          states.add(move.from);
        }
      }
    }
  }
}

function follow(links: ReadonlyMap<State, Move>, first: State, end: 'from' | 'to'): Move[] {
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
  (agent: Agent) => new Map(routeOrder(agent).map((state, position) => [state, position])),
);

function labelOf({ name }: State): string {
  return shorten(name?.value.replace(/\p{Cc}/gu, ' ') ?? '(no name)', 64);
}
