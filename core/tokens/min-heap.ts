export class MinHeap {
  private readonly items: number[] = [];

  push(item: number): void {
    let index = this.items.length;
    while (index > 0 && this.at((index - 1) >> 1) > item) {
      const parent = (index - 1) >> 1;
      this.items[index] = this.at(parent);
      index = parent;
    }
    this.items[index] = item;
  }

  pop(): number | undefined {
    const smallest = this.items[0];
    const last = this.items.pop();
    if (last === undefined || this.items.length === 0) {
      return smallest;
    }
    let index = 0;
    for (
      let child = this.smallerChild(0);
      this.at(child) < last;
      child = this.smallerChild(child)
    ) {
      this.items[index] = this.at(child);
      index = child;
    }
    this.items[index] = last;
    return smallest;
  }

  private smallerChild(index: number): number {
    const left = 2 * index + 1;
    return this.at(left + 1) < this.at(left) ? left + 1 : left;
  }

  private at(index: number): number {
    return this.items[index] ?? Infinity;
  }
}
