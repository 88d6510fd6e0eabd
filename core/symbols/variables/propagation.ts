import type { Agent, Edge, State } from '../../model/agent';
import type { Parameter } from '../../model/parameters';
import { cycleGroups, routeOrder } from '../../model/route-order';
import { edgesInto, edgesOutOf, type Move } from '../../model/routes';
import { variablesSetBy } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { intersection, nameSetsOver, NO_NAMES, union, type NameSet } from './name-sets';

// What edges and the states' own tools have set by the time that a call is in a state. Each
// analysis covers all variables at once, and runs only when it is first asked.

/** Up to this many, looking at each is faster than building an index. */
const FEW_PARAMETERS = 8;

/** False in a state that no call reaches. */
export type IsSetIn = (state: State, name: string) => boolean;

export const setOnEveryRoute = cachedPer((agent: Agent) => onEveryRoute(agent, namesPassedOn));

/** On every route, even if the model leaves out each parameter that it may. */
export const setForCertain = cachedPer((agent: Agent) => onEveryRoute(agent, namesRequiredOn));

export const setOnSomeRoute = cachedPer((agent: Agent): IsSetIn => {
  const names = nameSetsOf(agent);
  const sets = new Map<State, NameSet>();
  // Whatever is set anywhere in a cycle can be set in all of it.
  for (const group of cycleGroups(agent)) {
    const members = new Set(group);
    let set = NO_NAMES;
    for (const state of group) {
      for (const { from, edge } of edgesInto(agent, state)) {
        const before = members.has(from) ? set : sets.get(from);
        if (before !== undefined) {
          set = names.with(union(before, set), namesPassedOn(edge));
        }
      }
      set = names.with(set, namesStoredIn(state));
    }
    group.forEach((state) => sets.set(state, set));
  }
  return lookupIn(agent, sets);
});

/** By an edge, on some route that takes no way back. */
export const passedOnTheWay = cachedPer((agent: Agent): IsSetIn => {
  const names = nameSetsOf(agent);
  const sets = new Map<State, NameSet>();
  for (const state of routeOrder(agent)) {
    let set = NO_NAMES;
    for (const { from, edge } of edgesInto(agent, state)) {
      const before = sets.get(from);
      if (before !== undefined) {
        set = names.with(union(before, set), namesPassedOn(edge));
      }
    }
    sets.set(state, set);
  }
  return lookupIn(agent, sets);
});

/** One shortest route to each state, as the move by which it arrives, and what that route sets. */
export const directRoutes = cachedPer((agent: Agent) => {
  const names = nameSetsOf(agent);
  const arrivals = new Map<State, Move>();
  const sets = setsAtStart(agent);
  for (const [state, set] of sets) {
    for (const move of edgesOutOf(agent, state)) {
      if (!sets.has(move.to)) {
        arrivals.set(move.to, move);
        sets.set(
          move.to,
          names.with(set, [...namesPassedOn(move.edge), ...namesStoredIn(move.to)]),
        );
      }
    }
  }
  return { arrivals, isSetIn: lookupIn(agent, sets) };
});

/** The parameter by which an edge sets a variable, if it does. */
export function parameterOn(edge: Edge, name: string): Parameter | undefined {
  const properties = edge.parameters?.properties;
  return properties && properties.length > FEW_PARAMETERS
    ? parametersByName(edge).get(name)
    : properties?.find((parameter) => parameter.name.value === name);
}

export const namesStoredIn = cachedPer((state: State): readonly string[] =>
  state.tools.flatMap(variablesSetBy).map((name) => name.value),
);

export function namesPassedOn({ parameters }: Edge): string[] {
  return parameters?.properties.map(({ name }) => name.value) ?? [];
}

function onEveryRoute(agent: Agent, namesSetOn: (edge: Edge) => string[]): IsSetIn {
  const names = nameSetsOf(agent);
  const sets = setsAtStart(agent);
  const changed = new Set(sets.keys());

  const passOn = (state: State, set: NameSet): void => {
    for (const { edge, to } of edgesOutOf(agent, state)) {
      const known = sets.get(to);
      const arriving = names.with(names.with(set, namesSetOn(edge)), namesStoredIn(to));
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
    for (const state of order) {
      if (changed.delete(state)) {
        passOn(state, sets.get(state) ?? NO_NAMES);
      }
    }
  }
  return lookupIn(agent, sets);
}

const nameSetsOf = cachedPer((agent: Agent) =>
  nameSetsOver(
    routeOrder(agent).flatMap((state) => [
      ...namesStoredIn(state),
      ...state.edges.flatMap(namesPassedOn),
    ]),
  ),
);

function setsAtStart(agent: Agent): Map<State, NameSet> {
  const [start] = routeOrder(agent);
  return new Map(start && [[start, nameSetsOf(agent).with(NO_NAMES, namesStoredIn(start))]]);
}

function lookupIn(agent: Agent, sets: ReadonlyMap<State, NameSet>): IsSetIn {
  const names = nameSetsOf(agent);
  return (state, name) => names.has(sets.get(state) ?? NO_NAMES, name);
}

function namesRequiredOn({ parameters }: Edge): string[] {
  const required = parameters?.properties.filter((parameter) => parameter.isRequired) ?? [];
  return required.map(({ name }) => name.value);
}

const parametersByName = cachedPer(
  ({ parameters }: Edge) => new Map(parameters?.properties.map((each) => [each.name.value, each])),
);
