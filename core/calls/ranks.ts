/** Compares as words are in a dictionary: the first difference decides. */
export function compareRanks(one: readonly number[], other: readonly number[]): number {
  return one.map((value, index) => value - (other[index] ?? 0)).find((gap) => gap !== 0) ?? 0;
}
