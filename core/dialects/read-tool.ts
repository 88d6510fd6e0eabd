import type {
  ExtractedVariable,
  NamedValue,
  Tool,
  ToolEffect,
  ToolRequest,
  WaitingLine,
} from '../model/tool';
import {
  booleanAt,
  childrenOf,
  numberAt,
  objectsAt,
  propertiesOf,
  stringAt,
  stringsAt,
  valueAt,
  type JsonNode,
  type JsonObject,
} from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { FLOW_KEYS, KEYS } from './keys';
import { readParameters, schemaTemplates } from './read-parameters';

/** Where one dialect's tools differ from the other's. */
export interface ToolConventions {
  readonly typeKey: string;
  readonly defaultType?: string;
  readonly defaultTimeoutMs: number;
  readonly readWaitingLine: (tool: JsonObject) => WaitingLine | undefined;
}

/** Variables are filled in every string at or below these keys. */
const TEMPLATE_KEYS = new Set([
  'description',
  'url',
  'headers',
  'query_params',
  'execution_message_description',
  'speak_during_execution',
  'number',
  'transfer_destination',
  'transfer_option',
  'warm_transfer_option',
  'custom_sip_headers',
  'sms_content',
  'event_type_id',
  'timezone',
  'config',
]);

/** These keys hold schemas, or lists that look enough like one. */
const SCHEMA_KEYS = new Set([KEYS.parameters, 'variables', 'input_schema']);

export function readTool(node: JsonObject, conventions: ToolConventions): Tool {
  // Files that were carried over from Retell keep its key for the type.
  const typeNode = stringAt(node, conventions.typeKey) ?? stringAt(node, 'type');
  const type = typeNode?.value ?? conventions.defaultType;
  return {
    node,
    key: stringAt(node, FLOW_KEYS.toolId),
    name: stringAt(node, KEYS.name),
    type,
    effect: readEffect(node, type, conventions),
    description: stringAt(node, KEYS.description),
    parameters: readParameters(node),
    responseVariables: readNamedValues(node, 'response_variables').map(({ name, value }) => ({
      name,
      path: value.value,
    })),
    waitingLine: conventions.readWaitingLine(node),
    // Retell does not say what an absent flag means. Its dashboard turns it on.
    speaksAfter: booleanAt(node, 'speak_after_execution') ?? true,
    templates: readTemplates(node),
  };
}

/** The strings of a tool, or of an MCP server's entry, in which variables are filled. */
export function readTemplates(node: JsonObject): JsonString[] {
  const found: JsonString[] = [];
  for (const { key, value } of propertiesOf(node)) {
    if (SCHEMA_KEYS.has(key.value)) {
      schemaTemplates(value, found);
    } else if (value && TEMPLATE_KEYS.has(key.value)) {
      stringsIn(value).forEach((string) => found.push(string));
    }
  }
  return found;
}

export function stringsIn(node: JsonNode): JsonString[] {
  return node.kind === 'string' ? [node] : childrenOf(node).flatMap(stringsIn);
}

function readEffect(
  node: JsonObject,
  type: string | undefined,
  conventions: ToolConventions,
): ToolEffect {
  switch (type) {
    case 'custom':
      return { kind: 'request', request: readRequest(node, conventions) };
    case 'extract_dynamic_variable':
    case 'extract_dynamic_variables':
      return { kind: 'extract', variables: objectsAt(node, 'variables').flatMap(readExtracted) };
    case 'end_call':
      return { kind: 'end' };
    case 'transfer_call':
    case 'agent_swap':
    case 'bridge_transfer':
    case 'cancel_transfer':
      return { kind: 'hand-over' };
    case 'code':
      return { kind: 'code', code: stringAt(node, 'code') };
    default:
      return { kind: 'platform' };
  }
}

function readRequest(node: JsonObject, conventions: ToolConventions): ToolRequest {
  const method = stringAt(node, 'method') ?? stringAt(node, 'request_method');
  return {
    url: stringAt(node, 'url'),
    method: method?.value.toUpperCase() ?? 'POST',
    headers: readNamedValues(node, 'headers'),
    query: readNamedValues(node, 'query_params'),
    argumentsAtRoot: booleanAt(node, 'args_at_root') ?? false,
    timeoutMs: numberAt(node, 'timeout_ms') ?? conventions.defaultTimeoutMs,
    retries: numberAt(node, 'max_retry') ?? 0,
  };
}

function readExtracted(node: JsonObject): ExtractedVariable | [] {
  const name = stringAt(node, KEYS.name);
  if (!name) {
    return [];
  }
  return {
    name,
    type: stringAt(node, 'type')?.value,
    description: stringAt(node, KEYS.description),
    choices: stringsAt(node, 'choices').map((choice) => choice.value),
    isRequired: booleanAt(node, 'required') ?? false,
  };
}

/** Accepted files write these both as a map and as a list of pairs. */
function readNamedValues(owner: JsonObject, key: string): NamedValue[] {
  if (!valueAt(owner, key)) {
    return [];
  }
  const fromMap = propertiesOf(valueAt(owner, key)).map(({ key: name, value }) => ({
    name,
    value,
  }));
  const fromList = objectsAt(owner, key).map((pair) => ({
    name: stringAt(pair, 'key') ?? stringAt(pair, 'name'),
    value: stringAt(pair, 'value') ?? stringAt(pair, 'path'),
  }));
  return [...fromMap, ...fromList].flatMap(({ name, value }) =>
    name && value?.kind === 'string' ? { name, value } : [],
  );
}
