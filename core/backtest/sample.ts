import { compareRanks } from '../calls/ranks';

/** Keeps the items of lowest rank, of more than would fit in memory. */
export class Sample<Item> {
  #kept: { readonly item: Item; readonly rank: readonly number[] }[] = [];

  constructor(
    private readonly size: number,
    private readonly onDrop: (item: Item) => void,
  ) {}

  add(item: Item, rank: readonly number[]): void {
    this.#kept.push({ item, rank });
    if (this.#kept.length > 2 * this.size) {
      this.#trim();
    }
  }

  /** Lowest rank first. */
  take(): Item[] {
    this.#trim();
    return this.#kept.map(({ item }) => item);
  }

  #trim(): void {
    this.#kept.sort((one, other) => compareRanks(one.rank, other.rank));
    this.#kept.splice(this.size).forEach(({ item }) => this.onDrop(item));
  }
}
