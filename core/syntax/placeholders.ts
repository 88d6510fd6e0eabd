import { onFirstUse } from './cached';
import { matchesIn } from './matches';
import type { Span } from './span';

/** A `{{name}}` in a text. Spans are indexes into that text. */
export interface Placeholder {
  /** With the braces. */
  readonly span: Span;
  /** What stands between the braces, trimmed. It may hold nested placeholders, or be no name. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly nested: readonly Placeholder[];
}

export interface PlaceholderScan {
  /** The outermost ones, in order. */
  readonly placeholders: readonly Placeholder[];
  /** Each `{{` that is not closed on its line. */
  readonly unclosed: readonly Span[];
}

export type VariableLookup = (name: string) => string | undefined;

/** No variable has a longer name. The bound also keeps deep nesting cheap. */
const MAX_PLACEHOLDER_LENGTH = 256;

const nameInAnyScript = onFirstUse(() => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ ./+-]*$/u);
const TOKEN = /\{\{+|\}\}|\n/g;

interface Opening {
  readonly start: number;
  readonly nested: Placeholder[];
}

export function scanPlaceholders(text: string): PlaceholderScan {
  const placeholders: Placeholder[] = [];
  const unclosed: Span[] = [];
  const open: Opening[] = [];

  const abandonOpenings = (): void => {
    for (const { start, nested } of open.splice(0)) {
      unclosed.push({ start, end: start + 2 });
      nested.forEach((placeholder) => placeholders.push(placeholder));
    }
  };

  for (const { 0: token, index } of matchesIn(text, TOKEN)) {
    if (token === '\n') {
      abandonOpenings();
    } else if (token !== '}}') {
      // In `{{{name}}}` the odd brace is text.
      for (let start = index + (token.length % 2); start < index + token.length; start += 2) {
        open.push({ start, nested: [] });
      }
    } else if (index - (open.at(-1)?.start ?? index) > MAX_PLACEHOLDER_LENGTH) {
      abandonOpenings();
    } else {
      const opening = open.pop();
      if (opening) {
        (open.at(-1)?.nested ?? placeholders).push(close(text, opening, index));
      }
    }
  }
  abandonOpenings();
  return { placeholders, unclosed };
}

/** Fills placeholders from the inside out. An unset one stays as written, and a value stays text. */
export function fillPlaceholders(text: string, lookup: VariableLookup): string {
  if (!text.includes('{{')) {
    return text;
  }
  const fillSpan = (span: Span, placeholders: readonly Placeholder[]): string => {
    let filled = '';
    let copiedUpTo = span.start;
    for (const placeholder of placeholders) {
      const inner = { start: placeholder.span.start + 2, end: placeholder.span.end - 2 };
      const name = fillSpan(inner, placeholder.nested);
      filled += text.slice(copiedUpTo, placeholder.span.start);
      filled += lookup(name.trim()) ?? `{{${name}}}`;
      copiedUpTo = placeholder.span.end;
    }
    return filled + text.slice(copiedUpTo, span.end);
  };
  return fillSpan({ start: 0, end: text.length }, scanPlaceholders(text).placeholders);
}

/** The placeholders with all those nested in them, outer before inner. */
export function withNested(placeholders: readonly Placeholder[]): Placeholder[] {
  return placeholders.flatMap((placeholder) => [placeholder, ...withNested(placeholder.nested)]);
}

/**
 * Whether the text between braces can name a variable. No grammar is published, so this follows
 * real files: words in any script, and the punctuation of time zones. `{{...}}` is prose.
 */
export function isVariableName(name: string): boolean {
  return /^\w+$/.test(name) || nameInAnyScript().test(name);
}

function close(text: string, { start, nested }: Opening, closeAt: number): Placeholder {
  const inner = text.slice(start + 2, closeAt);
  const name = inner.trim();
  const nameStart = closeAt - inner.trimStart().length;
  return {
    span: { start, end: closeAt + 2 },
    name,
    nameSpan: { start: nameStart, end: nameStart + name.length },
    nested,
  };
}
