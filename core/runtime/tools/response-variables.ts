import type { Tool } from '../../model/tool';
import { isList, isRecord, type JsonValue } from '../../syntax/json-node';
import { parseRecord } from './json-text';
import { toVariables, type Variables } from '../variables/variables';

/** The values at the tool's paths in a result that is a JSON object. A missing one sets nothing. */
export function readResponseVariables({ responseVariables }: Tool, text: string): Variables {
  const response = responseVariables.length > 0 ? parseRecord(text) : undefined;
  const found = responseVariables.map(
    ({ name, path }) => [name.value, valueAtPath(response, path) ?? null] as const,
  );
  return toVariables(Object.fromEntries(found));
}

/** `data`, `items` and `0` for `data.items[0]`. */
export function keysOfPath(path: string): string[] {
  // Whether the platform takes JSONPath's `$.` is not documented. People write it, so we do.
  const keys = path
    .trim()
    .replace(/^\$(?=[.[])/, '')
    .match(/[^.[\]"']+/g);
  return keys ?? [];
}

function valueAtPath(root: JsonValue | undefined, path: string): JsonValue | undefined {
  const keys = keysOfPath(path);
  return keys.length > 0 ? keys.reduce(childOf, root) : undefined;
}

function childOf(value: JsonValue | undefined, key: string): JsonValue | undefined {
  if (isList(value)) {
    return value[Number(key)];
  }
  return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}
