import { stringify } from 'lossless-json';
import {
  propertiesOf,
  type JsonNode,
  type JsonObject,
  type JsonRecord,
  type JsonValue,
} from './json-node';

/**
 * Like `toValue`, but an integer that a number would round, such as a 19-digit id, is a bigint.
 * `JSON.stringify` refuses those, so write such a value with `writeJson`.
 */
export function toExactValue(node: JsonNode): JsonValue {
  switch (node.kind) {
    case 'array':
      return node.items.map(toExactValue);
    case 'object':
      return toExactRecord(node);
    case 'literal':
      return node.longInteger === undefined ? node.value : BigInt(node.longInteger);
    case 'string':
      return node.value;
  }
}

export function toExactRecord(node: JsonObject): JsonRecord {
  return Object.fromEntries(
    propertiesOf(node).flatMap(({ key, value }) =>
      value ? [[key.value, toExactValue(value)] as const] : [],
    ),
  );
}

/** What `JSON.stringify` gives, with each digit of a bigint. */
export function writeJson(value: unknown, indent?: number | string): string {
  return stringify(value, undefined, indent) ?? 'null';
}
