import type { Agent, Exit, Stage } from '../../model/agent';
import { subjectOf } from '../../model/equation';
import { findValues, type DomainOf } from '../../model/equation-search';
import type { EquationCondition } from '../../model/stage';
import { toolRunBy, toolsIn } from '../../model/stages';
import { variablesSetBy, type Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';

/** What a test has to arrange, for the equations and results along a route to lead that way. */
export interface Needs {
  /** One for each variable and setter. A mock gives the same result each time that it is asked. */
  readonly values: readonly NeededValue[];
  /** Whether a transfer or an SMS has to succeed. */
  readonly outcomes: ReadonlyMap<Stage, boolean>;
  /** Those for which no values were found, although there may be some. */
  readonly unsolved: readonly Test[];
  /** What later values must not undo. */
  readonly tests: readonly Test[];
  /** Where each tested variable was last set. With no entry, it comes with the call. */
  readonly setters: ReadonlyMap<string, Setter>;
}

export interface NeededValue {
  readonly name: string;
  /** Absent if it has to stay unset. */
  readonly value: string | undefined;
  readonly setter: Setter | undefined;
}

export interface Setter {
  readonly stage: Stage;
  readonly tool: Tool;
}

export interface Test {
  readonly condition: EquationCondition;
  readonly holds: boolean;
}

export const NO_NEEDS: Needs = {
  values: [],
  outcomes: new Map(),
  unsolved: [],
  tests: [],
  setters: new Map(),
};

/** A variable that the stage sets anew is free of what was asked of it before. */
export function afterArrival(agent: Agent, needs: Needs, stage: Stage): Needs {
  const tested = testedVariables(agent);
  if (tested.size === 0) {
    return needs;
  }
  const tools = [toolRunBy(agent, stage) ?? [], toolsIn(agent, stage)].flat();
  const fresh = new Map(
    tools.flatMap((tool) =>
      variablesSetBy(tool)
        .filter(({ value }) => tested.has(value) && needs.setters.get(value)?.tool !== tool)
        .map(({ value }) => [value, { stage, tool }] as const),
    ),
  );
  return {
    ...needs,
    tests: needs.tests.filter((test) => !namesIn(test).some((name) => fresh.has(name))),
    setters: new Map([...needs.setters, ...fresh]),
  };
}

/** What it takes to leave by an exit or, with none, by a jump. Nothing if no call can, after these needs. */
export function afterLeaving(
  agent: Agent,
  needs: Needs,
  stage: Stage,
  exits: readonly Exit[],
  exit: Exit | undefined,
): Needs | undefined {
  const kind = exit?.when.kind;
  const unconditional = exits.find(({ when }) => when.kind === 'skip' || when.kind === 'always');
  if (unconditional) {
    return exit === unconditional ? needs : undefined;
  }
  if (kind === 'success' || kind === 'failure') {
    const succeeds = kind === 'success';
    return needs.outcomes.get(stage) === !succeeds
      ? undefined
      : { ...needs, outcomes: new Map(needs.outcomes).set(stage, succeeds) };
  }
  const tried = exit && kind === 'equation' ? exits.slice(0, exits.indexOf(exit) + 1) : exits;
  const tests = tried.flatMap((each) =>
    each.when.kind === 'equation' ? { condition: each.when, holds: each === exit } : [],
  );
  return tests.length > 0 ? withTests(agent, needs, tests) : needs;
}

function withTests(agent: Agent, needs: Needs, added: readonly Test[]): Needs | undefined {
  const tests = [...added, ...testsLinkedTo(added, needs.tests)];
  const conditions = (holds: boolean): EquationCondition[] =>
    tests.filter((test) => test.holds === holds).map(({ condition }) => condition);
  const found = findValues(conditions(true), conditions(false), domainsAfter(needs));
  if (found === 'none') {
    return undefined;
  }
  if (found === 'unknown') {
    return { ...needs, unsolved: [...needs.unsolved, ...added] };
  }
  const values = [...new Set(tests.flatMap(namesIn))].map((name) => ({
    name,
    value: found.get(name),
    setter: needs.setters.get(name),
  }));
  // Nothing unsets a variable that has a default.
  const hasDefault = (name: string): boolean =>
    agent.defaults.some((each) => each.name.value === name && each.value !== undefined);
  if (values.some(({ name, value }) => value === undefined && hasDefault(name))) {
    return undefined;
  }
  const kept = needs.values.filter(
    (old) =>
      !values.some(({ name, setter }) => name === old.name && setter?.tool === old.setter?.tool),
  );
  return { ...needs, values: [...kept, ...values], tests: [...needs.tests, ...added] };
}

/** The search grows with each variable, so it gets only the tests that share some with the new ones. */
function testsLinkedTo(added: readonly Test[], earlier: readonly Test[]): Set<Test> {
  const names = new Set(added.flatMap(namesIn));
  const linked = new Set<Test>();
  for (const name of names) {
    for (const test of earlier.filter((each) => namesIn(each).includes(name))) {
      linked.add(test);
      namesIn(test).forEach((other) => names.add(other));
    }
  }
  return linked;
}

function domainsAfter({ setters }: Needs): DomainOf {
  return (name) => {
    const effect = setters.get(name)?.tool.effect;
    const variables = effect?.kind === 'extract' ? effect.variables : [];
    const { type, choices = [] } = variables.find((each) => each.name.value === name) ?? {};
    const options = type === 'boolean' ? ['true', 'false'] : choices;
    return options.length > 0 ? [...options, undefined] : undefined;
  };
}

function namesIn({ condition }: Pick<Test, 'condition'>): string[] {
  return condition.terms.flatMap((term) => subjectOf(term) ?? []);
}

const testedVariables = cachedPer(
  ({ stages }: Agent) =>
    new Set(
      stages
        .flatMap(({ exits }) => exits)
        .flatMap(({ when }) => (when.kind === 'equation' ? namesIn({ condition: when }) : [])),
    ),
);
