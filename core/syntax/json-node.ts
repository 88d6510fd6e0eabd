import type { JsonString } from './json-string';
import { touches, type Span } from './span';

export type JsonNode = JsonObject | JsonArray | JsonString | JsonLiteral;

interface Movable {
  /** The node as it was first read, if an edit elsewhere has since moved it. */
  readonly origin?: JsonNode;
}

export interface JsonObject extends Movable {
  readonly kind: 'object';
  readonly span: Span;
  /** As written: a key may repeat. */
  readonly properties: readonly JsonProperty[];
}

export interface JsonProperty {
  readonly key: JsonString;
  /** Absent while the property is half typed. */
  readonly value: JsonNode | undefined;
}

export interface JsonArray extends Movable {
  readonly kind: 'array';
  readonly span: Span;
  readonly items: readonly JsonNode[];
}

export interface JsonLiteral extends Movable {
  readonly kind: 'literal';
  readonly span: Span;
  readonly value: number | boolean | null;
  /** The digits of an integer that is too long for `value` to hold. */
  readonly longInteger?: string;
}

/** A bigint comes only from `toExactValue`. */
export type JsonValue =
  string | number | bigint | boolean | null | readonly JsonValue[] | JsonRecord;

export interface JsonRecord {
  readonly [key: string]: JsonValue;
}

const NO_PROPERTIES: readonly JsonProperty[] = [];
const NO_NODES: readonly JsonNode[] = [];

/** Up to this many keys, comparing each with the others is faster than a map. */
const FEW_KEYS = 16;

export function readJsonLiteral(
  text: string,
  span: Span,
  value: JsonLiteral['value'],
): JsonLiteral {
  const isLong = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  const longInteger = isLong ? /^-?\d+$/.exec(text.slice(span.start, span.end))?.[0] : undefined;
  return { kind: 'literal', value, longInteger, span, origin: undefined };
}

/** Of a repeated key the last one counts, as it does for the platform. */
export function propertyOf(node: JsonNode | undefined, key: string): JsonProperty | undefined {
  const properties = node?.kind === 'object' ? node.properties : NO_PROPERTIES;
  // No function is called more often, and `findLast` is several times slower.
  for (let index = properties.length - 1; index >= 0; index--) {
    if (properties[index]?.key.value === key) {
      return properties[index];
    }
  }
  return undefined;
}

/** The properties that count: of a repeated key, the last. */
export function propertiesOf(node: JsonNode | undefined): readonly JsonProperty[] {
  if (node?.kind !== 'object') {
    return NO_PROPERTIES;
  }
  const { properties } = node;
  const hasFewDistinctKeys =
    properties.length <= FEW_KEYS &&
    properties.every((property) => propertyOf(node, property.key.value) === property);
  return hasFewDistinctKeys
    ? properties
    : [...new Map(properties.map((property) => [property.key.value, property])).values()];
}

export function valueAt(node: JsonNode | undefined, key: string): JsonNode | undefined {
  return propertyOf(node, key)?.value;
}

export function stringAt(node: JsonNode | undefined, key: string): JsonString | undefined {
  const value = valueAt(node, key);
  return value?.kind === 'string' ? value : undefined;
}

export function objectAt(node: JsonNode | undefined, key: string): JsonObject | undefined {
  const value = valueAt(node, key);
  return value?.kind === 'object' ? value : undefined;
}

export function numberAt(node: JsonNode | undefined, key: string): number | undefined {
  const value = valueAt(node, key);
  return value?.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined;
}

export function booleanAt(node: JsonNode | undefined, key: string): boolean | undefined {
  const value = valueAt(node, key);
  return value?.kind === 'literal' && typeof value.value === 'boolean' ? value.value : undefined;
}

/** The items of the list at `key`; none if that is no list. */
export function itemsAt(node: JsonNode | undefined, key: string): readonly JsonNode[] {
  const value = valueAt(node, key);
  return value?.kind === 'array' ? value.items : NO_NODES;
}

export function objectsAt(node: JsonNode | undefined, key: string): JsonObject[] {
  return itemsAt(node, key).filter((item) => item.kind === 'object');
}

export function stringsAt(node: JsonNode | undefined, key: string): JsonString[] {
  return itemsAt(node, key).filter((item) => item.kind === 'string');
}

export function isAbsentOrNull(node: JsonNode | undefined): boolean {
  return node === undefined || (node.kind === 'literal' && node.value === null);
}

export function propertySpan({ key, value }: JsonProperty): Span {
  return { start: key.span.start, end: (value ?? key).span.end };
}

/** The values directly inside a node. */
export function childrenOf(node: JsonNode): readonly JsonNode[] {
  switch (node.kind) {
    case 'array':
      return node.items;
    case 'object':
      return node.properties.map(({ value }) => value).filter((value) => value !== undefined);
    default:
      return NO_NODES;
  }
}

/** The values that hold `offset`, outermost first. */
export function nodesAround(root: JsonNode | undefined, offset: number): JsonNode[] {
  if (!root || !touches(root.span, offset)) {
    return [];
  }
  const child = childrenOf(root).find((each) => touches(each.span, offset));
  return [root, ...nodesAround(child, offset)];
}

/** What `JSON.parse` would give for the node. */
export function toValue(node: JsonNode): JsonValue {
  switch (node.kind) {
    case 'array':
      return node.items.map(toValue);
    case 'object':
      return toRecord(node);
    default:
      return node.value;
  }
}

export function toRecord(node: JsonObject): JsonRecord {
  const record: Record<string, JsonValue> = {};
  for (const { key, value } of node.properties) {
    if (value && key.value === '__proto__') {
      // Assignment would set the prototype. `Object.fromEntries` would not, but is far slower.
      const descriptor = { enumerable: true, writable: true, configurable: true };
      Object.defineProperty(record, key.value, { ...descriptor, value: toValue(value) });
    } else if (value) {
      record[key.value] = toValue(value);
    }
  }
  return record;
}

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `Array.isArray` would widen the items of a readonly list to `any`. */
export function isList(value: unknown): value is readonly JsonValue[] {
  return Array.isArray(value);
}
