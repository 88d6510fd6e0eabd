/** A power of two, over twice the 200,000 tokens so that probes stay short. */
const SLOTS = 1 << 19;
const BOUNDS = SLOTS / 2;
const BYTES_START = (SLOTS + BOUNDS) * Uint32Array.BYTES_PER_ELEMENT;

/** Finds the rank of a run of bytes, in one flat table that is ready as soon as it is read. */
export class Vocabulary {
  /** An open-addressing hash table of rank + 1. Zero is an empty slot. */
  readonly slots: Uint32Array;
  /** Token `rank` is `bytes[bounds[rank]..bounds[rank + 1]]`. */
  readonly bounds: Uint32Array;
  readonly bytes: Uint8Array;

  constructor(table: Uint8Array) {
    const words = new Uint32Array(table.buffer, table.byteOffset, SLOTS + BOUNDS);
    this.slots = words.subarray(0, SLOTS);
    this.bounds = words.subarray(SLOTS);
    this.bytes = table.subarray(BYTES_START);
  }

  rankOf(source: Uint8Array, start: number, end: number): number | undefined {
    const entry = this.slots[this.slotFor(source, start, end)];
    return entry ? entry - 1 : undefined;
  }

  /** The slot that holds these bytes, or the empty one in which they belong. */
  slotFor(source: Uint8Array, start: number, end: number): number {
    for (let slot = hashOf(source, start, end); ; slot = (slot + 1) % SLOTS) {
      const entry = this.slots[slot];
      if (!entry || this.spells(entry - 1, source, start, end)) {
        return slot;
      }
    }
  }

  private spells(rank: number, source: Uint8Array, start: number, end: number): boolean {
    const tokenStart = this.bounds[rank] ?? 0;
    if ((this.bounds[rank + 1] ?? 0) - tokenStart !== end - start) {
      return false;
    }
    for (let index = 0; index < end - start; index++) {
      if (this.bytes[tokenStart + index] !== source[start + index]) {
        return false;
      }
    }
    return true;
  }
}

/** The table for js-tiktoken's form: two words of header, then every token in base64, by rank. */
export function packVocabulary(ranks: string): Uint8Array {
  const tokens = ranks.split(' ').slice(2).map(atob);
  const table = new Uint8Array(tokens.reduce((size, { length }) => size + length, BYTES_START));
  const vocabulary = new Vocabulary(table);
  const { slots, bounds, bytes } = vocabulary;
  let end = 0;
  tokens.forEach((token, rank) => {
    const start = end;
    for (const character of token) {
      bytes[end++] = character.charCodeAt(0);
    }
    bounds[rank + 1] = end;
    slots[vocabulary.slotFor(bytes, start, end)] = rank + 1;
  });
  return table;
}

function hashOf(source: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < end; index++) {
    hash = Math.imul(hash ^ (source[index] ?? 0), 0x01000193);
  }
  return (hash ^ (hash >>> 15)) & (SLOTS - 1);
}
