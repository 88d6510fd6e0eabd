import { cachedPer } from '../syntax/cached';
import { touches } from '../syntax/span';
import type { Agent, Exit, Stage, StageId } from './agent';
import type { Tool } from './tool';

export const TRANSITION_PREFIX = 'transition_to_';

const stagesById = cachedPer((agent: Agent) => indexById(agent.stages));

/** Of two stages with one id, the first. */
export function stageById(agent: Agent, id: StageId | undefined): Stage | undefined {
  return id === undefined ? undefined : stagesById(agent).get(id);
}

/** The stage that a person means by a name, in a prompt, a test file or a flag. */
export function stageNamed(agent: Agent, name: string | undefined): Stage | undefined {
  return stageById(agent, name as StageId | undefined);
}

/** Each id once, in the file's order. */
export function stageIds(agent: Agent): StageId[] {
  return [...stagesById(agent).keys()];
}

/** Whether its id leads to it, and not to an earlier stage or nowhere. */
export function ownsItsId(agent: Agent, stage: Stage): boolean {
  return stageById(agent, stage.id) === stage;
}

/** What to call a stage in front of people. */
export function labelOf({ label, id }: Stage): string {
  return label?.value ?? id;
}

/** Where a call starts. Nothing if the agent has no states, or names one that does not exist. */
export function firstStage(agent: Agent): Stage | undefined {
  return agent.start ? stageNamed(agent, agent.start.value) : agent.stages[0];
}

export function destinationOf(agent: Agent, exit: Exit): Stage | undefined {
  return stageById(agent, exit.to);
}

export function stageAt(agent: Agent, offset: number): Stage | undefined {
  return agent.stages.find((stage) => touches(stage.node.span, offset));
}

/** The tools that the model can call in a state, transitions aside. */
export function toolsIn(agent: Agent, stage: Stage | undefined): Tool[] {
  const stateTools = stage?.tools ?? [];
  if (!agent.dialect.stateToolsReplaceGeneralTools) {
    return [...agent.generalTools, ...stateTools];
  }
  const replaced = new Set(stateTools.map((tool) => tool.name?.value));
  return [...agent.generalTools.filter((tool) => !replaced.has(tool.name?.value)), ...stateTools];
}

/** The tools that a stage lists itself or, with none, the general ones. */
export function ownTools(agent: Agent, stage: Stage | undefined): readonly Tool[] {
  return stage ? stage.tools : agent.generalTools;
}

export function allTools(agent: Agent): Tool[] {
  return [...agent.generalTools, ...agent.stages.flatMap((stage) => stage.tools)];
}

/** The name of the tool by which the model moves to a state. */
export function transitionName(destination: string): string {
  return TRANSITION_PREFIX + destination;
}

function indexById(stages: readonly Stage[]): Map<StageId, Stage> {
  const index = new Map<StageId, Stage>();
  for (const stage of stages) {
    if ((stage.id || stage.key) && !index.has(stage.id)) {
      index.set(stage.id, stage);
    }
  }
  return index;
}
