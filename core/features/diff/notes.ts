import type { Settings } from '../../dialects/canonical/parts';
import type { Dialect } from '../../model/dialect';
import { quoteList } from '../../syntax/wording';

const MAX_KEYS_NAMED = 12;

export function noteOnKinds(before: Dialect, after: Dialect): string | undefined {
  if (before.kind === after.kind) {
    return undefined;
  }
  return (
    `Only the ${before.kind === 'flow' ? 'old' : 'new'} version is a conversation flow. ` +
    'States were paired with nodes by name, and edges by destination. ' +
    'Tools were compared by name, wherever they are defined, and their order was not.'
  );
}

/** The API gives an agent without its wrapper, so a missing wrapper does not say that it is gone. */
export function noteOnWrapper(
  before: Settings | undefined,
  after: Settings | undefined,
): string | undefined {
  const keys = Object.keys((before ?? after)?.settings ?? {});
  if ((before && after) || keys.length === 0) {
    return undefined;
  }
  const side = before ? 'old' : 'new';
  const named = quoteList(keys, MAX_KEYS_NAMED);
  return `Only the ${side} version has a wrapper, so its settings were not compared: ${named}.`;
}

export function noteOnRedundant(keys: readonly string[]): string | undefined {
  const named = quoteList(keys, MAX_KEYS_NAMED);
  return keys.length === 0
    ? undefined
    : `Written differently, but null, empty, absent or the default on both sides: ${named}.`;
}

/** The keys that set nothing on either side, but not in the same way. */
export function redundantDifferences(
  { spelling: before }: Settings,
  { spelling: after }: Settings,
): string[] {
  if (!before || !after) {
    return [];
  }
  const meaningful = new Set([...before.meaningful, ...after.meaningful]);
  const old = new Map(Object.entries(before.redundant));
  const current = new Map(Object.entries(after.redundant));
  return [...old.keys(), ...current.keys()].filter(
    (key) =>
      !meaningful.has(key) && JSON.stringify(old.get(key)) !== JSON.stringify(current.get(key)),
  );
}
