import type { Agent, Stage, StageId } from '../model/agent';
import { subjectOf, testsPresence, type Equation } from '../model/equation';
import { toolRunBy } from '../model/stages';
import { variablesSetBy } from '../model/tool';
import { isOpaque, namesSetByRun } from '../symbols/variables/effects';
import type { Inputs } from '../symbols/variables/origins';
import { cachedPer } from '../syntax/cached';
import { demandsOf, namesIn, valuesFor, type Demand } from './equations';
import { defaultOf, mayComeWithCall } from './guards';
import { toolsOffered } from './sites';
import { isVisit, type Step } from './steps';

/** What the route so far asks of the rest, so that a real call can take all of it. */
export interface Facts {
  /** How its equations came out. Each value that a variable has had goes by a name of its own. */
  readonly demands: readonly Demand[];
  /** By variable, how many new values of it have been tested. */
  readonly versions: ReadonlyMap<string, number>;
  /** The variables that may have got a new value since they were last tested. */
  readonly changed: ReadonlySet<string>;
  /** By global stage, for how many more moves it is not offered. */
  readonly coolDowns: ReadonlyMap<StageId, number>;
}

/** Routes that test more than this are not shown to be real: the search has to stay fast. */
const MAX_VERSIONS = 21;
const MAX_LINKED_VALUES = 6;

export const NO_FACTS: Facts = {
  demands: [],
  versions: new Map(),
  changed: new Set(),
  coolDowns: new Map(),
};

/** Nothing unless the file shows that a call can take the step. */
export function factsAfter(
  agent: Agent,
  before: Facts,
  step: Step,
  inputs: Inputs,
): Facts | undefined {
  const { from, via, to, isInDoubt } = step;
  if (isInDoubt || (via === 'jump' && before.coolDowns.has(to.stage.id))) {
    return undefined;
  }
  const tested = withDemands(agent, before, demandsOf(agent, step), inputs);
  if (!tested) {
    return undefined;
  }
  const late = from && !waits(from.stage) ? namesSetByRun(agent, from.stage) : [];
  const changed = [...tested.changed, ...late, ...namesSetOnArrival(agent, step)];
  return {
    ...tested,
    changed: new Set(changed.filter((name) => testedNames(agent).has(name))),
    coolDowns: coolDownsAfter(before, step),
  };
}

/** The same for two routes after which the same can follow. */
export function keyOfFacts({ demands, versions, changed, coolDowns }: Facts): string {
  const outcomes = new Set(demands.map(keyOfDemand));
  return JSON.stringify([outcomes, versions, changed, coolDowns].map((each) => [...each].sort()));
}

function withDemands(
  agent: Agent,
  before: Facts,
  demands: readonly Demand[],
  inputs: Inputs,
): Facts | undefined {
  if (demands.length === 0) {
    return before;
  }
  const versions = new Map(before.versions);
  const changed = new Set(before.changed);
  for (const name of demands.flatMap(namesIn).filter((each) => changed.delete(each))) {
    // Code may be counting the rounds of a loop, and it is never run here.
    const limit = computedNames(agent).has(name) ? 1 : MAX_VERSIONS;
    if (versions.get(name) === limit) {
      return undefined;
    }
    versions.set(name, (versions.get(name) ?? 0) + 1);
  }
  const added = demands.flatMap((demand) => inVersions(agent, demand, versions));
  const all = [...new Map([...before.demands, ...added].map((each) => [keyOfDemand(each), each]))];
  const known = all.map(([, demand]) => demand);
  // A variable that the file sets starts out with its default, or with nothing.
  const domainOf = (versioned: string) => {
    const name = /^0:(.*)$/s.exec(versioned)?.[1];
    return name === undefined || mayComeWithCall(agent, name, inputs)
      ? undefined
      : [defaultOf(agent, name)];
  };
  const canBeMet = (group: readonly Demand[]): boolean => {
    const key = JSON.stringify([inputs, group.map(keyOfDemand).sort()]);
    const answer =
      answersOn(agent).get(key) ??
      (new Set(group.flatMap(namesIn)).size <= MAX_LINKED_VALUES &&
        typeof valuesFor(group, domainOf) !== 'string');
    answersOn(agent).set(key, answer);
    return answer;
  };
  return added.every((demand) => canBeMet(linkedTo(demand, known)))
    ? { ...before, demands: known, versions, changed }
    : undefined;
}

