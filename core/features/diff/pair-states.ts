import type { CanonicalAgent, CanonicalState } from '../../dialects/canonical';
import { pairBy, type Pairing } from './pairing';

/** Two states are one, renamed, if they are at least this alike. */
const MIN_LIKENESS = 0.5;
/** Past this many comparisons, only states with the very same prompt count as renamed. */
const MAX_COMPARISONS = 10_000;

interface Traits {
  readonly state: CanonicalState;
  readonly words: ReadonlySet<string>;
  /** Its tools, and its ways in and out. */
  readonly ties: ReadonlySet<string>;
}

/** Pairs states by name, and the rest by likeness. A pair whose names differ is a rename. */
export function pairStates(before: CanonicalAgent, after: CanonicalAgent): Pairing<CanonicalState> {
  const byName = pairBy(before.states, after.states, (state) => state.name);
  const renames =
    byName.removed.length * byName.added.length <= MAX_COMPARISONS
      ? likeliestPairs(traitsOf(before, byName.removed), traitsOf(after, byName.added))
      : pairBy(
          byName.removed.filter((state) => state.prompt !== ''),
          byName.added,
          (state) => state.prompt,
        ).pairs;
  const renamed = new Set(renames.flat());
  return {
    pairs: [...renames, ...byName.pairs],
    removed: byName.removed.filter((state) => !renamed.has(state)),
    added: byName.added.filter((state) => !renamed.has(state)),
  };
}

function likeliestPairs(
  removed: readonly Traits[],
  added: readonly Traits[],
): [CanonicalState, CanonicalState][] {
  const candidates = removed
    .flatMap((old) =>
      added.map((current) => ({ old, current, likeness: likenessOf(old, current) })),
    )
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((first, second) => second.likeness - first.likeness);
  const taken = new Set<Traits>();
  const pairs: [CanonicalState, CanonicalState][] = [];
  for (const { old, current } of candidates) {
    if (!taken.has(old) && !taken.has(current)) {
      taken.add(old).add(current);
      pairs.push([old.state, current.state]);
    }
  }
  return pairs;
}

/** The prompt says most about what a state is. Its place in the graph alone makes no rename. */
function likenessOf(old: Traits, current: Traits): number {
  const ties = overlapOf(old.ties, current.ties);
  const hasWords = old.words.size + current.words.size > 0;
  return hasWords ? 0.65 * overlapOf(old.words, current.words) + 0.35 * ties : ties;
}

function overlapOf(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  const [smaller, larger] = first.size < second.size ? [first, second] : [second, first];
  let shared = 0;
  for (const item of smaller) {
    shared += larger.has(item) ? 1 : 0;
  }
  return first.size + second.size === 0 ? 1 : (2 * shared) / (first.size + second.size);
}

function traitsOf(agent: CanonicalAgent, states: readonly CanonicalState[]): Traits[] {
  // These names are the ones in question, so they cannot tell states apart.
  const unsettled = new Set(states.map((state) => state.name));
  const settled = (name: string): string => (unsettled.has(name) ? '' : name);
  const waysIn = new Map(states.map((state): [string, string[]] => [state.name, []]));
  for (const { name, edges } of agent.states) {
    edges.forEach((edge) =>
      waysIn.get(edge.name)?.push(`from ${settled(name)} when ${JSON.stringify(edge.settings)}`),
    );
  }
  return states.map((state) => ({
    state,
    words: new Set(state.prompt.toLowerCase().match(/[\p{L}\p{N}_]+/gu)),
    ties: new Set([
      ...(waysIn.get(state.name) ?? []),
      ...state.edges.map((edge) => `to ${settled(edge.name)}`),
      ...state.tools.map((tool) => `tool ${tool.name}`),
      ...(agent.startingState === state.name ? ['start'] : []),
    ]),
  }));
}
