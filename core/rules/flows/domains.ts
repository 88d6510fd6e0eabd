import type { Agent } from '../../model/agent';
import type { Values } from '../../model/equation-search';
import type { Tool } from '../../model/tool';
import { cachedAcrossRenames } from '../../symbols/bases';
import { isOpaque } from '../../symbols/variables/effects';
import { fileOrigins, type FileOrigin } from '../../symbols/variables/origins';
import { quote } from '../../syntax/wording';

/** By variable, its choices, where only extractions of an enum or a boolean set it. */
export const choicesByVariable = cachedAcrossRenames((agent: Agent) => {
  const known = new Map<string, readonly string[]>();
  const hasHiddenSetters = agent.stages.some((stage) => isOpaque(agent, stage));
  for (const [name, origins] of hasHiddenSetters ? [] : fileOrigins(agent)) {
    const choices = origins.map(choicesFrom);
    if (
      origins.some(({ kind }) => kind === 'tool') &&
      choices.every((each) => each !== undefined)
    ) {
      known.set(name, [...new Set(choices.flat())]);
    }
  }
  return known;
});

/** `"plan" is "other" and "age" is not set`. */
export function describeCase(names: readonly string[], values: Values): string {
  const describe = (name: string): string => {
    const value = values.get(name);
    return `${quote(name)} is ${value === undefined ? 'not set' : quote(value)}`;
  };
  return names.slice(0, 3).map(describe).join(' and ');
}

function choicesFrom(origin: FileOrigin): readonly string[] | undefined {
  if (origin.kind === 'default') {
    return origin.value === undefined ? [] : [origin.value];
  }
  return origin.kind === 'tool' ? extractedChoices(origin.tool, origin.name.value) : undefined;
}

function extractedChoices({ effect }: Tool, name: string): readonly string[] | undefined {
  const variables = effect.kind === 'extract' ? effect.variables : [];
  const variable = variables.find((each) => each.name.value === name);
  if (variable?.type === 'boolean') {
    return ['true', 'false'];
  }
  return variable?.type === 'enum' && variable.choices.length > 0 ? variable.choices : undefined;
}
