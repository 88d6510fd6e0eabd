interface Course {
  readonly stretches: readonly { readonly x: number; readonly top: number }[];
}

/** Lines can cross only where they curve from one row to the next. */
export function crossingsIn(lines: readonly Course[]): number {
  const curves = lines.flatMap(({ stretches }) =>
    stretches.slice(1).map(({ x, top }, index) => ({
      row: Math.round(top),
      from: stretches[index]?.x ?? x,
      to: x,
    })),
  );
  let crossings = 0;
  for (const one of curves) {
    for (const other of curves) {
      if (one.row === other.row && one.from < other.from && one.to > other.to) {
        crossings++;
      }
    }
  }
  return crossings;
}

/** The same order for the same seed, so that a file always gets the same picture. */
export function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  return items
    .map((item, index) => ({ item, key: Math.imul((index + seed) ** 3, 0x9e3779b1) }))
    .sort((first, second) => first.key - second.key)
    .map(({ item }) => item);
}
