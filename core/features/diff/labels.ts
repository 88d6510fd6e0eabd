import { nameWithId } from '../../dialects/canonical/flow-names';
import type { CanonicalAgent, CanonicalStage } from '../../dialects/canonical/parts';
import type { Change } from './change';

/** The names by which people know the ids of two versions. A state has none: its id is its name. */
export class Labeller {
  private readonly stages = new Map<string, CanonicalStage>();
  private readonly components = new Map<string, string>();
  private readonly titleCounts = new Map<string, number>();

  /** `newName` gives the id that a stage of the old version has in the new one. */
  constructor(before: CanonicalAgent, after: CanonicalAgent, newName: (id: string) => string) {
    before.stages.forEach((stage) => this.stages.set(newName(stage.id), stage));
    after.stages.toReversed().forEach((stage) => this.stages.set(stage.id, stage));
    for (const { component, name } of [...before.components, ...after.components]) {
      this.components.set(component, name || component);
    }
    for (const { naming } of this.stages.values()) {
      const title = naming?.title ?? '';
      this.titleCounts.set(title, (this.titleCounts.get(title) ?? 0) + 1);
    }
  }

  ofStage(id: string | null | undefined): string | undefined {
    const title = typeof id === 'string' ? this.stages.get(id)?.naming?.title : undefined;
    const repeats = title !== undefined && this.titleCounts.get(title) !== 1;
    return repeats ? nameWithId(title, id ?? '') : title;
  }

  label(change: Change): Change {
    const stage = change.state === undefined ? undefined : this.stages.get(change.state);
    const component = stage ? stage.component : change.component;
    const hasEnds = change.kind === 'starting-state-changed' || change.kind === 'edge-redirected';
    const labels = {
      label: this.ofStage(change.state),
      component,
      componentLabel: component === undefined ? undefined : this.components.get(component),
      destinationLabel: this.ofStage(change.destination),
      fromLabel: hasEnds ? this.ofStage(change.from) : undefined,
      toLabel: hasEnds ? this.ofStage(change.to) : undefined,
    };
    const known = Object.entries(labels).filter(([, value]) => value !== undefined);
    return { ...change, ...Object.fromEntries(known) };
  }
}
