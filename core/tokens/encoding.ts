import encoding from 'js-tiktoken/ranks/o200k_base';
import { packVocabulary } from './vocabulary';

// o200k_base, the encoding of OpenAI's current models. The build runs this module and ships its
// results: see scripts/prebuilt-encoding.mjs.

/** Splits a text into the pieces that no token crosses. */
export const pattern = encoding.pat_str;

export const table = packVocabulary(encoding.bpe_ranks);
