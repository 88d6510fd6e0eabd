import { nameWithId } from '../../dialects/canonical/flow-names';
import type {
  CanonicalAgent,
  CanonicalComponent,
  CanonicalEdge,
  CanonicalPart,
  CanonicalStage,
  Settings,
} from '../../dialects/canonical/parts';
import { maskSecrets } from '../../dialects/secrets';
import type { Change, PartKind, Place, Setting } from './change';
import { ValueComparison } from './compare-values';
import { Labeller } from './labels';
import { noteOnKinds, noteOnRedundant, noteOnWrapper } from './notes';
import { pairStages } from './pair-stages';
import { pairInTurn, reordering, type Pairing } from './pairing';
import { leavesOf, toSetting } from './settings';

const NO_SETTINGS: Settings = { settings: {} };

/** A part goes by its id and, if it has none or a new one, by its name. */
const PART_KEYS = [({ id }: CanonicalPart) => id, ({ name }: CanonicalPart) => name];

const EDGE_KEYS = [
  ({ role, exit }: CanonicalEdge) => exit && JSON.stringify([role, exit]),
  ({ role, name }: CanonicalEdge) => JSON.stringify([role, name]),
];

export class Comparison {
  readonly labels: Labeller;
  private readonly stages: Pairing<CanonicalStage>;
  private readonly newNames: ReadonlyMap<string, string>;
  private readonly values: ValueComparison;

  constructor(
    private readonly before: CanonicalAgent,
    private readonly after: CanonicalAgent,
  ) {
    this.stages = pairStages(before, after);
    const renames = this.stages.pairs.filter(([old, current]) => old.id !== current.id);
    this.newNames = new Map(renames.map(([old, current]) => [old.id, current.id]));
    this.values = new ValueComparison(this.newNames);
    this.labels = new Labeller(before, after, this.newName);
  }

  /** The id that a stage of the old version has in the new one. */
  readonly newName = (id: string): string => this.newNames.get(id) ?? id;

  /** The agent's own changes first, then each component's, and then each stage's. */
  changes(): Change[] {
    const { before, after, stages, values } = this;
    const oldStages = new Map(stages.pairs.map(([old, current]) => [current, old]));
    const edits = [
      ...values.ofSettings('setting', {}, platformOf(before), platformOf(after)),
      ...this.ofWrapper(),
      ...this.ofStart(),
      ...values.ofPrompt({}, before.prompt, after.prompt),
      ...values.ofSettings('setting', {}, before, after),
      ...this.ofTools({}, before.tools, after.tools),
      ...this.ofComponents(),
      ...after.stages.flatMap((stage) => {
        const old = oldStages.get(stage);
        return old ? this.ofStage(old, stage) : this.ofWholeStage('added', stage);
      }),
      ...stages.removed.flatMap((stage) => this.ofWholeStage('removed', stage)),
    ];
    // Mentions are known only once every text has been compared.
    return edits.map((change) =>
      change.kind === 'state-renamed'
        ? { ...change, mentions: values.mentions.get(change.to) ?? 0 }
        : change,
    );
  }

  /** Complete only after `changes`. */
  notes(): string[] {
    return [
      noteOnKinds(this.before.dialect, this.after.dialect),
      noteOnWrapper(this.before.wrapper, this.after.wrapper),
      noteOnRedundant([...this.values.redundantKeys]),
    ].filter((note) => note !== undefined);
  }

  private ofWrapper(): Change[] {
    const [old, current] = [this.before.wrapper, this.after.wrapper];
    return old && current ? this.values.ofSettings('setting', { wrapper: true }, old, current) : [];
  }

  private ofStart(): Change[] {
    const { start } = this.before;
    const from = start === undefined ? null : this.newName(start);
    const to = this.after.start ?? null;
    return from === to ? [] : [{ kind: 'starting-state-changed', from, to }];
  }

  private ofComponents(): Change[] {
    const components = pairInTurn<CanonicalComponent>(
      this.before.components,
      this.after.components,
      PART_KEYS,
    );
    const placeOf = ({ component }: CanonicalComponent): Place => ({ component });
    return [
      ...this.ofParts('component', components, placeOf),
      ...components.pairs.flatMap(([old, current]) =>
        this.ofTools(placeOf(current), old.tools, current.tools),
      ),
      ...components.added.flatMap((each) => this.ofTools(placeOf(each), [], each.tools)),
      ...components.removed.flatMap((each) => this.ofTools(placeOf(each), each.tools, [])),
    ];
  }

  private ofStage(old: CanonicalStage, current: CanonicalStage): Change[] {
    const state = current.id;
    const place = { state };
    const changes: Change[] = [];
    if (old.id !== state) {
      changes.push({ kind: 'state-renamed', state, from: old.id, to: state, mentions: 0 });
    }
    if (old.naming && current.naming && old.naming.written !== current.naming.written) {
      const [from, to] = [old.naming.written ?? null, current.naming.written ?? null];
      changes.push({ kind: 'label-changed', state, from, to });
    }
    return [
      ...changes,
      ...this.values.ofPrompt(place, old.prompt, current.prompt),
      ...this.values.ofSettings('setting', place, old, current),
      ...this.ofEdges(place, old.edges, current.edges),
      ...this.ofTools(place, old.tools, current.tools),
    ];
  }

