import { secretsIn } from '../../core/dialects/secrets';
import { mergedSpans, type Span } from '../../core/syntax/span';

/** A name that may hold a secret and the word after it, whatever stands between them. */
const LOOSE_PAIR =
  /(?<![\w-])(?=[\w-]{0,64}(?:key|secret|token|passw|auth))(?<holder>[\w-]{1,64})(?=(?:["'“”‘’:=,\s]{1,80}value)?["'“”‘’:=,\s]{1,80}(?:(?:bearer|basic|token) +)?(?<value>[^\s"'“”‘’,}\]]{8,4096}))/dgi;

/** Where the text's secrets are, in order and without overlaps. */
export function spansToMask(text: string): Span[] {
  const spans = secretsIn(text).map(({ span }) => span);
  return mergedSpans([...spans, ...(isJson(text) ? [] : mistypedSecrets(text))]);
}

/** A lost quote or colon hides a secret from the usual search, and puts a frame right on it. */
function mistypedSecrets(text: string): Span[] {
  return [...text.matchAll(LOOSE_PAIR)].flatMap(({ groups, indices }) => {
    const [start, end] = indices?.groups?.value ?? [0, 0];
    const mended = JSON.stringify({ [groups?.holder ?? '']: groups?.value });
    return secretsIn(mended).length > 0 ? { start, end } : [];
  });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text.trim());
    return true;
  } catch {
    return false;
  }
}
