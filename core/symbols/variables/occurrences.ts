import type { Agent, Edge, State } from '../../model/agent';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import type { Occurrence } from '../occurrences';
import { originsIn } from './origins';
import { spanOfUse, type VariableUse } from './uses';

/** The strings that are a variable's name. A tool's arguments are no variables. */
export function variableNamesIn(agent: Agent, state: State | undefined): Occurrence[] {
  const origins = originsIn(agent, state);
  const required = state?.edges.flatMap(requiredProperties) ?? [];
  return [
    ...origins.map(({ name }) => wholeString(name, 'definition')),
    ...required.map((name) => wholeString(name, 'reference')),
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

function requiredProperties({ parameters }: Edge): readonly JsonString[] {
  return parameters?.required ?? [];
}

function wholeString(string: JsonString, role: Occurrence['role']): Occurrence {
  return { kind: 'variable', name: string.value, role, span: contentSpan(string), string };
}
