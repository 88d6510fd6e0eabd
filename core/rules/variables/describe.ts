import type { Agent, Exit, Stage } from '../../model/agent';
import { reachableStages } from '../../model/routes';
import { ownTitle, type TitleOf } from '../../model/stages';
import { isSpokenAsWritten } from '../../model/templates';
import { settersOf, type Setter } from '../../symbols/variables/origins';
import type { VariableUse } from '../../symbols/variables/uses';
import { counted, quote, shorten } from '../../syntax/wording';
import type { Report } from '../rule';
import { nameSpan } from '../spans';
import { MAX_RELATED } from './use-groups';

export function describeExit(from: Stage, { destination }: Exit, titleOf = ownTitle): string {
  return `the edge from ${quote(titleOf(from))} to ${quote(destination?.value ?? '')}`;
}

function describeSetter(agent: Agent, setter: Setter, titleOf: TitleOf): string {
  if (setter.kind === 'edge') {
    return describeExit(setter.stage, setter.exit, titleOf);
  }
  const { tool, stage } = setter;
  if (stage && tool.node === stage.node) {
    return `the node ${quote(titleOf(stage))}`;
  }
  const name = quote(tool.name?.value ?? '');
  if (stage) {
    return `the tool ${name} in ${quote(titleOf(stage))}`;
  }
  return tool.key && !agent.generalTools.includes(tool)
    ? `the tool ${name} (which no node has)`
    : `the general tool ${name}`;
}

/** `the edge from "a" to "b" and 2 other places`. */
export function whereSet(agent: Agent, name: string, titleOf: TitleOf): string {
  const setters = settersOf(agent, name);
  const named = setters.slice(0, setters.length > 2 ? 1 : 2).map((setter) => {
    const isLost = setter.stage && !reachableStages(agent).has(setter.stage);
    return describeSetter(agent, setter, titleOf) + (isLost ? ' (which no call reaches)' : '');
  });
  const rest = setters.length - named.length;
  return (rest > 0 ? [...named, counted(rest, 'other place')] : named).join(' and ');
}

export function relatedSetters(agent: Agent, name: string, titleOf: TitleOf): Report['related'] {
  return settersOf(agent, name)
    .slice(0, MAX_RELATED)
    .map((setter) => ({
      span: nameSpan(setter.name),
      message: `Set by ${describeSetter(agent, setter, titleOf)}.`,
    }));
}

/** What happens at a use when the variable has no value. */
export function consequenceAt({ name, template, isInCode }: VariableUse): string {
  if (isInCode) {
    return 'the code reads undefined';
  }
  const written = `{{${shorten(name, 80)}}}`;
  if (template.role === 'operand') {
    return 'the equation has no value to compare';
  }
  if (isSpokenAsWritten(template)) {
    return `the agent says ${written} aloud`;
  }
  const isForModel = template.role === 'prompt' || template.role === 'edge';
  return isForModel ? `the model sees ${written} as written` : `${written} is left as written`;
}
