import type { CountTokens } from './counter';
import type { Vocabulary } from './vocabulary';

// Numbers that a text's count cannot exceed. Most limits are far enough off for these to settle them.

const SPACE = 0x20;
const APOSTROPHE = 0x27;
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
    for (let start = 0; start < bytes.length; start++) {
      const end = endOfPlainWord(bytes, start);
      if (end > start && vocabulary.rankOf(bytes, start, end) !== undefined) {
        most -= end - start - 1;
        start = end - 1;
      }
    }
    return most;
  };
}

/** Of a space, a letter of ASCII and then small ones. `start` if no piece of that form is there. */
function endOfPlainWord(bytes: Uint8Array, start: number): number {
  if (bytes[start] !== SPACE || !isSmallLetter((bytes[start + 1] ?? 0) | LOWER_CASE_BIT)) {
    return start;
  }
  let end = start + 2;
  while (isSmallLetter(bytes[end] ?? 0)) {
    end++;
  }
  const next = bytes[end] ?? SPACE;
  // As in "don't", "café" and "USA".
  const mayGoOn = next === APOSTROPHE || next > 0x7f || isSmallLetter(next | LOWER_CASE_BIT);
  return mayGoOn ? start : end;
}

function isSmallLetter(byte: number): boolean {
  return byte >= 0x61 && byte <= 0x7a;
}
