/** The index of the last item whose key is at most `limit`, or -1. Keys must be in rising order. */
export function lastIndexAtMost<Item>(
  items: readonly Item[],
  limit: number,
  keyOf: (item: Item) => number,
): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle] as Item) <= limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}
