import type { Agent, Stage } from '../../model/agent';
import { testsPresence } from '../../model/equation';
import { isSpokenAsWritten, type Template } from '../../model/templates';
import { guardAt, type Guard } from '../../symbols/variables/guards';
import { spanOfUse, variableUses, type VariableUse } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
import type { Report } from '../rule';

/** The uses of one variable in one state. They get one finding between them. */
export interface UseGroup<Use = VariableUse> {
  readonly name: string;
  /** Absent for the general prompt, the opening message and the general tools. */
  readonly stage: Stage | undefined;
  readonly uses: Uses<Use>;
}

export type Uses<Use = VariableUse> = readonly [Use, ...Use[]];

/** How many other places a finding points to. */
export const MAX_RELATED = 5;

export const useGroups = cachedPer((agent: Agent) => groupByStage(variableUses(agent)));

export const usedNames = cachedPer(
  (agent: Agent): ReadonlySet<string> => new Set(useGroups(agent).map(({ name }) => name)),
);

export function groupByStage<Use extends { name: string; template: Template }>(
  uses: readonly Use[],
): UseGroup<Use>[] {
  const groups: UseGroup<Use>[] = [];
  const byState = new Map<Stage | undefined, Map<string, Use[]>>();
  for (const use of uses) {
    const { stage } = use.template;
    const byName = byState.get(stage) ?? new Map<string, Use[]>();
    byState.set(stage, byName);
    const others = byName.get(use.name);
    if (others) {
      others.push(use);
    } else {
      const members: [Use, ...Use[]] = [use];
      byName.set(use.name, members);
      groups.push({ name: use.name, stage, uses: members });
    }
  }
  return groups;
}

/**
 * The uses that count on a value. A guard covers the string that holds it, and a prompt's guard
 * covers all that the prompt governs. An equation's covers the stage's
 * equations. Nothing guards what is said as it is written.
 */
export function relyingUses(agent: Agent, { name, uses }: UseGroup): VariableUse[] {
  const isSpoken = (use: VariableUse) => isSpokenAsWritten(use.template);
  const guards = uses.filter((use) => !isSpoken(use) && guardOf(use));
  if (guards.some((use) => use.template.role === 'prompt') || testedEverywhere(agent).has(name)) {
    return uses.filter(isSpoken);
  }
  const guarded = new Set(guards.map((use) => use.template));
  const guardsEquations = guards.some(({ template }) => template.equation);
  return uses.filter(
    ({ template }) => !guarded.has(template) && !(guardsEquations && template.equation),
  );
}

/** The uses in prose and equations that ask whether the variable has a value. */
export function testsIn({ uses }: UseGroup): VariableUse[] {
  return uses.filter((use) => !use.isInCode && guardOf(use) === 'test');
}

export function otherUses(
  uses: readonly VariableUse[],
  most = MAX_RELATED,
): NonNullable<Report['related']> {
  return uses
    .slice(1, 1 + most)
    .map((use) => ({ span: spanOfUse(use), message: 'Also used here.' }));
}

const testedEverywhere = cachedPer((agent: Agent) => {
  const uses = variableUses(agent).filter((use) => use.template.string === agent.generalPrompt);
  return new Set(
    uses.filter((use) => guardOf(use) && guardOf(use) !== 'store').map((use) => use.name),
  );
});

export function guardOf({ template, span, isInCode }: VariableUse): Guard | undefined {
  const { string, equation } = template;
  if (equation) {
    return testsPresence(equation) || equation.right?.value === '' ? 'test' : undefined;
  }
  return guardAt(string, span, isInCode);
}
