import type { Agent } from '../model/agent';
import { subjectOf } from '../model/equation';
import { findValues, isPlain, type DomainOf } from '../model/equation-search';
import type { EquationCondition } from '../model/stage';
import { cachedPer } from '../syntax/cached';
import { openExits, type Step } from './steps';

/** How an equation has to come out. */
export interface Demand {
  readonly condition: EquationCondition;
  readonly holds: boolean;
}

/**
 * A step's own equation must hold, and none that is tried before it. One that is more than
 * variables against constants is taken to go either way.
 */
export function demandsOf(agent: Agent, { from, via, exit }: Step): Demand[] {
  const isJudged = exit ? ['equation', 'model', 'else'].includes(exit.when.kind) : via === 'jump';
  const exits = from && isJudged ? openExits(agent, from).map((each) => each.exit) : [];
  const tried = exit?.when.kind === 'equation' ? exits.slice(0, exits.indexOf(exit) + 1) : exits;
  return tried.flatMap((each) =>
    each.when.kind === 'equation' && each.when.terms.every(isPlain)
      ? { condition: each.when, holds: each === exit }
      : [],
  );
}

export const namesIn = cachedPer(({ condition }: Demand): readonly string[] =>
  condition.terms.flatMap((term) => subjectOf(term) ?? []),
);

export function valuesFor(
  demands: readonly Demand[],
  domainOf: DomainOf,
): ReturnType<typeof findValues> {
  const those = (holds: boolean) =>
    demands.filter((each) => each.holds === holds).map(({ condition }) => condition);
  return findValues(those(true), those(false), domainOf);
}
