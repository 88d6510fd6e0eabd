import { CONDITION_KEYS } from '../../dialects/canonical/flow-edge';
import type { Settings } from '../../dialects/canonical/parts';
import { transitionName } from '../../model/stages';
import type { Change, PartKind, Place } from './change';
import { redundantDifferences } from './notes';
import { pairBy } from './pairing';
import { leavesBeside, type Leaf } from './settings';
import { leavesSideBySide, promptsSideBySide } from './side-by-side';
import { differs, excerptsOf, hunksBetween, wholeExcerptOf } from './word-diff';

/** Compares settings and prompts, and keeps count of what differs without being a change. */
export class ValueComparison {
  /** By a renamed state's new name. */
  readonly mentions = new Map<string, number>();
  readonly redundantKeys = new Set<string>();

  constructor(private readonly newNames: ReadonlyMap<string, string>) {}

  ofSettings(
    kind: PartKind | 'setting',
    place: Place,
    before: Settings,
    after: Settings,
  ): Change[] {
    redundantDifferences(before, after).forEach((key) => this.redundantKeys.add(key));
    const leaves = pairBy(leavesBeside(before, after), leavesBeside(after, before), (leaf) =>
      JSON.stringify(leaf.path),
    );
    const change = (old: Leaf | undefined, current: Leaf | undefined): Change => {
      const [from, to] = leavesSideBySide(old, current);
      const key = (current ?? old)?.path.join('.') ?? '';
      const isFormula = place.exit !== undefined && key === CONDITION_KEYS.equation;
      const hunks = hunksBetween(from ?? '', to ?? '');
      const excerpts = isFormula ? wholeExcerptOf(hunks) : excerptsOf(hunks);
      return { kind: `${kind}-changed`, ...place, key, from, to, excerpts };
    };
    return [
      ...leaves.removed.map((leaf) => change(leaf, undefined)),
      ...leaves.added.map((leaf) => change(undefined, leaf)),
      ...leaves.pairs.filter((pair) => this.leavesDiffer(...pair)).map((pair) => change(...pair)),
    ];
  }

  private leavesDiffer({ value: before, path }: Leaf, { value: after }: Leaf): boolean {
    const isProse =
      typeof before === 'string' && typeof after === 'string' && path.at(-1) === 'description';
    return isProse
      ? this.textsDiffer(before, after)
      : JSON.stringify(before) !== JSON.stringify(after);
  }

  ofPrompt(place: Place, before: string, after: string): Change[] {
    if (!this.textsDiffer(before, after)) {
      return [];
    }
    const excerpts = excerptsOf(hunksBetween(...promptsSideBySide(before, after)));
    return [{ kind: 'prompt-changed', ...place, excerpts }];
  }

  /** A text in which only renamed states changed is part of those renames, and is counted there. */
  private textsDiffer(before: string, after: string): boolean {
    if (before === after || this.newNames.size === 0) {
      return before !== after;
    }
    const renamed = hunksBetween(before, after)
      .filter(differs)
      .map(({ removed, added }) => this.renameBehind(removed, added));
    if (!renamed.every((name) => name !== undefined)) {
      return true;
    }
    renamed.forEach((name) => this.mentions.set(name, (this.mentions.get(name) ?? 0) + 1));
    return false;
  }

  private renameBehind(removed: string, added: string): string | undefined {
    const prefix = removed.startsWith(transitionName('')) ? transitionName('') : '';
    const name = this.newNames.get(removed.slice(prefix.length));
    return name !== undefined && added === prefix + name ? name : undefined;
  }
}
