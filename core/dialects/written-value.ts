import { isSafeNumber } from 'lossless-json';
import {
  isList,
  isRecord,
  propertiesOf,
  type JsonNode,
  type JsonObject,
  type JsonRecord,
  type JsonValue,
} from '../syntax/json-node';

/** A number that a double would round is a record with this one key, which holds its digits. */
const DIGITS = '\0digits';
const DIGITS_AS_JSON = /\{"\\u0000digits":"([^"]*)"\}/g;
/** So are the earlier values of a repeated key. */
const OVERRIDDEN = '\0overridden';

/**
 * An object with its keys sorted, and with what `JSON.parse` would lose: each digit of a number, and
 * the earlier values of a repeated key. `text` is the file's. The node `without` is left out.
 */
export function writtenRecord(node: JsonObject, text: string, without?: JsonNode): JsonRecord {
  const inForce = new Set(propertiesOf(node));
  const entries = new Map<string, JsonValue>();
  const earlier = new Map<string, JsonValue[]>();
  for (const property of node.properties) {
    const { key, value } = property;
    if (!value || value === without) {
      continue;
    }
    if (inForce.has(property)) {
      entries.set(key.value, writtenValue(value, text));
    } else {
      const values = earlier.get(key.value) ?? [];
      values.push(writtenValue(value, text));
      earlier.set(key.value, values);
    }
  }
  for (const [key, values] of earlier) {
    entries.set(`${key} (overridden)`, { [OVERRIDDEN]: JSON.stringify(values) });
  }
  return sortedRecord([...entries]);
}

export function sortedRecord(entries: readonly (readonly [string, JsonValue])[]): JsonRecord {
  return Object.fromEntries(entries.toSorted(([first], [second]) => (first < second ? -1 : 1)));
}

/** Whether a value of `writtenRecord` is a record in the file too. */
export function isWrittenRecord(value: JsonValue | undefined): value is JsonRecord {
  return isRecord(value) && !Object.hasOwn(value, DIGITS) && !Object.hasOwn(value, OVERRIDDEN);
}

/** A secret is known by its key and neighbours. An overridden value has lost both, so each is masked. */
export function maskOverridden(value: JsonValue, maskFor: (text: string) => string): JsonValue {
  if (isList(value)) {
    return value.map((item) => maskOverridden(item, maskFor));
  }
  if (!isRecord(value)) {
    return value;
  }
  const overridden = value[OVERRIDDEN];
  return typeof overridden === 'string'
    ? maskFor(overridden)
    : Object.fromEntries(
        Object.entries(value).map(([key, each]) => [key, maskOverridden(each, maskFor)]),
      );
}

/** A value of `writtenRecord` as JSON on one line. */
export function writtenJson(value: JsonValue): string {
  return JSON.stringify(value).replace(DIGITS_AS_JSON, '$1');
}

function writtenValue(node: JsonNode, text: string): JsonValue {
  if (node.kind === 'array') {
    return node.items.map((item) => writtenValue(item, text));
  }
  if (node.kind === 'object') {
    return writtenRecord(node, text);
  }
  if (typeof node.value !== 'number') {
    return node.value;
  }
  const digits = text.slice(node.span.start, node.span.end);
  return isSafeNumber(digits) ? node.value : { [DIGITS]: digits };
}
