import { MinHeap } from './min-heap';
import type { Vocabulary } from './vocabulary';

export type CountTokens = (text: string) => number;

const MAX_REMEMBERED_PIECES = 50_000;
/** A longer substring would keep its whole prompt in memory. */
const MAX_REMEMBERED_LENGTH = 12;

/** A merge is queued as one number, rank * this + position, so the lowest rank comes first. */
const POSITIONS = 2 ** 28;

/** Counts as js-tiktoken's encoder does, which is too slow to build and quadratic on long words. */
export function createCounter(pattern: string, vocabulary: Vocabulary): CountTokens {
  const utf8 = new TextEncoder();
  // OpenAI's `\s` is Unicode's white space, which differs from JavaScript's in U+0085 and U+FEFF.
  const source = pattern
    .replaceAll('\\s', '\\p{White_Space}')
    .replaceAll('\\S', '\\P{White_Space}');
  const pieces = new RegExp(source, 'gu');
  const remembered = new Map<string, number>();

  const countPiece = (piece: string): number => {
    let count = remembered.get(piece);
    if (count === undefined) {
      count = countMerged(utf8.encode(piece), vocabulary);
      if (piece.length <= MAX_REMEMBERED_LENGTH && remembered.size < MAX_REMEMBERED_PIECES) {
        remembered.set(piece, count);
      }
    }
    return count;
  };

  return (text) => (text.match(pieces) ?? []).reduce((sum, piece) => sum + countPiece(piece), 0);
}

/** Byte-pair encoding: joins the neighbours with the lowest rank until no pair is a token. */
function countMerged(bytes: Uint8Array, vocabulary: Vocabulary): number {
  if (vocabulary.rankOf(bytes, 0, bytes.length) !== undefined) {
    return 1;
  }
  // The parts form a linked list, each known by the position of its first byte.
  const next = new Int32Array(bytes.length).map((_, position) => position + 1);
  const previous = next.map((_, position) => position - 1);
  const pairRanks = new Int32Array(bytes.length);
  const merges = new MinHeap();

  const queuePairAt = (position: number): void => {
    const end = next[next[position] ?? bytes.length];
    const rank = end === undefined ? undefined : vocabulary.rankOf(bytes, position, end);
    pairRanks[position] = rank ?? -1;
    if (rank !== undefined) {
      merges.push(rank * POSITIONS + position);
    }
  };

  bytes.forEach((_, position) => queuePairAt(position));
  let parts = bytes.length;
  for (let merge = merges.pop(); merge !== undefined; merge = merges.pop()) {
    const position = merge % POSITIONS;
    const isOutdated = pairRanks[position] !== Math.floor(merge / POSITIONS);
    if (isOutdated) {
      continue;
    }
    const absorbed = next[position] ?? bytes.length;
    const following = next[absorbed] ?? bytes.length;
    next[position] = following;
    previous[following] = position;
    pairRanks[absorbed] = -1;
    parts--;
    queuePairAt(position);
    if (position > 0) {
      queuePairAt(previous[position] ?? 0);
    }
  }
  return parts;
}
