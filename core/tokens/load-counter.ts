import { boundByWords } from './bounds';
import { createCounter, type CountTokens } from './counter';
import { Vocabulary } from './vocabulary';

export interface Tokenizer {
  readonly count: CountTokens;
  /** Never less than `count`, and several times as fast. */
  readonly bound: CountTokens;
}

/** Enough for nearly every word of plain English. */
const COMMON_TOKENS = 32_768;

let loading: Promise<CountTokens> | undefined;
let loaded: Tokenizer | undefined;

export function loadCounter(): Promise<CountTokens> {
  loading ??= import('./encoding').then(({ pattern, table, tokenCount }) => {
    // Most checks get by with the bound, and so never index the rare tokens.
    let exact: CountTokens | undefined;
    loaded = {
      count: (text) => (exact ??= createCounter(pattern, new Vocabulary(table, tokenCount)))(text),
      bound: boundByWords(new Vocabulary(table, COMMON_TOKENS)),
    };
    return loaded.count;
  });
  return loading;
}

/** For work that must not wait for it. */
export function tokenizerIfLoaded(): Tokenizer | undefined {
  return loaded;
}
