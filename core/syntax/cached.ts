import type { JsonNode } from './json-node';

const OWN_RESULTS = Symbol('own results');

interface Holder<Result> {
  readonly [OWN_RESULTS]?: Map<object, Result>;
}

/** Computes once for each object, and forgets the result with the object. */
export function cachedPer<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<object, Result>();
  const cached = (key: Key): Result => {
    const own = (key as Holder<Result>)[OWN_RESULTS];
    const store = own ?? results;
    const slot = own ? cached : key;
    let result = store.get(slot);
    if (result === undefined && !store.has(slot)) {
      result = compute(key);
      store.set(slot, result);
    }
    return result as Result;
  };
  return cached;
}

/**
 * Makes an object hold what is cached for it. V8 frees a `WeakMap`'s result that refers to its key
 * only in a full collection, which is costly for what each keystroke replaces.
 */
export function holdingItsResults<Key extends object>(key: Key): Key {
  // Not enumerable, so that a changed copy does not take them along.
  return Object.defineProperty(key, OWN_RESULTS, { value: new Map() });
}

/**
 * Computes once for what a node says. The result must hold no file offset and no node, since it
 * also serves the same node after an edit elsewhere has moved it.
 */
export function cachedByContent<Node extends JsonNode, Result>(
  compute: (node: Node) => Result,
): (node: Node) => Result {
  const cached = cachedPer(compute);
  return (node) => cached((node.origin as Node | undefined) ?? node);
}

/** Runs a search for faults in a node, unless the node's content is known to have none. */
export type UnlessClean = <Fault>(node: JsonNode, search: () => Fault[]) => Fault[];

/** Each kind of search needs its own, and must depend on nothing outside the node. */
export function rememberingClean(): UnlessClean {
  const clean = new WeakSet<JsonNode>();
  return (node, search) => {
    const content = node.origin ?? node;
    if (clean.has(content)) {
      return [];
    }
    const faults = search();
    if (faults.length === 0) {
      clean.add(content);
    }
    return faults;
  };
}
