import retellSchema from '../../schemas/retell.schema.json';
import type { Dialect } from '../model/dialect';
import type { Tool } from '../model/tool';
import {
  isAbsentOrNull,
  stringAt,
  valueAt,
  type JsonArray,
  type JsonNode,
} from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';

// What keeps a tool from working although its shape is right. Sources: retell-sdk 5.66.1, Dialgem's
// SDK, and users' reports of refused saves.

const TOOL_TYPES: Readonly<Record<Dialect['id'], readonly string[]>> = {
  retell: retellSchema.definitions.tool.properties.type.examples,
  dialgem: [
    'custom',
    'end_call',
    'transfer_call',
    'press_digit',
    'agent_swap',
    'check_availability_cal',
    'book_appointment_cal',
  ],
};

const RETIRED_TYPES = ['check_availability_cal', 'book_appointment_cal'];

const MAP_KEYS = ['headers', 'query_params', 'response_variables'];

export const SPEAKS_AFTER_KEY = 'speak_after_execution';

/** Files that came over from Retell keep its types, and Dialgem's flows use them. */
export function knownToolTypes({ id }: Dialect): readonly string[] {
  return [...new Set([...TOOL_TYPES[id], ...TOOL_TYPES.retell])];
}

export function typeStringOf({ node }: Tool, { keys }: Dialect): JsonString | undefined {
  return stringAt(node, keys.toolType) ?? stringAt(node, 'type');
}

export function isRetired({ type = '' }: Tool): boolean {
  return RETIRED_TYPES.includes(type);
}

/** Older files have a flat `number` in place of the destination. */
export function lacksDestination({ node, type }: Tool): boolean {
  const destination = valueAt(node, 'transfer_destination');
  const isBlank = (value: JsonNode | undefined): boolean =>
    value?.kind === 'string' && value.value.trim() === '';
  const isGiven = isAbsentOrNull(destination)
    ? !isAbsentOrNull(valueAt(node, 'number')) && !isBlank(valueAt(node, 'number'))
    : !isBlank(
        valueAt(
          destination,
          stringAt(destination, 'type')?.value === 'inferred' ? 'prompt' : 'number',
        ),
      );
  return type === 'transfer_call' && !isGiven;
}

/** The settings that Retell takes as a map, and that are written as a list. */
export function listsForMaps({ node }: Tool): { key: string; list: JsonArray }[] {
  return MAP_KEYS.flatMap((key) => {
    const list = valueAt(node, key);
    return list?.kind === 'array' ? { key, list } : [];
  });
}
