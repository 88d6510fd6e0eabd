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
}

/** From `index` of the value on, the written form is `extra` characters longer than the value. */
interface Shift {
  readonly index: number;
  readonly extra: number;
}

const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g;
const CONTROL_ESCAPES: Readonly<Record<string, string>> = {
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
};

/** Decodes the string token at `span`. A broken escape stays as written; the end quote may lack. */
export function readJsonString(text: string, span: Span): JsonString {
  const written = text.slice(span.start + 1, isClosed(text, span) ? span.end - 1 : span.end);
  const shifts: Shift[] = [];
  if (!written.includes('\\')) {
    return { kind: 'string', value: written, span, shifts };
  }
  let extra = 0;
  const value = written.replace(ESCAPE, (escape: string, at: number) => {
    extra += escape.length - 1;
    shifts.push({ index: at + escape.length - extra, extra });
    return decodeEscape(escape);
  });
  return { kind: 'string', value, span, shifts };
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

function isClosed(text: string, span: Span): boolean {
  if (span.end - span.start < 2 || text[span.end - 1] !== '"') {
    return false;
  }
  let backslashes = 0;
  while (text[span.end - 2 - backslashes] === '\\') {
    backslashes++;
  }
  return backslashes % 2 === 0;
}

function decodeEscape(escape: string): string {
  const letter = escape.charAt(1);
  if (letter === 'u') {
    return String.fromCharCode(Number.parseInt(escape.slice(2), 16));
  }
  return CONTROL_ESCAPES[letter] ?? letter;
}
