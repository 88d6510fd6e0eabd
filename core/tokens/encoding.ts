import encoding from 'js-tiktoken/ranks/o200k_base';

// o200k_base, the encoding of OpenAI's current models. The build runs this module and ships its
// results: see scripts/prebuilt-encoding.mjs.

/** Splits a text into the pieces that no token crosses. */
export const pattern = encoding.pat_str;

/** js-tiktoken has two words of header, and then every token in base64, by rank. */
const tokens = encoding.bpe_ranks.split(' ').slice(2).map(atob);

export const tokenCount = tokens.length;

/** Each token's length, and then its bytes. */
export const table = Uint8Array.from(
  tokens.map((token) => String.fromCharCode(token.length) + token).join(''),
  (character) => character.charCodeAt(0),
);