  private ofWholeStage(event: 'added' | 'removed', stage: CanonicalStage): Change[] {
    const place = { state: stage.id };
    const whole = { kind: `state-${event}`, ...place, prompt: maskSecrets(stage.prompt) } as const;
    const empty = { ...NO_SETTINGS, edges: [], tools: [] };
    const [old, current] = event === 'added' ? [empty, stage] : [stage, empty];
    return [
      // Every node has several settings, and a state seldom one.
      ...(stage.naming
        ? [{ ...whole, settings: settingsIn(stage) }]
        : [whole, ...this.values.ofSettings('setting', place, old, current)]),
      ...this.ofEdges(place, old.edges, current.edges),
      ...this.ofTools(place, old.tools, current.tools),
    ];
  }

  private ofEdges(
    place: Place,
    before: readonly CanonicalEdge[],
    after: readonly CanonicalEdge[],
  ): Change[] {
    const renamed = before.map((edge) => ({ ...edge, name: this.newName(edge.name) }));
    const edges = pairInTurn(renamed, after, EDGE_KEYS);
    const placeOf = ({ exit, role, name }: CanonicalEdge): Place => ({
      ...place,
      ...(exit !== undefined && { exit }),
      ...(role !== undefined && { role }),
      destination: name,
    });
    const ofValues = (edge: CanonicalEdge, old: readonly CanonicalPart[]) =>
      this.ofParts('value', pairInTurn(old, edge.values, PART_KEYS), ({ name }) => ({
        ...placeOf(edge),
        value: name,
      }));
    const redirected = edges.pairs.filter(([old, current]) => old.name !== current.name);
    return [
      ...redirected.map(([old, current]): Change => ({
        kind: 'edge-redirected',
        ...placeOf(current),
        from: old.name || null,
        to: current.name || null,
      })),
      ...this.ofParts('edge', edges, placeOf),
      ...edges.pairs.flatMap(([old, current]) => ofValues(current, old.values)),
      ...edges.added.flatMap((edge) => ofValues(edge, [])),
      ...this.ofEdgeOrder(place, renamed, edges),
    ];
  }

  private ofEdgeOrder(
    place: Place,
    before: readonly CanonicalEdge[],
    edges: Pairing<CanonicalEdge>,
  ): Change[] {
    const { from, to } = reordering(before, edges) ?? {};
    if (!from || !to) {
      return [];
    }
    const idOf = ({ exit, name }: CanonicalEdge): string => exit ?? name;
    const labelOf = ({ role, name, exit }: CanonicalEdge): string => {
      const label = role ?? this.labels.ofStage(name) ?? name;
      const isShared = to.filter((other) => other.role === role && other.name === name).length > 1;
      return isShared || label === '' ? nameWithId(label, exit ?? name) : label;
    };
    const labels = to.some(({ exit }) => exit !== undefined) && { toLabels: to.map(labelOf) };
    return [
      { kind: 'edges-reordered', ...place, from: from.map(idOf), to: to.map(idOf), ...labels },
    ];
  }

  private ofTools(
    place: Place,
    before: readonly CanonicalPart[],
    after: readonly CanonicalPart[],
  ): Change[] {
    const tools = pairInTurn(before, after, PART_KEYS);
    const placeOf = ({ id, name }: CanonicalPart): Place => ({
      ...place,
      tool: name,
      ...(id !== undefined && { toolId: id }),
    });
    const changes = this.ofParts('tool', tools, placeOf);
    const order = reordering(before, tools);
    if (order) {
      const [from, to] = [order.from.map(nameOf), order.to.map(nameOf)];
      changes.push({ kind: 'tools-reordered', ...place, from, to });
    }
    return changes;
  }

  private ofParts<Part extends CanonicalPart>(
    kind: PartKind,
    parts: Pairing<Part>,
    placeOf: (part: Part) => Place,
  ): Change[] {
    const whole = (event: 'added' | 'removed', part: Part): Change => ({
      kind: `${kind}-${event}`,
      ...placeOf(part),
      settings: settingsIn(part),
    });
    const identityOf = ({ id, name }: Part): Settings => ({
      // An edge's name is its destination, and a new one is a change of its own kind.
      settings: { ...(id && { id }), ...(kind !== 'edge' && { name }) },
    });
    return [
      ...parts.removed.map((part) => whole('removed', part)),
      ...parts.added.map((part) => whole('added', part)),
      ...parts.pairs.flatMap(([old, current]) => [
        ...this.values.ofSettings(kind, placeOf(current), identityOf(old), identityOf(current)),
        ...this.values.ofSettings(kind, placeOf(current), old, current),
      ]),
    ];
  }
}

function platformOf({ dialect }: CanonicalAgent): Settings {
  return { settings: { platform: dialect.label, kind: dialect.kind } };
}

function nameOf(part: CanonicalPart): string {
  return part.name;
}

function settingsIn(holder: Settings): Setting[] {
  return leavesOf(holder).map((leaf) => toSetting(leaf));
}
