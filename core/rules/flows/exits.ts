import { removeEdge } from '../../edits/edges';
import type { Exit, Stage } from '../../model/agent';
import { subjectOf } from '../../model/equation';
import type { EquationCondition } from '../../model/stage';
import { bracesIn } from '../../symbols/variables/uses';
import type { JsonString } from '../../syntax/json-string';
import { fixBy } from '../fixes';
import type { Fix, RuleContext } from '../rule';

/** The exits that lead somewhere, or at least name a place. */
export function connectedExits({ exits }: Stage): Exit[] {
  return exits.filter(({ destination, goesBack }) => destination !== undefined || goesBack);
}

export function equationsAmong(exits: readonly Exit[]): EquationCondition[] {
  return exits.flatMap(({ when }) => (when.kind === 'equation' ? when : []));
}

/** The stage's equations, if it has no other way out. */
export function soleEquationsOf(stage: Stage): EquationCondition[] | undefined {
  const exits = connectedExits(stage);
  const equations = equationsAmong(exits);
  return exits.length > 0 && equations.length === exits.length ? equations : undefined;
}

export function isStub({ when }: Exit): boolean {
  return when.kind === 'model' && when.isStub;
}

export function removalOf(context: RuleContext, stage: Stage, exit: Exit): Fix {
  return fixBy(context, 'Remove this edge', removeEdge(context.agent, stage, exit));
}

/** The variables that the conditions read, each once. */
export function namesTestedBy(conditions: readonly EquationCondition[]): string[] {
  const names = conditions
    .flatMap(({ terms }) => terms)
    .flatMap((term) => [subjectOf(term) ?? [], namesIn(term.left), namesIn(term.right)].flat());
  return [...new Set(names)];
}

function namesIn(operand: JsonString | undefined): string[] {
  return operand ? bracesIn(operand).placeholders.map(({ name }) => name) : [];
}
