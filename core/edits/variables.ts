import { KEYS } from '../dialects/keys';
import { stageKeysOf } from '../dialects/stage-keys';
import { dialgemAgentAround } from '../dialects/wrappers';
import type { Agent, Exit } from '../model/agent';
import type { Parameters } from '../model/parameters';
import {
  isAbsentOrNull,
  nodesAround,
  propertyOf,
  valueAt,
  type JsonNode,
  type JsonObject,
} from '../syntax/json-node';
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
  const { list, start } = stageKeysOf(agent);
  return setWithin(holderOfDefaults(agent), KEYS.defaults, { key: name, value }, [start, list]);
}

/** Defaults in a Dialgem flow would hide those of the agent around it. */
function holderOfDefaults({ node, root }: Agent): JsonObject {
  const around = nodesAround(root, node.span.start).filter((each) => each.kind === 'object');
  const wrappers = around.slice(0, around.indexOf(node)).reverse();
  return valueAt(node, KEYS.defaults) ? node : (dialgemAgentAround(node, wrappers) ?? node);
}
