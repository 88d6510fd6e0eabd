import { cachedPer } from '../syntax/cached';
import type { Agent, Exit, Stage } from './agent';
import { componentEnteredBy, jumpTargets, startOfComponent } from './components';
import type { Component } from './stage';
import { destinationOf, firstStage } from './stages';

/** A step from one stage to the next: by an exit or, with none, into a component. */
export interface Link {
  readonly from: Stage;
  readonly exit: Exit | undefined;
  readonly to: Stage;
}

/** An exit whose destination exists, with the stages at its ends. */
export interface Move extends Link {
  readonly exit: Exit;
}

/** The stages that a call can get to, nearest to the start first. */
export const reachableStages = cachedPer((agent: Agent): ReadonlySet<Stage> => {
  const start = firstStage(agent);
  return stagesReachedFrom(agent, start ? [start] : []);
});

export function isMove(link: Link): link is Move {
  return link.exit !== undefined;
}

export function linksOutOf(agent: Agent, stage: Stage): readonly Link[] {
  const entry = entriesOf(agent).find(({ from }) => from === stage);
  return entry ? [entry, ...movesOutOf(agent, stage)] : movesOutOf(agent, stage);
}

export function linksInto(agent: Agent, stage: Stage): readonly Link[] {
  const entries = entriesOf(agent).filter(({ to }) => to === stage);
  return entries.length > 0 ? [...entries, ...movesInto(agent, stage)] : movesInto(agent, stage);
}

export function movesOutOf(agent: Agent, stage: Stage): readonly Move[] {
  return movesOf(agent).outOf.get(stage) ?? [];
}

/** In the file's order, those from unreachable states included. */
export function movesInto(agent: Agent, stage: Stage): readonly Move[] {
  return movesOf(agent).into.get(stage) ?? [];
}

/** The sources themselves and every stage that a call can get to from one of them, jumps included. */
export function stagesReachedFrom(agent: Agent, sources: Iterable<Stage>): ReadonlySet<Stage> {
  const scopes = new Set<Component | undefined>();
  return closure(sources, (stage) => {
    const jumps = scopes.has(stage.component) ? [] : jumpTargets(agent, stage.component);
    scopes.add(stage.component);
    return [...linksOutOf(agent, stage).map(({ to }) => to), ...jumps];
  });
}

/** The targets themselves and every state from which a route leads to one of them. */
export function stagesThatReach(agent: Agent, targets: Iterable<Stage>): ReadonlySet<Stage> {
  return closure(targets, (stage) => movesInto(agent, stage).map((move) => move.from));
}

/** The fewest allowed moves from the start to the target: none for the starting state itself. */
export function shortestRoute(
  agent: Agent,
  target: Stage,
  isAllowed: (move: Move) => boolean = () => true,
): Move[] | undefined {
  const start = firstStage(agent);
  const arrivals = new Map<Stage, Move | undefined>(start && [[start, undefined]]);
  // A map's iterator also visits what is added on the way, so the map is the queue.
  for (const stage of arrivals.keys()) {
    if (stage === target) {
      return traceBack(arrivals, target);
    }
    for (const move of movesOutOf(agent, stage)) {
      if (!arrivals.has(move.to) && isAllowed(move)) {
        arrivals.set(move.to, move);
      }
    }
  }
  return undefined;
}

const movesOf = cachedPer((agent: Agent) => {
  const outOf = new Map(agent.stages.map((stage): [Stage, Move[]] => [stage, []]));
  const into = new Map(agent.stages.map((stage): [Stage, Move[]] => [stage, []]));
  for (const from of agent.stages) {
    for (const exit of from.exits) {
      const to = destinationOf(agent, exit);
      if (to) {
        const move = { from, exit, to };
        outOf.get(from)?.push(move);
        into.get(to)?.push(move);
      }
    }
  }
  return { outOf, into };
});

const entriesOf = cachedPer((agent: Agent): Link[] =>
  (agent.components.length > 0 ? agent.stages : []).flatMap((from) => {
    const component = componentEnteredBy(agent, from);
    const to = component && startOfComponent(agent, component);
    return to ? { from, exit: undefined, to } : [];
  }),
);

function closure(seeds: Iterable<Stage>, neighboursOf: (stage: Stage) => Stage[]): Set<Stage> {
  const found = new Set(seeds);
  for (const stage of found) {
    for (const neighbour of neighboursOf(stage)) {
      found.add(neighbour);
    }
  }
  return found;
}

function traceBack(arrivals: ReadonlyMap<Stage, Move | undefined>, target: Stage): Move[] {
  const route: Move[] = [];
  for (let move = arrivals.get(target); move; move = arrivals.get(move.from)) {
    route.push(move);
  }
  return route.reverse();
}
