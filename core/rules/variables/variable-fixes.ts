import { replacePart } from '../../edits/change';
import { addDefault, addParameter } from '../../edits/variables';
import type { Move } from '../../model/routes';
import { settersOf } from '../../symbols/variables/origins';
import type { VariableUse } from '../../symbols/variables/uses';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { Fix, RuleContext } from '../rule';
import { describeExit } from './describe';

export function changeNameTo(
  context: RuleContext,
  uses: readonly VariableUse[],
  name: string,
): Fix {
  const changes = uses.flatMap(({ template, nameSpan, span, isInCode }) =>
    isInCode && !/^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name)
      ? replacePart(template.string, span, `dv[${JSON.stringify(name)}]`)
      : replacePart(template.string, nameSpan, name),
  );
  return fixBy(context, `Change to ${quote(name)}`, changes);
}

export function giveDefault(context: RuleContext, name: string): Fix {
  return fixBy(context, `Give ${quote(name)} an empty default`, addDefault(context.agent, name));
}

/** The new parameter is required, and described as on the first edge that already has it. */
export function passOn(context: RuleContext, name: string, moves: readonly Move[]): Fix[] {
  const [first] = moves;
  if (!first) {
    return [];
  }
  const model = settersOf(context.agent, name).find((setter) => setter.kind === 'edge');
  const parameter = { name, isRequired: true, schema: model?.parameter.schema };
  const where =
    moves.length === 1
      ? describeExit(first.from, first.exit)
      : `the ${moves.length} edges that lack it`;
  const changes = moves.flatMap(({ exit }) => addParameter(exit, parameter));
  return [fixBy(context, `Pass ${quote(name)} on ${where}`, changes)];
}
