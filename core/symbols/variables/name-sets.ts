/**
 * An immutable set of names: a binary tree with 32 names to a leaf, and 0 for an empty part.
 * A set shares all but one branch with the set that it grew from, and the operations skip what two
 * sets share. So each of many states can have its own set of many variables, in near linear time.
 */
export type NameSet = number | Branch;

interface Branch {
  readonly low: NameSet;
  readonly high: NameSet;
}

export const NO_NAMES: NameSet = 0;

/** Makes and reads the sets that can be drawn from one list of names. */
export interface NameSets {
  has(set: NameSet, name: string): boolean;
  with(set: NameSet, names: readonly string[]): NameSet;
}

const LEAF_SIZE = 32;

/** Sets share the most if names that are added together are near each other in the list. */
export function nameSetsOver(names: Iterable<string>): NameSets {
  const indexes = new Map([...new Set(names)].map((name, index) => [name, index]));
  let capacity = LEAF_SIZE;
  while (capacity < indexes.size) {
    capacity *= 2;
  }
  return {
    has(set, name) {
      const index = indexes.get(name);
      return index !== undefined && hasIndex(set, index, capacity);
    },
    with(set, added) {
      return added.reduce((grown, name) => {
        const index = indexes.get(name);
        return index === undefined ? grown : withIndex(grown, index, capacity);
      }, set);
    },
  };
}

export function union(first: NameSet, second: NameSet): NameSet {
  if (typeof first === 'number' && typeof second === 'number') {
    return first | second;
  }
  if (typeof first === 'number' || first === second) {
    return second;
  }
  if (typeof second === 'number') {
    return first;
  }
  return branch(union(first.low, second.low), union(first.high, second.high), first, second);
}

/** Gives `first` itself if it loses nothing, so that `===` tells whether a set has changed. */
export function intersection(first: NameSet, second: NameSet): NameSet {
  if (typeof first === 'number' && typeof second === 'number') {
    return first & second;
  }
  if (typeof first === 'number' || typeof second === 'number') {
    return NO_NAMES;
  }
  if (first === second) {
    return first;
  }
  const low = intersection(first.low, second.low);
  return branch(low, intersection(first.high, second.high), first, second);
}

function hasIndex(set: NameSet, index: number, capacity: number): boolean {
  if (typeof set === 'number') {
    return (set & (1 << (index % LEAF_SIZE))) !== 0;
  }
  const half = capacity / 2;
  return hasIndex(index < half ? set.low : set.high, index % half, half);
}

function withIndex(set: NameSet, index: number, capacity: number): NameSet {
  if (capacity === LEAF_SIZE) {
    return union(set, 1 << index);
  }
  const old = typeof set === 'number' ? { low: NO_NAMES, high: NO_NAMES } : set;
  const half = capacity / 2;
  return index < half
    ? branch(withIndex(old.low, index, half), old.high, old)
    : branch(old.low, withIndex(old.high, index - half, half), old);
}

/** Reuses a branch that has these halves already, which is what keeps sets shared. */
function branch(low: NameSet, high: NameSet, first: Branch, second = first): NameSet {
  if (low === first.low && high === first.high) {
    return first;
  }
  if (low === second.low && high === second.high) {
    return second;
  }
  return low === NO_NAMES && high === NO_NAMES ? NO_NAMES : { low, high };
}
