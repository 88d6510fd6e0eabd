import { cachedPer } from '../syntax/cached';
import { groupedBy } from '../syntax/grouped';
import type { Agent } from './agent';
import { idWithin, type Component, type Stage } from './stage';
import { cachedPerStage, dialectOf } from './stage-cache';
import { stageById } from './stages';

/** The component that a stage runs. Nothing if that is not in the file. */
export function componentEnteredBy(agent: Agent, { work }: Stage): Component | undefined {
  const reference = work.kind === 'enter' ? work.component : undefined;
  return reference && !reference.isExternal
    ? agent.components.find(({ id }) => id === reference.key.value)
    : undefined;
}

/** A component with no start is skipped. */
export function startOfComponent(agent: Agent, component: Component): Stage | undefined {
  return component.start && stageById(agent, idWithin(component, component.start.value));
}

/** The stages of a component or, with none, those outside all components. */
export function stagesWithin(agent: Agent, component: Component | undefined): readonly Stage[] {
  return stagesByComponent(agent).get(component) ?? [];
}

/** Whether the model moves freely among a component's stages or, with none, among the others. */
export function isFlex(agent: Agent, component: Component | undefined): boolean {
  return (component ?? agent).isFlex;
}

/** The stages of that same scope to which a call can get without an exit that leads there. */
export function jumpTargets(agent: Agent, component: Component | undefined): readonly Stage[] {
  const stages = stagesWithin(agent, component);
  return isFlex(agent, component) ? stages : globalsAmong(agent)(stages);
}

const globalsAmong = cachedPer((agent: Agent) =>
  cachedPer((stages: readonly Stage[]) => stages.filter((stage) => isGlobal(agent, stage))),
);

/** Kept, so that a keystroke in one stage does not read all the others. */
export const isGlobal = cachedPerStage(dialectOf, (_agent, { global }) => global !== undefined);

const stagesByComponent = cachedPer(({ stages }: Agent) =>
  groupedBy(stages, ({ component }) => component),
);
