import type { Agent, Stage } from '../../model/agent';
import { componentEnteredBy, isFlex, stagesWithin, startOfComponent } from '../../model/components';
import { cycleGroups, routeOrder } from '../../model/route-order';
import { linksInto, linksOutOf, movesInto, type Link } from '../../model/routes';
import type { Component } from '../../model/stage';
import { firstStage } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import {
  isOpaque,
  namesPassedOn,
  namesProvedOn,
  namesRequiredOn,
  namesSetByRun,
  namesStoredIn,
} from './effects';
import { intersection, nameSetsOver, NO_NAMES, union, type NameSet } from './name-sets';
import { fileOrigins } from './origins';

// What has been set by the time that a call is in a stage. Each analysis covers all variables at
// once, and runs only when it is first asked.

/** False in a stage that no call reaches. */
export type IsSetIn = (stage: Stage, name: string) => boolean;

/**
 * `certain`: even if the model leaves out each parameter that it may, and no result comes that is
 * not waited for. `possible`: on some way through a component.
 */
type Strength = 'certain' | 'usual' | 'possible';

export const setForCertain = cachedPer((agent: Agent) =>
  lookupIn(agent, onEveryRoute(agent, 'certain', [...startOf(agent), ...jumpRoots(agent)])),
);

export const setOnEveryRoute = cachedPer((agent: Agent) =>
  lookupIn(agent, onEveryRoute(agent, 'usual', [...startOf(agent), ...jumpRoots(agent)])),
);

/** On every route that follows exits from the start, and so makes no jump. */
export const setOnDrawnRoutes = cachedPer((agent: Agent) =>
  jumpRoots(agent).length === 0
    ? setOnEveryRoute(agent)
    : lookupIn(agent, onEveryRoute(agent, 'usual', startOf(agent))),
);

