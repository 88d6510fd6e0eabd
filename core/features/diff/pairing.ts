export interface Pairing<Item> {
  /** In the order of the new list. */
  readonly pairs: readonly (readonly [before: Item, after: Item])[];
  readonly removed: readonly Item[];
  readonly added: readonly Item[];
}

/** Pairs the items of two lists by a key. Items that share a key are paired in order. */
export function pairBy<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): Pairing<Item> {
  const waiting = new Map<string, Item[]>();
  for (const item of before.toReversed()) {
    const key = keyOf(item);
    const queue = waiting.get(key) ?? [];
    queue.push(item);
    waiting.set(key, queue);
  }
  const pairs: [Item, Item][] = [];
  const added: Item[] = [];
  for (const item of after) {
    const partner = waiting.get(keyOf(item))?.pop();
    if (partner === undefined) {
      added.push(item);
    } else {
      pairs.push([partner, item]);
    }
  }
  const paired = new Set(pairs.map(([item]) => item));
  return { pairs, removed: before.filter((item) => !paired.has(item)), added };
}
