import type { Agent, Exit, Stage } from '../../model/agent';
import type { Parameter } from '../../model/parameters';
import { cycleGroups, routeOrder } from '../../model/route-order';
import { movesInto, movesOutOf, type Move } from '../../model/routes';
import { variablesSetBy } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { intersection, nameSetsOver, NO_NAMES, union, type NameSet } from './name-sets';

// What edges and the states' own tools have set by the time that a call is in a state. Each
// analysis covers all variables at once, and runs only when it is first asked.

/** Up to this many, looking at each is faster than building an index. */
const FEW_PARAMETERS = 8;

/** False in a state that no call reaches. */
export type IsSetIn = (stage: Stage, name: string) => boolean;

export const setOnEveryRoute = cachedPer((agent: Agent) => onEveryRoute(agent, namesPassedOn));

/** On every route, even if the model leaves out each parameter that it may. */
export const setForCertain = cachedPer((agent: Agent) => onEveryRoute(agent, namesRequiredOn));

export const setOnSomeRoute = cachedPer((agent: Agent): IsSetIn => {
  const names = nameSetsOf(agent);
  const sets = new Map<Stage, NameSet>();
  // Whatever is set anywhere in a cycle can be set in all of it.
  for (const group of cycleGroups(agent)) {
    const members = new Set(group);
    let set = NO_NAMES;
    for (const stage of group) {
      for (const { from, exit } of movesInto(agent, stage)) {
        const before = members.has(from) ? set : sets.get(from);
        if (before !== undefined) {
          set = names.with(union(before, set), namesPassedOn(exit));
        }
      }
      set = names.with(set, namesStoredIn(stage));
    }
    group.forEach((stage) => sets.set(stage, set));
  }
  return lookupIn(agent, sets);
});

/** By an edge, on some route that takes no way back. */
export const passedOnTheWay = cachedPer((agent: Agent): IsSetIn => {
  const names = nameSetsOf(agent);
  const sets = new Map<Stage, NameSet>();
  for (const stage of routeOrder(agent)) {
    let set = NO_NAMES;
    for (const { from, exit } of movesInto(agent, stage)) {
      const before = sets.get(from);
      if (before !== undefined) {
        set = names.with(union(before, set), namesPassedOn(exit));
      }
    }
    sets.set(stage, set);
  }
  return lookupIn(agent, sets);
});

/** One shortest route to each state, as the move by which it arrives, and what that route sets. */
export const directRoutes = cachedPer((agent: Agent) => {
  const names = nameSetsOf(agent);
  const arrivals = new Map<Stage, Move>();
  const sets = setsAtStart(agent);
  for (const [stage, set] of sets) {
    for (const move of movesOutOf(agent, stage)) {
      if (!sets.has(move.to)) {
        arrivals.set(move.to, move);
        sets.set(
          move.to,
          names.with(set, [...namesPassedOn(move.exit), ...namesStoredIn(move.to)]),
        );
      }
    }
  }
  return { arrivals, isSetIn: lookupIn(agent, sets) };
});

/** The parameter by which an edge sets a variable, if it does. */
export function parameterOn(exit: Exit, name: string): Parameter | undefined {
  const properties = exit.parameters?.properties;
  return properties && properties.length > FEW_PARAMETERS
    ? parametersByName(exit).get(name)
    : properties?.find((parameter) => parameter.name.value === name);
}

export const namesStoredIn = cachedPer((stage: Stage): readonly string[] =>
  stage.tools.flatMap(variablesSetBy).map((name) => name.value),
);

export function namesPassedOn({ parameters }: Exit): string[] {
  return parameters?.properties.map(({ name }) => name.value) ?? [];
}

function onEveryRoute(agent: Agent, namesSetOn: (exit: Exit) => string[]): IsSetIn {
  const names = nameSetsOf(agent);
  const sets = setsAtStart(agent);
  const changed = new Set(sets.keys());

  const passOn = (stage: Stage, set: NameSet): void => {
    for (const { exit, to } of movesOutOf(agent, stage)) {
      const known = sets.get(to);
      const arriving = names.with(names.with(set, namesSetOn(exit)), namesStoredIn(to));
      const common = known === undefined ? arriving : intersection(known, arriving);
      if (common !== known) {
        sets.set(to, common);
        changed.add(to);
      }
    }
  };

  // One sweep settles all but the cycles that can be entered at several states. Turning round
  // after each sweep carries a change down a long run of ways back at once, not a step at a time.
  for (let order = routeOrder(agent); changed.size > 0; order = order.toReversed()) {
    for (const stage of order) {
      if (changed.delete(stage)) {
        passOn(stage, sets.get(stage) ?? NO_NAMES);
      }
    }
  }
  return lookupIn(agent, sets);
}

const nameSetsOf = cachedPer((agent: Agent) =>
  nameSetsOver(
    routeOrder(agent).flatMap((stage) => [
      ...namesStoredIn(stage),
      ...stage.exits.flatMap(namesPassedOn),
    ]),
  ),
);

function setsAtStart(agent: Agent): Map<Stage, NameSet> {
  const [start] = routeOrder(agent);
  return new Map(start && [[start, nameSetsOf(agent).with(NO_NAMES, namesStoredIn(start))]]);
}

function lookupIn(agent: Agent, sets: ReadonlyMap<Stage, NameSet>): IsSetIn {
  const names = nameSetsOf(agent);
  return (stage, name) => names.has(sets.get(stage) ?? NO_NAMES, name);
}

function namesRequiredOn({ parameters }: Exit): string[] {
  const required = parameters?.properties.filter((parameter) => parameter.isRequired) ?? [];
  return required.map(({ name }) => name.value);
}

const parametersByName = cachedPer(
  ({ parameters }: Exit) => new Map(parameters?.properties.map((each) => [each.name.value, each])),
);
