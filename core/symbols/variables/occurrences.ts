import type { Agent, Exit, Stage } from '../../model/agent';
import type { JsonString } from '../../syntax/json-string';
import { wholeString, type Occurrence } from '../symbol';
import { originsIn } from './origins';
import { spanOfUse, type VariableUse } from './uses';

/** The strings that are a variable's name. A tool's arguments are no variables. */
export function variableNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  const origins = originsIn(agent, stage);
  const required = stage?.exits.flatMap(requiredProperties) ?? [];
  return [
    ...origins.flatMap(({ name }) => wholeString(name, 'variable', 'definition')),
    ...required.flatMap((name) => wholeString(name, 'variable', 'reference')),
  ];
}

export function occurrenceOfUse(use: VariableUse): Occurrence {
  const { name, template } = use;
  return {
    kind: 'variable',
    name,
    role: 'reference',
    span: spanOfUse(use),
    string: template.string,
  };
}

function requiredProperties({ parameters }: Exit): readonly JsonString[] {
  return parameters?.required ?? [];
}
