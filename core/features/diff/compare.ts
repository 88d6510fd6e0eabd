import type {
  CanonicalAgent,
  CanonicalPart,
  CanonicalState,
  Settings,
} from '../../dialects/canonical';
import { maskSecrets } from '../../dialects/secrets';
import { transitionName } from '../../model/stages';
import type { Change, PartKind, Place } from './change';
import { noteOnRedundant, noteOnWrapper, redundantDifferences } from './notes';
import { pairStates } from './pair-states';
import { pairBy, type Pairing } from './pairing';
import { leavesBeside, leavesOf, toSetting, type Leaf } from './settings';
import { leavesSideBySide, promptsSideBySide } from './side-by-side';
import { differs, excerptsOf, hunksBetween } from './word-diff';

const NO_SETTINGS: Settings = { settings: {} };

export interface Edits {
  /** The agent's own changes first, and then each state's. */
  readonly edits: readonly Change[];
  readonly notes: readonly string[];
}

/** A side is absent for a file that is new or deleted. */
export function compareAgents(
  before: CanonicalAgent | undefined,
  after: CanonicalAgent | undefined,
): Edits {
  const comparison = new Comparison(before ?? emptyLike(after), after ?? emptyLike(before));
  const edits = comparison.changes();
  return { edits, notes: comparison.notes() };
}

function emptyLike(other: CanonicalAgent | undefined): CanonicalAgent {
  return {
    platform: other?.platform ?? '',
    wrapper: other?.wrapper && NO_SETTINGS,
    prompt: '',
    startingState: undefined,
    settings: {},
    tools: [],
    states: [],
  };
}

class Comparison {
  private readonly states: Pairing<CanonicalState>;
  private readonly newNames: ReadonlyMap<string, string>;
  /** By a renamed state's new name. */
  private readonly mentions = new Map<string, number>();
  private readonly redundantKeys = new Set<string>();

  constructor(
    private readonly before: CanonicalAgent,
    private readonly after: CanonicalAgent,
  ) {
    this.states = pairStates(before, after);
    const renames = this.states.pairs.filter(([old, current]) => old.name !== current.name);
    this.newNames = new Map(renames.map(([old, current]) => [old.name, current.name]));
  }

  changes(): Change[] {
    const { before, after, states } = this;
    const oldStates = new Map(states.pairs.map(([old, current]) => [current, old]));
    const edits = [
      ...this.ofSettings('setting', {}, platformOf(before), platformOf(after)),
      ...this.ofWrapper(),
      ...this.ofStart(),
      ...this.ofPrompt({}, before.prompt, after.prompt),
      ...this.ofSettings('setting', {}, before, after),
      ...this.ofTools({}, before.tools, after.tools),
      ...after.states.flatMap((state) => this.ofState(state.name, oldStates.get(state), state)),
      ...states.removed.flatMap((state) => this.ofState(state.name, state, undefined)),
    ];
    // Mentions are known only once every text has been compared.
    return edits.map((change) =>
      change.kind === 'state-renamed'
        ? { ...change, mentions: this.mentions.get(change.to) ?? 0 }
        : change,
    );
  }

  /** Complete only after `changes`. */
  notes(): string[] {
    return [
      noteOnWrapper(this.before.wrapper, this.after.wrapper),
      noteOnRedundant([...this.redundantKeys]),
    ].filter((note) => note !== undefined);
  }

  private ofWrapper(): Change[] {
    const [old, current] = [this.before.wrapper, this.after.wrapper];
    return old && current ? this.ofSettings('setting', { wrapper: true }, old, current) : [];
  }

  private ofStart(): Change[] {
    const { startingState } = this.before;
    const from = startingState === undefined ? null : this.newName(startingState);
    const to = this.after.startingState ?? null;
    return from === to ? [] : [{ kind: 'starting-state-changed', from, to }];
  }

