import { matchesIn } from '../../syntax/matches';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import type { Span } from '../../syntax/span';
import { ENGLISH } from './languages/english';
import { GERMAN } from './languages/german';
import { SPANISH } from './languages/spanish';
import type { Vocabulary } from './languages/vocabulary';

export type WordList = keyof Vocabulary;

/** A character of a name, as a pattern. `\p{L}` would make every scan several times slower. */
export const LETTER = String.raw`[\w\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u1FFF\u3040-\uD7FF]`;

/** Several marks may wrap one name: **`x`**. Repeats are bounded to keep every scan linear. */
export const OPENING_MARKS = '[[`*"\'“‘„«]{0,4}';
export const CLOSING_MARKS = '[\\]`*"\'”’“»]{0,4}';

const LANGUAGES = [ENGLISH, GERMAN, SPANISH];

const WORD_PART = `(?:${LETTER}|(?<=${LETTER})-(?=${LETTER})){0,128}`;
const WORD_START = new RegExp(`(?<=(${WORD_PART}))`, 'y');
const WORD_END = new RegExp(WORD_PART, 'y');
const ENDS_IN_LETTER = new RegExp(`${LETTER}$`);

/** The entries of some lists, in all languages. */
export function wordsOf(...lists: WordList[]): string[] {
  return lists
    .flatMap((list) => LANGUAGES.flatMap((language) => language[list].split(',')))
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');
}

/** A pattern for any entry of the lists, up to the end of a word. The longest wins. */
export function anyOf(...lists: WordList[]): string {
  const entries = wordsOf(...lists).sort((first, second) => second.length - first.length);
  const words = entries.filter((entry) => ENDS_IN_LETTER.test(entry));
  const others = entries.filter((entry) => !ENDS_IN_LETTER.test(entry));
  const patterns = [...others, `(?:${words.join('|')})(?!${LETTER})`];
  return `(?:${patterns.join('|').replaceAll('.', '\\.')})`;
}

/** Finds an entry of the lists anywhere in a text. */
export function containing(...lists: WordList[]): RegExp {
  return new RegExp(`(?<!${LETTER})${anyOf(...lists)}`, 'i');
}

/** Tries a sticky pattern at one place, or a global one from there on. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** The word that has `index` in it or at an end. Underscores and hyphens do not split a word. */
export function wordAt(text: string, index: number): Span {
  return {
    start: index - (matchAt(WORD_START, text, index)?.[1]?.length ?? 0),
    end: index + (matchAt(WORD_END, text, index)?.[0].length ?? 0),
  };
}

/** Where a global pattern matches. */
export function spansOf(pattern: RegExp, text: string): Span[] {
  return matchesIn(text, pattern).map(({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
}

/** The spans must be in order and apart. */
export function isInAny(spans: readonly Span[], index: number): boolean {
  return index < (spans[lastIndexAtMost(spans, index, (span) => span.start)]?.end ?? 0);
}
