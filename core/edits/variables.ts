import { KEYS } from '../dialects/keys';
import type { Agent, Exit } from '../model/agent';
import type { Parameters } from '../model/parameters';
import { isAbsentOrNull, propertyOf, valueAt, type JsonNode } from '../syntax/json-node';
import { appendAt, BLOCKED, setProperty, setWithin, Verbatim, type Change } from './change';

export interface NewParameter {
  readonly name: string;
  readonly isRequired: boolean;
  /** A schema of the same file to copy. Without one, the parameter is a string. */
  readonly schema?: JsonNode;
}

export function addParameter(
  { node, parameters }: Exit,
  { name, isRequired, schema }: NewParameter,
): readonly Change[] {
  const value = schema ? new Verbatim(schema) : { type: 'string', description: '' };
  if (!parameters) {
    const existing = valueAt(node, KEYS.parameters);
    const required = isRequired ? { required: [name] } : undefined;
    const created = { type: 'object', properties: { [name]: value }, ...required };
    return isAbsentOrNull(existing) || existing?.kind === 'object'
      ? setProperty(node, KEYS.parameters, created)
      : BLOCKED;
  }
  const isPresent = propertyOf(valueAt(parameters.node, 'properties'), name) !== undefined;
  return [
    ...(isPresent ? [] : setWithin(parameters.node, 'properties', { key: name, value })),
    ...(isRequired ? makeRequired(parameters, name) : []),
  ];
}

export function makeRequired(parameters: Parameters, name: string): readonly Change[] {
  return parameters.required.some((each) => each.value === name)
    ? []
    : appendAt(parameters.node, 'required', name);
}

export function addDefault(agent: Agent, name: string, value = ''): readonly Change[] {
  const before = [KEYS.startingState, KEYS.states];
  return setWithin(agent.node, KEYS.defaults, { key: name, value }, before);
}