export const setOnSomeRoute = cachedPer((agent: Agent): IsSetIn => {
  const names = nameSetsOf(agent);
  const roots = new Set(jumpRoots(agent));
  const setBy = (stages: readonly Stage[]) =>
    names.with(
      NO_NAMES,
      stages.flatMap((stage) => namesEverSetIn(agent, stage)),
    );
  const beforeJump = setBy(roots.size > 0 ? routeOrder(agent) : []);
  const afterReturn = setBy([...roots].filter(({ exits }) => exits.some((exit) => exit.goesBack)));

  const sets = new Map<Stage, NameSet>();
  // Whatever is set anywhere in a cycle can be set in all of it.
  for (const group of cycleGroups(agent)) {
    const members = new Set(group);
    let set = group.some((stage) => roots.has(stage)) ? beforeJump : afterReturn;
    for (const stage of group) {
      for (const link of linksInto(agent, stage)) {
        const before = members.has(link.from) ? set : sets.get(link.from);
        if (before !== undefined) {
          set = names.with(union(before, set), namesSetOn(agent, link, 'possible'));
        }
      }
      set = names.with(set, namesOnArrival(agent, stage));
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

/** One shortest route to each stage, as the link by which it arrives, and what that route sets. */
export const directRoutes = cachedPer((agent: Agent) => {
  const arrivals = new Map<Stage, Link>();
  const sets = setsAt(agent, startOf(agent));
  for (const [stage, set] of sets) {
    for (const link of linksOutOf(agent, stage)) {
      if (!sets.has(link.to)) {
        arrivals.set(link.to, link);
        sets.set(link.to, nameSetsOf(agent).with(set, namesGained(agent, link, 'usual')));
      }
    }
  }
  return { arrivals, isSetIn: lookupIn(agent, sets) };
});

/** What a call gains by taking a link. What a stage runs counts on its exits. */
export function namesSetOn(agent: Agent, { from, exit }: Link, strength: Strength): string[] {
  if (!exit) {
    return [];
  }
  const passed = strength === 'certain' ? namesRequiredOn(exit) : namesPassedOn(exit);
  if (agent.dialect.kind === 'states') {
    return passed;
  }
  const done = exit.when.kind === 'failure' ? [] : namesSetByWork(agent, from, strength);
  // A test makes no variable possible that was not so before it.
  return strength === 'possible' ? done : [...done, ...namesProvedOn(from, exit)];
}

/** What a stage's tool or component has set by the time that its exits are judged. */
export function namesSetByWork(agent: Agent, stage: Stage, strength: Strength): string[] {
  if (isOpaque(agent, stage)) {
    return allNames(agent);
  }
  const component = componentEnteredBy(agent, stage);
  if (component) {
    return namesSetByComponent(agent)(component)[strength];
  }
  const isLate = strength === 'certain' && stage.work.kind === 'run' && !stage.work.waits;
  return isLate ? [] : namesSetByRun(agent, stage);
}

/** Worked out once for each component, and applied wherever it is entered. */
const namesSetByComponent = cachedPer((agent: Agent) =>
  cachedPer((component: Component): Record<Strength, string[]> => {
    const stages = stagesWithin(agent, component);
    const possible = stages.flatMap((stage) => namesEverSetIn(agent, stage));
    const start = startOfComponent(agent, component);
    const atEveryEnd = (strength: Strength): string[] => {
      const sets = onEveryRoute(agent, strength, start ? [start] : [], stages);
      const ends = stages.filter((stage) => stage.work.kind === 'end' && sets.has(stage));
      const isSetIn = lookupIn(agent, sets);
      return possible.filter((name) => ends.every((end) => isSetIn(end, name)));
    };
    return start
      ? { possible, usual: atEveryEnd('usual'), certain: atEveryEnd('certain') }
      : { possible: [], usual: [], certain: [] };
  }),
);

function onEveryRoute(
  agent: Agent,
  strength: Strength,
  roots: readonly Stage[],
  stages = routeOrder(agent),
): ReadonlyMap<Stage, NameSet> {
  const sets = setsAt(agent, roots);
  const changed = new Set(sets.keys());
  const scope = new Set(stages);
  const names = nameSetsOf(agent);
  const stepsFrom = cachedPer((stage: Stage) =>
    linksOutOf(agent, stage)
      .filter(({ to }) => scope.has(to))
      .map((link) => ({ to: link.to, gained: namesGained(agent, link, strength) })),
  );

  const passOn = (stage: Stage, set: NameSet): void => {
    for (const { to, gained } of stepsFrom(stage)) {
      const known = sets.get(to);
      const arriving = names.with(set, gained);
      const common = known === undefined ? arriving : intersection(known, arriving);
      if (common !== known) {
        sets.set(to, common);
        changed.add(to);
      }
    }
  };

  // One sweep settles all but the cycles that can be entered at several stages. Turning round
  // after each sweep carries a change down a long run of ways back at once, not a step at a time.
  for (let order = stages; changed.size > 0; order = order.toReversed()) {
    for (const stage of order) {
      if (changed.delete(stage)) {
        passOn(stage, sets.get(stage) ?? NO_NAMES);
      }
    }
  }
  return sets;
}

function namesGained(agent: Agent, link: Link, strength: Strength): string[] {
  return [...namesSetOn(agent, link, strength), ...namesOnArrival(agent, link.to)];
}

const arrivalsOf = cachedPer((agent: Agent) =>
  cachedPer((stage: Stage) =>
    stage.work.kind === 'talk' && isOpaque(agent, stage)
      ? allNames(agent)
      : namesStoredIn(agent, stage),
  ),
);

function namesOnArrival(agent: Agent, stage: Stage): readonly string[] {
  return arrivalsOf(agent)(stage);
}

function namesEverSetIn(agent: Agent, stage: Stage): string[] {
  return [...namesOnArrival(agent, stage), ...namesSetByWork(agent, stage, 'possible')];
}

function startOf(agent: Agent): Stage[] {
  const start = firstStage(agent);
  return start ? [start] : [];
}

/** Jumps are not edges: ways back to every stage would make each variable seem to be missing. */
const jumpRoots = cachedPer((agent: Agent): readonly Stage[] =>
  routeOrder(agent).filter((stage) => stage.global ?? isFlex(agent, stage.component)),
);

function setsAt(agent: Agent, roots: readonly Stage[]): Map<Stage, NameSet> {
  const names = nameSetsOf(agent);
  return new Map(roots.map((root) => [root, names.with(NO_NAMES, namesOnArrival(agent, root))]));
}

function allNames(agent: Agent): string[] {
  return [...fileOrigins(agent).keys()];
}

/** In the order of routes, in which the sets share the most. */
const nameSetsOf = cachedPer((agent: Agent) => {
  const alongRoutes = routeOrder(agent).flatMap((stage) => [
    ...namesStoredIn(agent, stage),
    ...stage.exits.flatMap(namesPassedOn),
  ]);
  return nameSetsOver([...alongRoutes, ...allNames(agent)]);
});

function lookupIn(agent: Agent, sets: ReadonlyMap<Stage, NameSet>): IsSetIn {
  const names = nameSetsOf(agent);
  return (stage, name) => names.has(sets.get(stage) ?? NO_NAMES, name);
}
