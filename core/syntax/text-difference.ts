import type { Span } from './span';

/** The stretch of the old text that was replaced, and by how much the text grew. */
export interface Difference extends Span {
  readonly growth: number;
}

/** Comparing slices is native code, so long common runs are skipped in blocks. */
const BLOCK_LENGTHS = [65_536, 4096, 256, 16, 1];

export function differenceBetween(before: string, after: string): Difference {
  const shorter = Math.min(before.length, after.length);
  const prefix = longestRun(
    shorter,
    (from, to) => before.slice(from, to) === after.slice(from, to),
  );
  const tail = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  const suffix = longestRun(
    shorter - prefix,
    (from, to) => tail(before, from, to) === tail(after, from, to),
  );
  return { start: prefix, end: before.length - suffix, growth: after.length - before.length };
}

function longestRun(limit: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const block of BLOCK_LENGTHS) {
    while (length + block <= limit && isSame(length, length + block)) {
      length += block;
    }
  }
  return length;
}
