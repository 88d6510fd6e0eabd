/**
 * Finds the rank of a run of bytes. Flat typed arrays load far faster than the maps of js-tiktoken's
 * own encoder, and take a fraction of the memory.
 */
export class Vocabulary {
  /** An open-addressing hash table of where each token's bytes start. Zero is an empty slot. */
  private readonly slots: Uint32Array;

  /** `table` has each token's length and then its bytes, the commonest first. Only the `most` first count. */
  constructor(
    private readonly table: Uint8Array,
    most: number,
  ) {
    // A power of two, at least twice the tokens so that probes stay short.
    const slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * most)));
    const mask = slots.length - 1;
    for (let start = 1, left = most; start < table.length && left > 0; left--) {
      const end = start + (table[start - 1] ?? 0);
      let slot = hashOf(table, start, end) & mask;
      while (slots[slot] !== 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = start;
      start = end + 1;
    }
    this.slots = slots;
  }

  /** A token's place in the table serves as its rank, since only the order of ranks matters. */
  rankOf(source: Uint8Array, start: number, end: number): number | undefined {
    const mask = this.slots.length - 1;
    for (let slot = hashOf(source, start, end) & mask; ; slot = (slot + 1) & mask) {
      const token = this.slots[slot];
      if (!token) {
        return undefined;
      }
      if (this.spells(token, source, start, end)) {
        return token;
      }
    }
  }

  private spells(token: number, source: Uint8Array, start: number, end: number): boolean {
    if (this.table[token - 1] !== end - start) {
      return false;
    }
    for (let index = 0; index < end - start; index++) {
      if (this.table[token + index] !== source[start + index]) {
        return false;
      }
    }
    return true;
  }
}

function hashOf(source: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = start; index < end; index++) {
    hash = Math.imul(hash ^ (source[index] ?? 0), 0x01000193);
  }
  return hash ^ (hash >>> 15);
}
