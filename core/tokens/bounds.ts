import type { CountTokens } from './counter';
import type { Vocabulary } from './vocabulary';

// Numbers that a text's count cannot exceed. Most limits are far enough off for these to settle them.

const SPACE = 0x20;
const APOSTROPHE = 0x27;
const SMALL_A = 0x61;
const SMALL_Z = 0x7a;
const LOWER_CASE_BIT = 0x20;

/** A token is at least one byte of UTF-8, and a UTF-16 unit is at most three. */
export function boundBySize(text: string): number {
  return text.length + 2 * (text.match(/[\u0080-\uFFFF]/g)?.length ?? 0);
}

/**
 * A plain word with the space before it is a piece of its own, and so one token if the vocabulary
 * has it. Every other byte is taken for a token.
 */
export function boundByWords(vocabulary: Vocabulary): CountTokens {
  const utf8 = new TextEncoder();
  return (text) => {
    const bytes = utf8.encode(text);
    let most = bytes.length;
    for (let start = 0; start < bytes.length;) {
      const end = bytes[start] === SPACE ? endOfPlainWord(bytes, start) : start;
      if (end > start && vocabulary.rankOf(bytes, start, end) !== undefined) {
        most -= end - start - 1;
      }
      start = end > start ? end : start + 1;
    }
    return most;
  };
}

/** Of the space at `start`, a letter of ASCII and then small ones. `start` if they are no piece. */
function endOfPlainWord(bytes: Uint8Array, start: number): number {
  if (!isLetter(bytes[start + 1] ?? SPACE)) {
    return start;
  }
  let end = start + 2;
  let next = bytes[end] ?? SPACE;
  while (next >= SMALL_A && next <= SMALL_Z) {
    next = bytes[++end] ?? SPACE;
  }
  // As in "don't", "café" and "USA".
  const mayGoOn = next !== SPACE && (next === APOSTROPHE || next > 0x7f || isLetter(next));
  return mayGoOn ? start : end;
}

function isLetter(byte: number): boolean {
  const small = byte | LOWER_CASE_BIT;
  return small >= SMALL_A && small <= SMALL_Z;
}
