import type { CanonicalAgent, CanonicalStage } from '../../dialects/canonical/parts';
import { pairBy, type Pairing } from './pairing';

/** Two stages are one, renamed, if they are at least this alike. */
const MIN_LIKENESS = 0.5;
/** Past this many comparisons, only stages with the very same prompt count as renamed. */
const MAX_COMPARISONS = 10_000;

interface Traits {
  readonly stage: CanonicalStage;
  readonly words: ReadonlySet<string>;
  /** Its tools, and its ways in and out. */
  readonly ties: ReadonlySet<string>;
}

/** Pairs stages by id, and the rest by likeness. A pair whose ids differ is a rename. */
export function pairStages(before: CanonicalAgent, after: CanonicalAgent): Pairing<CanonicalStage> {
  const byId = pairBy(before.stages, after.stages, ({ id, component }) =>
    JSON.stringify([id, id === '' && component]),
  );
  const renames =
    byId.removed.length * byId.added.length <= MAX_COMPARISONS
      ? likeliestPairs(traitsOf(before, byId.removed), traitsOf(after, byId.added))
      : pairBy(
          byId.removed.filter((stage) => stage.prompt !== ''),
          byId.added,
          (stage) => stage.prompt,
        ).pairs;
  const renamed = new Set(renames.flat());
  return {
    pairs: [...renames, ...byId.pairs],
    removed: byId.removed.filter((stage) => !renamed.has(stage)),
    added: byId.added.filter((stage) => !renamed.has(stage)),
  };
}

function likeliestPairs(
  removed: readonly Traits[],
  added: readonly Traits[],
): [CanonicalStage, CanonicalStage][] {
  const candidates = removed
    .flatMap((old) =>
      added.map((current) => ({ old, current, likeness: likenessOf(old, current) })),
    )
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((first, second) => second.likeness - first.likeness);
  const taken = new Set<Traits>();
  const pairs: [CanonicalStage, CanonicalStage][] = [];
  for (const { old, current } of candidates) {
    if (!taken.has(old) && !taken.has(current)) {
      taken.add(old).add(current);
      pairs.push([old.stage, current.stage]);
    }
  }
  return pairs;
}

/** The prompt says most about what a stage is. Its place in the graph alone makes no rename. */
function likenessOf(old: Traits, current: Traits): number {
  const [oldNaming, naming] = [old.stage.naming, current.stage.naming];
  const isNamedAlike = (oldNaming?.title ?? old.stage.id) === (naming?.title ?? current.stage.id);
  // A node with a new id and a new name is a new node. One with a state's name is that state.
  if (oldNaming && naming ? !isNamedAlike : isNamedAlike) {
    return Number(isNamedAlike);
  }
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

function traitsOf(agent: CanonicalAgent, stages: readonly CanonicalStage[]): Traits[] {
  // These ids are the ones in question, so they cannot tell stages apart.
  const unsettled = new Set<string>(stages.map((stage) => stage.id));
  const settled = (name: string): string => (unsettled.has(name) ? '' : name);
  const waysIn = new Map(stages.map((stage): [string, string[]] => [stage.id, []]));
  for (const { id, edges } of agent.stages) {
    edges.forEach((edge) =>
      waysIn.get(edge.name)?.push(`from ${settled(id)} when ${JSON.stringify(edge.settings)}`),
    );
  }
  return stages.map((stage) => ({
    stage,
    words: new Set(stage.prompt.toLowerCase().match(/[\p{L}\p{N}_]+/gu)),
    ties: new Set([
      ...(waysIn.get(stage.id) ?? []),
      ...stage.edges.map((edge) => `to ${settled(edge.name)}`),
      ...stage.tools.map((tool) => `tool ${tool.name}`),
      ...(agent.start === stage.id ? ['start'] : []),
    ]),
  }));
}
