import { writeJson } from '../syntax/exact-json';
import type { JsonNode } from '../syntax/json-node';
import { Verbatim, type Container, type NewMember, type NewValue } from './change';
import { hasLineEnd, indentAt, lineBefore, type Layout } from './layout';

/** Where a new value goes. */
export interface Slot {
  /** That of the line on which the value starts. */
  readonly indent: string;
  /** Whether the value stays on that line. */
  readonly isInline: boolean;
}

export const INLINE: Slot = { indent: '', isInline: true };

const AT_MOST_A_KEY = /^\s*("[^"]*"\s*:\s*)?$/;

/** The slot that a node is in. A value may spread out if it has its line to itself. */
export function slotOf({ text, isOneLine }: Layout, node: JsonNode): Slot {
  if (isOneLine) {
    return INLINE;
  }
  const { start } = node.span;
  return { indent: indentAt(text, start), isInline: !AT_MOST_A_KEY.test(lineBefore(text, start)) };
}

export function printMember(layout: Layout, { key, value }: NewMember, slot: Slot): string {
  const label = key === undefined ? '' : JSON.stringify(key) + layout.colon;
  return label + printValue(layout, value, slot);
}

export function printValue(layout: Layout, value: NewValue, slot: Slot): string {
  if (isPlain(value)) {
    return writeJson(value);
  }
  if (value instanceof Verbatim) {
    return reindent(layout, value.node, slot.indent);
  }
  if (isNewList(value)) {
    const items = value.map((item) => ({ value: item }));
    return `[${printInside(layout, 'array', items, slot)}]`;
  }
  const properties = Object.entries(value).map(([key, each]) => ({ key, value: each }));
  return `{${printInside(layout, 'object', properties, slot)}}`;
}

/** All that stands between a container's brackets. */
export function printInside(
  layout: Layout,
  kind: Container['kind'],
  members: readonly NewMember[],
  slot: Slot,
): string {
  if (members.length === 0) {
    return '';
  }
  const isPlainList = kind === 'array' && members.every(({ value }) => isPlain(value));
  if (slot.isInline || (isPlainList && layout.inlinesPlainLists)) {
    const printed = members.map((member) => printMember(layout, member, slot));
    return layout.padding[kind] + printed.join(layout.comma) + layout.padding[kind];
  }
  const inner = { indent: slot.indent + layout.indent, isInline: false };
  const lines = members.map(
    (member) => layout.lineEnd + inner.indent + printMember(layout, member, inner),
  );
  return lines.join(',') + layout.lineEnd + slot.indent;
}

/** JSON strings hold no raw line ends, so each one here is layout. */
function reindent({ text }: Layout, { span }: JsonNode, indent: string): string {
  const written = text.slice(span.start, span.end);
  if (!hasLineEnd(written)) {
    return written;
  }
  const oldIndent = indentAt(text, span.start);
  return written.replace(/(?<=[\r\n])[ \t]*(?=\S)/g, (leading) =>
    leading.startsWith(oldIndent) ? indent + leading.slice(oldIndent.length) : leading,
  );
}

function isPlain(value: NewValue): value is string | number | bigint | boolean | null {
  return typeof value !== 'object' || value === null;
}

function isNewList(value: NewValue): value is readonly NewValue[] {
  return Array.isArray(value);
}
