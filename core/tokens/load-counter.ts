import { createCounter, type CountTokens } from './counter';

let loading: Promise<CountTokens> | undefined;
let loaded: CountTokens | undefined;

/** The counter for o200k_base, the encoding of OpenAI's current models. */
export function loadCounter(): Promise<CountTokens> {
  loading ??= import('js-tiktoken/ranks/o200k_base').then(({ default: encoding }) => {
    loaded = createCounter(encoding);
    return loaded;
  });
  return loading;
}

/** The counter, for work that must not wait for it. */
export function counterIfLoaded(): CountTokens | undefined {
  return loaded;
}