/** The demand on today's values, and what follows from the fact that no value is ever taken away. */
function inVersions(
  agent: Agent,
  { condition, holds }: Demand,
  versions: Facts['versions'],
): Demand[] {
  const versionOf = (term: Equation): number => versions.get(subjectOf(term) ?? '') ?? 0;
  const anyOf = (...terms: Equation[]): Demand => ({
    condition: { ...condition, join: 'any', terms },
    holds: true,
  });
  const staysSet = condition.terms.filter(testsPresence).flatMap((term) => {
    const isSet = onVersion({ ...term, operator: 'exists' }, versionOf(term));
    if (defaultOf(agent, subjectOf(term) ?? '') !== undefined) {
      return anyOf(isSet);
    }
    return Array.from({ length: versionOf(term) }, (_, earlier) =>
      anyOf(isSet, onVersion({ ...term, operator: 'not_exist' }, earlier)),
    );
  });
  const terms = condition.terms.map((term) => onVersion(term, versionOf(term)));
  return [{ condition: { ...condition, terms }, holds }, ...staysSet];
}

function onVersion(term: Equation, version: number): Equation {
  const value = `{{${version}:${subjectOf(term) ?? ''}}}`;
  return { ...term, left: term.left && { ...term.left, value } };
}

/** Values are tried in every combination, so only the demands that share variables go together. */
function linkedTo(first: Demand, all: readonly Demand[]): Demand[] {
  const group = new Set([first]);
  for (const member of group) {
    const names = namesIn(member);
    all
      .filter((other) => namesIn(other).some((name) => names.includes(name)))
      .forEach((other) => group.add(other));
  }
  return [...group];
}

const answersOn = cachedPer<Agent, Map<string, boolean>>(() => new Map());

const keyOfDemand = cachedPer(({ condition: { join, terms }, holds }: Demand) =>
  JSON.stringify([
    holds,
    join,
    terms.map(({ left, operator, right }) => [left?.value, operator, right?.value]),
  ]),
);

function namesSetOnArrival(agent: Agent, step: Step): string[] {
  const { stage } = step.to;
  if (isVisit(step) && isOpaque(agent, stage)) {
    return [...testedNames(agent)];
  }
  const chosen = toolsOffered(agent, stage).flatMap(variablesSetBy);
  const run = isVisit(step) && waits(stage) ? namesSetByRun(agent, stage) : [];
  return [...chosen.map(({ value }) => value), ...run];
}

function waits({ work }: Stage): boolean {
  return work.kind !== 'run' || work.waits;
}

function coolDownsAfter({ coolDowns }: Facts, { via, to: { stage } }: Step): Facts['coolDowns'] {
  const left = new Map([...coolDowns].map(([id, moves]) => [id, moves - 1]));
  if (via === 'jump') {
    left.set(stage.id, stage.global?.coolDown ?? 0);
  }
  return new Map([...left].filter(([, moves]) => moves > 0));
}

const testedNames = cachedPer((agent: Agent): ReadonlySet<string> => {
  const exits = agent.stages.flatMap((stage) => stage.exits);
  const terms = exits.flatMap(({ when }) => (when.kind === 'equation' ? when.terms : []));
  return new Set(terms.flatMap((term) => subjectOf(term) ?? []));
});

const computedNames = cachedPer((agent: Agent): ReadonlySet<string> => {
  const scripts = agent.stages.filter((stage) => toolRunBy(agent, stage)?.effect.kind === 'code');
  return new Set(scripts.flatMap((stage) => namesSetByRun(agent, stage)));
});