  private ofState(
    state: string,
    old: CanonicalState | undefined,
    current: CanonicalState | undefined,
  ): Change[] {
    const place = { state };
    const prompt = maskSecrets((current ?? old)?.prompt ?? '');
    const changes: Change[] =
      old && current
        ? this.ofPrompt(place, old.prompt, current.prompt)
        : [{ kind: current ? 'state-added' : 'state-removed', state, prompt }];
    if (old && old.name !== state) {
      changes.unshift({ kind: 'state-renamed', state, from: old.name, to: state, mentions: 0 });
    }
    return [
      ...changes,
      ...this.ofSettings('setting', place, old ?? NO_SETTINGS, current ?? NO_SETTINGS),
      ...this.ofEdges(place, old?.edges ?? [], current?.edges ?? []),
      ...this.ofTools(place, old?.tools ?? [], current?.tools ?? []),
    ];
  }

  private ofEdges(
    place: Place,
    before: CanonicalState['edges'],
    after: CanonicalState['edges'],
  ): Change[] {
    const renamed = before.map((edge) => ({ ...edge, name: this.newName(edge.name) }));
    const edges = pairBy(renamed, after, nameOf);
    const placeOf = ({ name }: CanonicalPart): Place => ({ ...place, destination: name });
    const ofValues = (
      edge: CanonicalPart,
      old: readonly CanonicalPart[],
      current: readonly CanonicalPart[],
    ) =>
      this.ofParts('value', pairBy(old, current, nameOf), ({ name }) => ({
        ...placeOf(edge),
        value: name,
      }));
    return [
      ...this.ofParts('edge', edges, placeOf),
      ...edges.pairs.flatMap(([old, current]) => ofValues(current, old.values, current.values)),
      ...edges.added.flatMap((edge) => ofValues(edge, [], edge.values)),
      ...ofOrder('edges-reordered', place, renamed, edges),
    ];
  }

  private ofTools(
    place: Place,
    before: readonly CanonicalPart[],
    after: readonly CanonicalPart[],
  ): Change[] {
    const tools = pairBy(before, after, nameOf);
    return [
      ...this.ofParts('tool', tools, ({ name }) => ({ ...place, tool: name })),
      ...ofOrder('tools-reordered', place, before, tools),
    ];
  }

  private ofParts(
    kind: PartKind,
    parts: Pairing<CanonicalPart>,
    placeOf: (part: CanonicalPart) => Place,
  ): Change[] {
    const whole = (event: 'added' | 'removed', part: CanonicalPart): Change => ({
      kind: `${kind}-${event}`,
      ...placeOf(part),
      settings: leavesOf(part).map((leaf) => toSetting(leaf)),
    });
    return [
      ...parts.removed.map((part) => whole('removed', part)),
      ...parts.added.map((part) => whole('added', part)),
      ...parts.pairs.flatMap(([old, current]) =>
        this.ofSettings(kind, placeOf(current), old, current),
      ),
    ];
  }

  private ofSettings(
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
      const excerpts = excerptsOf(hunksBetween(from ?? '', to ?? ''));
      return {
        kind: `${kind}-changed`,
        ...place,
        key: (current ?? old)?.path.join('.') ?? '',
        from,
        to,
        excerpts,
      };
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

  private ofPrompt(place: Place, before: string, after: string): Change[] {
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

  private newName(name: string): string {
    return this.newNames.get(name) ?? name;
  }
}

function platformOf({ platform }: CanonicalAgent): Settings {
  return { settings: { platform } };
}

function nameOf(part: CanonicalPart): string {
  return part.name;
}

/** Order counts, since it is the order in which the model is offered its tools. */
function ofOrder(
  kind: 'edges-reordered' | 'tools-reordered',
  place: Place,
  before: readonly CanonicalPart[],
  { pairs }: Pairing<CanonicalPart>,
): Change[] {
  const partners = new Map(pairs);
  const inOldOrder = before.flatMap((part) => partners.get(part) ?? []);
  const inNewOrder = [...partners.values()];
  const isSame = inOldOrder.every((part, index) => part === inNewOrder[index]);
  return isSame
    ? []
    : [{ kind, ...place, from: inOldOrder.map(nameOf), to: inNewOrder.map(nameOf) }];
}
