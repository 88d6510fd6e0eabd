import { cachedPer } from '../syntax/cached';
import type { Agent, Edge, State } from './agent';
import { destinationOf, firstState } from './stages';

/** An edge whose destination exists, with the states at its ends. */
export interface Move {
  readonly from: State;
  readonly edge: Edge;
  readonly to: State;
}

/** The states that a call can get to, nearest to the start first. */
export const reachableStates = cachedPer((agent: Agent): ReadonlySet<State> => {
  const start = firstState(agent);
  return statesReachedFrom(agent, start ? [start] : []);
});

export function edgesOutOf(agent: Agent, state: State): readonly Move[] {
  return movesOf(agent).outOf.get(state) ?? [];
}

/** In the file's order, those from unreachable states included. */
export function edgesInto(agent: Agent, state: State): readonly Move[] {
  return movesOf(agent).into.get(state) ?? [];
}

/** The sources themselves and every state that a route from one of them leads to. */
export function statesReachedFrom(agent: Agent, sources: Iterable<State>): ReadonlySet<State> {
  return closure(sources, (state) => edgesOutOf(agent, state).map((move) => move.to));
}

/** The targets themselves and every state from which a route leads to one of them. */
export function statesThatReach(agent: Agent, targets: Iterable<State>): ReadonlySet<State> {
  return closure(targets, (state) => edgesInto(agent, state).map((move) => move.from));
}

/** The fewest allowed moves from the start to the target: none for the starting state itself. */
export function shortestRoute(
  agent: Agent,
  target: State,
  isAllowed: (move: Move) => boolean = () => true,
): Move[] | undefined {
  const start = firstState(agent);
  const arrivals = new Map<State, Move | undefined>(start && [[start, undefined]]);
  // A map's iterator also visits what is added on the way, so the map is the queue.
  for (const state of arrivals.keys()) {
    if (state === target) {
      return traceBack(arrivals, target);
    }
    for (const move of edgesOutOf(agent, state)) {
      if (!arrivals.has(move.to) && isAllowed(move)) {
        arrivals.set(move.to, move);
      }
    }
  }
  return undefined;
}

const movesOf = cachedPer((agent: Agent) => {
  const outOf = new Map(agent.states.map((state): [State, Move[]] => [state, []]));
  const into = new Map(agent.states.map((state): [State, Move[]] => [state, []]));
  for (const from of agent.states) {
    for (const edge of from.edges) {
      const to = destinationOf(agent, edge);
      if (to) {
        const move = { from, edge, to };
        outOf.get(from)?.push(move);
        into.get(to)?.push(move);
      }
    }
  }
  return { outOf, into };
});

function closure(seeds: Iterable<State>, neighboursOf: (state: State) => State[]): Set<State> {
  const found = new Set(seeds);
  for (const state of found) {
    for (const neighbour of neighboursOf(state)) {
      found.add(neighbour);
    }
  }
  return found;
}

function traceBack(arrivals: ReadonlyMap<State, Move | undefined>, target: State): Move[] {
  const route: Move[] = [];
  for (let move = arrivals.get(target); move; move = arrivals.get(move.from)) {
    route.push(move);
  }
  return route.reverse();
}
