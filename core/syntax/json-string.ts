import { matchesIn } from './matches';
import { lastIndexAtMost } from './sorted-search';
import type { Span } from './span';

/** A string of the file: what it says, and where each character of that is written. */
export interface JsonString {
  readonly kind: 'string';
  readonly value: string;
  /** With the quotes. */
  readonly span: Span;
  /** One for each escape, in order. They hold no file offset, so they outlive a move. */
  readonly shifts: readonly Shift[];
  /** The string as it was first read, if an edit elsewhere has since moved it. */
  readonly origin?: JsonString;
}

/** From `index` of the value on, the written form is `extra` characters longer than the value. */
interface Shift {
  readonly index: number;
  readonly extra: number;
}

const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;
const NO_SHIFTS: readonly Shift[] = [];

/** Decodes the string token at `span`. A broken escape stays as written; the end quote may lack. */
export function readJsonString(text: string, span: Span): JsonString {
  const token = text.slice(span.start, span.end);
  const value = decodeString(token) ?? decodeBroken(token);
  const shifts = token.includes('\\') ? shiftsIn(token.slice(1)) : NO_SHIFTS;
  return { kind: 'string', value, span, shifts, origin: undefined };
}

/** The value of a valid token. Unlike a slice, it does not keep the whole file's text in memory. */
function decodeString(token: string): string | undefined {
  try {
    return JSON.parse(token) as string;
  } catch {
    return undefined;
  }
}

/** Where in the file the character at `index` of the value is written. */
export function offsetOfIndex(string: JsonString, index: number): number {
  const shift = string.shifts[lastIndexAtMost(string.shifts, index, (each) => each.index)];
  return string.span.start + 1 + index + (shift?.extra ?? 0);
}

/** The index in the value for a file offset. An offset inside an escape gives its character. */
export function indexOfOffset(string: JsonString, offset: number): number {
  const written = Math.max(0, offset - string.span.start - 1);
  const before = lastIndexAtMost(string.shifts, written, (each) => each.index + each.extra);
  const next = string.shifts[before + 1];
  const index = written - (string.shifts[before]?.extra ?? 0);
  return Math.min(index, next ? next.index - 1 : string.value.length);
}

/** Where in the file a part of the value is written. */
export function spanOfPart(string: JsonString, part: Span): Span {
  return { start: offsetOfIndex(string, part.start), end: offsetOfIndex(string, part.end) };
}

/** The string without its quotes. */
export function contentSpan(string: JsonString): Span {
  return spanOfPart(string, { start: 0, end: string.value.length });
}

/** How `value` is written between the quotes of a JSON string. */
export function escapeContent(value: string): string {
  return JSON.stringify(value).slice(1, -1);
}

function decodeBroken(token: string): string {
  const isClosed = token.length > 1 && token.replace(ESCAPE, '_').endsWith('"');
  const written = token.slice(1, isClosed ? -1 : undefined);
  return written.replace(ESCAPE, (escape) => decodeString(`"${escape}"`) ?? escape);
}

function shiftsIn(written: string): Shift[] {
  const shifts: Shift[] = [];
  let extra = 0;
  for (const { 0: escape, index } of matchesIn(written, ESCAPE)) {
    extra += escape.length - 1;
    shifts.push({ index: index + escape.length - extra, extra });
  }
  return shifts;
}
