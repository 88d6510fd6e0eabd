import type { JsonNode } from './json-node';
import { originOf } from './moved';

/** Computes once for each object, and forgets the result with the object. */
export function cachedPer<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) {
      result = compute(key);
      results.set(key, result);
    }
    return result as Result;
  };
}

/**
 * Computes once for what a node says. The result must hold no file offset and no node, since it
 * also serves the same node after an edit elsewhere has moved it.
 */
export function cachedByContent<Node extends JsonNode, Result>(
  compute: (node: Node) => Result,
): (node: Node) => Result {
  const cached = cachedPer(compute);
  return (node) => cached(originOf(node));
}

/** For a pattern with `\p{…}` that few checks need. Building its sets would slow every start. */
export function onFirstUse<Result extends object>(build: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= build());
}
