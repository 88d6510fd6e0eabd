import pLimit from 'p-limit';
import { PlatformError } from '../../remote/platforms/platform';
import { formatCount } from '../../syntax/wording';

/** Neither platform publishes its rate limit, and live calls may share it. */
const AT_ONCE = 2;
const MAX_OUTAGES_IN_A_ROW = 6;

export interface Progress {
  readonly done: number;
  /** Absent while a list is still coming in. */
  readonly total: number | undefined;
}

export type OnProgress = (progress: Progress) => void;

/**
 * Does the work for each item, and gives its result or what the platform had against it. It gives
 * up, and rejects, once the rest would fail too. By then no work is running.
 */
export async function twoAtOnce<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
  onProgress?: OnProgress,
): Promise<{ readonly item: Item; readonly result: Result | PlatformError }[]> {
  const outcomes: { item: Item; result: Result | PlatformError }[] = [];
  const fatal: unknown[] = [];
  let done = 0;
  let outages = 0;
  await pLimit(AT_ONCE).map(items, async (item, index) => {
    if (fatal.length > 0) {
      return;
    }
    try {
      outcomes[index] = { item, result: await work(item) };
      outages = 0;
    } catch (error) {
      const isPlatforms = error instanceof PlatformError;
      outages = isPlatforms && error.fault === 'outage' ? outages + 1 : 0;
      if (!isPlatforms || error.fault === 'key' || outages >= MAX_OUTAGES_IN_A_ROW) {
        fatal.push(error);
        return;
      }
      outcomes[index] = { item, result: error };
    }
    onProgress?.({ done: ++done, total: items.length });
  });
  if (fatal.length > 0) {
    throw fatal[0];
  }
  return outcomes;
}

/** `120 of 500`, or `120` while the total is not known. */
export function describeProgress({ done, total }: Progress): string {
  return total === undefined ? formatCount(done) : `${formatCount(done)} of ${formatCount(total)}`;
}
