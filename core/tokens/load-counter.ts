import { boundByWords } from './bounds';
import { createCounter, type CountTokens } from './counter';
import { Vocabulary } from './vocabulary';

export interface Tokenizer {
  readonly count: CountTokens;
  /** Never less than `count`, and several times as fast. */
  readonly bound: CountTokens;
}

let loading: Promise<CountTokens> | undefined;
let loaded: Tokenizer | undefined;

export function loadCounter(): Promise<CountTokens> {
  loading ??= import('./encoding').then(({ pattern, table }) => {
    const vocabulary = new Vocabulary(table);
    loaded = { count: createCounter(pattern, vocabulary), bound: boundByWords(vocabulary) };
    return loaded.count;
  });
  return loading;
}

/** For work that must not wait for it. */
export function tokenizerIfLoaded(): Tokenizer | undefined {
  return loaded;
}
