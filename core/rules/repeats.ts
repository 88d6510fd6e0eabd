import type { JsonString } from '../syntax/json-string';

export interface Repeat<Item> {
  readonly item: Item;
  readonly name: JsonString;
  readonly first: Item;
  readonly firstName: JsonString;
}

/** Each item whose name an earlier item already has. */
export function repeatsIn<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => JsonString | undefined,
): Repeat<Item>[] {
  const firsts = new Map<string, Pick<Repeat<Item>, 'first' | 'firstName'>>();
  const repeats: Repeat<Item>[] = [];
  for (const item of items) {
    const name = nameOf(item);
    if (!name) {
      continue;
    }
    const earlier = firsts.get(name.value);
    if (earlier) {
      repeats.push({ item, name, ...earlier });
    } else {
      firsts.set(name.value, { first: item, firstName: name });
    }
  }
  return repeats;
}
