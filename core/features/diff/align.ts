import { diffArrays } from 'diff';

/** Words, spaces and marks that are in both texts, or in only one. */
export interface Part {
  readonly value: readonly string[];
  readonly added?: boolean;
  readonly removed?: boolean;
}

/** The search is quadratic in the number of edits. Past this many, a stretch counts as rewritten. */
const MAX_EDITS = 2000;
/** In a text that repeats itself, each edit can also cost a walk through all of it. */
const MAX_STEPS = 50_000_000;
/** So few tokens are always searched. */
const FEW_TOKENS = 200;
const MIN_SHARED_PHRASES = 1 / 3;

/** The parts that turn one list of tokens into the other, in order. */
export function align(before: readonly string[], after: readonly string[]): Part[] {
  const head = commonLength(before, after);
  const tail = commonLength(before.slice(head).reverse(), after.slice(head).reverse());
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const maxEditLength = Math.min(MAX_EDITS, MAX_STEPS / (removed.length + added.length));
  const found = isRewritten(removed, added)
    ? undefined
    : diffArrays(removed, added, { maxEditLength });
  const parts = [
    { value: before.slice(0, head) },
    ...(found ?? [
      { value: removed, removed: true },
      { value: added, added: true },
    ]),
    { value: before.slice(before.length - tail) },
  ];
  return parts.filter(({ value }) => value.length > 0);
}

function commonLength(first: readonly string[], second: readonly string[]): number {
  const index = first.findIndex((token, at) => token !== second[at]);
  return index < 0 ? first.length : index;
}

/** Texts with few phrases in common take longest to search, and what is found is only noise. */
function isRewritten(before: readonly string[], after: readonly string[]): boolean {
  if (Math.min(before.length, after.length) <= FEW_TOKENS) {
    return false;
  }
  const [old, current] = [phrasesOf(before), phrasesOf(after)];
  const shared = [...old].filter((phrase) => current.has(phrase));
  return shared.length < MIN_SHARED_PHRASES * Math.min(old.size, current.size);
}

/** Each two words that follow one another. */
function phrasesOf(tokens: readonly string[]): Set<string> {
  const words = tokens.filter((token) => token.trim() !== '');
  return new Set(words.map((word, index) => `${word} ${words[index + 1] ?? ''}`));
}
