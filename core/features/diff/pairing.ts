import { groupedBy } from '../../syntax/grouped';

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
  const waiting = groupedBy(before.toReversed(), keyOf);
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

/** Pairs by the first key, then what is left by the next. An item without a key waits for the next. */
export function pairInTurn<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => string | undefined)[],
): Pairing<Item> {
  const partners = new Map<Item, Item>();
  const taken = new Set<Item>();
  for (const keyOf of keys) {
    const { pairs } = pairBy(
      before.filter((item) => !taken.has(item) && keyOf(item) !== undefined),
      after.filter((item) => !partners.has(item) && keyOf(item) !== undefined),
      (item) => keyOf(item) ?? '',
    );
    for (const [old, current] of pairs) {
      taken.add(old);
      partners.set(current, old);
    }
  }
  return {
    pairs: after.flatMap((item) => {
      const old = partners.get(item);
      return old === undefined ? [] : [[old, item] as const];
    }),
    removed: before.filter((item) => !taken.has(item)),
    added: after.filter((item) => !partners.has(item)),
  };
}

/** The new list's paired items, in their old order and in their new one. Nothing if that is the same. */
export function reordering<Item>(
  before: readonly Item[],
  { pairs }: Pairing<Item>,
): { from: Item[]; to: Item[] } | undefined {
  const partners = new Map(pairs);
  const from = before.map((item) => partners.get(item)).filter((item) => item !== undefined);
  const to = [...partners.values()];
  return from.every((item, index) => item === to[index]) ? undefined : { from, to };
}
