import {
  isAbsentOrNull,
  propertyOf,
  valueAt,
  type JsonArray,
  type JsonNode,
  type JsonObject,
  type JsonProperty,
} from '../syntax/json-node';
import { escapeContent, spanOfPart, type JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';

/** What should change in a file. `toEdits` works out how that is written in the file's layout. */
export type Change =
  | { readonly kind: 'text'; readonly span: Span; readonly text: string }
  | { readonly kind: 'replace'; readonly node: JsonNode; readonly value: NewValue }
  | Insertion
  | Removal
  | { readonly kind: 'blocked' };

export type Container = JsonObject | JsonArray;

export interface Insertion extends NewMember {
  readonly kind: 'insert';
  readonly container: Container;
  /** The member now at this index will come after the new one. */
  readonly index: number;
}

export interface Removal {
  readonly kind: 'remove';
  readonly container: Container;
  readonly member: JsonNode | JsonProperty;
}

/** An item of a list or, with a key, a property. */
export interface NewMember {
  readonly key?: string;
  readonly value: NewValue;
}

export type NewValue =
  | string
  | number
  | bigint
  | boolean
  | null
  | Verbatim
  | readonly NewValue[]
  | { readonly [key: string]: NewValue };

/** A value of the same file, to be written elsewhere just as its author wrote it. */
export class Verbatim {
  constructor(readonly node: JsonNode) {}
}

/** Stands for a change that would lose something. It cancels the changes that it comes with. */
export const BLOCKED: readonly Change[] = [{ kind: 'blocked' }];

export function isBlocked(changes: readonly Change[]): boolean {
  return changes.some((change) => change.kind === 'blocked');
}

export function replaceString(string: JsonString, value: string): readonly Change[] {
  return replacePart(string, { start: 0, end: string.value.length }, value);
}

/** `part` is in indexes of the string's value. */
export function replacePart(string: JsonString, part: Span, value: string): readonly Change[] {
  return [{ kind: 'text', span: spanOfPart(string, part), text: escapeContent(value) }];
}

export function replaceValue(node: JsonNode, value: NewValue): readonly Change[] {
  return [{ kind: 'replace', node, value }];
}

/** A new property goes before the first of the keys `before` that the object has, or else last. */
export function setProperty(
  object: JsonObject,
  key: string,
  value: NewValue,
  before: readonly string[] = [],
): readonly Change[] {
  const existing = propertyOf(object, key);
  if (existing) {
    return existing.value ? replaceValue(existing.value, value) : BLOCKED;
  }
  const next = object.properties.findIndex((property) => before.includes(property.key.value));
  const index = next < 0 ? object.properties.length : next;
  return [{ kind: 'insert', container: object, index, key, value }];
}

/** Sets a property of the object at `key`, and makes that object if there is none. */
export function setWithin(
  owner: JsonObject,
  key: string,
  member: Required<NewMember>,
  before: readonly string[] = [],
): readonly Change[] {
  const object = valueAt(owner, key);
  if (object?.kind === 'object') {
    return setProperty(object, member.key, member.value);
  }
  return isAbsentOrNull(object)
    ? setProperty(owner, key, { [member.key]: member.value }, before)
    : BLOCKED;
}

export function append(list: JsonArray, value: NewValue): readonly Change[] {
  return [{ kind: 'insert', container: list, index: list.items.length, value }];
}

/** Adds to the list at `key`, and makes that list if there is none. */
export function appendAt(
  owner: JsonObject,
  key: string,
  value: NewValue,
  before: readonly string[] = [],
): readonly Change[] {
  const list = valueAt(owner, key);
  if (list?.kind === 'array') {
    return append(list, value);
  }
  return isAbsentOrNull(list) ? setProperty(owner, key, [value], before) : BLOCKED;
}

export function removeMember(container: Container, member: Removal['member']): readonly Change[] {
  return [{ kind: 'remove', container, member }];
}

/** Removes an item from the list at `key`. */
export function removeAt(owner: JsonObject, key: string, item: JsonNode): readonly Change[] {
  const list = valueAt(owner, key);
  return list?.kind === 'array' ? removeMember(list, item) : BLOCKED;
}
