import { fillPlaceholders, scanPlaceholders, type VariableLookup } from '../syntax/placeholders';
import type { Refusal } from '../syntax/refusal';

/** All that a host name and a port are made of. */
const HOST_TEXT = /^[\p{L}\p{N}_.:[\]-]*$/u;
const BEFORE_THE_PATH = /^[^/?#]*\/\/[^/?#]*$/;
const DOT_SEGMENT = /\/(\.|%2e){1,2}(?=\/|$)/gi;

/**
 * A tool's URL with its variables filled as data: a value cannot add a segment, a parameter or a
 * fragment. Only a variable at the very start, as in `{{base_url}}/slots`, is itself a URL.
 */
export function fillUrl(template: string, lookup: VariableLookup): URL | Refusal {
  const text = template.trim();
  let filled = '';
  let skeleton = '';
  let copiedUpTo = 0;
  for (const { span } of scanPlaceholders(text).placeholders) {
    const literal = text.slice(copiedUpTo, span.start);
    const value = fillPlaceholders(text.slice(span.start, span.end), lookup);
    const isBase = span.start === 0;
    skeleton += literal;
    const isInHost = BEFORE_THE_PATH.test(skeleton);
    if ((isBase || isInHost) && value.includes('{{')) {
      return { reason: `Its URL needs a value for ${value}.` };
    }
    filled += literal + (isBase || (isInHost && HOST_TEXT.test(value)) ? value : encode(value));
    skeleton += isBase ? value : 'x';
    copiedUpTo = span.end;
  }
  filled += text.slice(copiedUpTo);
  skeleton += text.slice(copiedUpTo);

  // No encoding keeps a URL parser from reading `..` as "up one level".
  if (countDotSegments(filled) > countDotSegments(skeleton)) {
    return { reason: 'A variable in its URL is "." or "..", which would change the path.' };
  }
  const url = URL.canParse(filled) ? new URL(filled) : undefined;
  return url && ['http:', 'https:'].includes(url.protocol)
    ? url
    : { reason: 'Its URL is not a valid http or https address.' };
}

/** Percent-encodes a value. `encodeURIComponent` would throw on half a surrogate pair. */
export function encode(value: string): string {
  return new URLSearchParams([['', value]]).toString().slice(1).replaceAll('+', '%20');
}

function countDotSegments(url: string): number {
  return url.split(/[?#]/, 1)[0]?.match(DOT_SEGMENT)?.length ?? 0;
}
