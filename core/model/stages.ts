import { cachedPer } from '../syntax/cached';
import { touches } from '../syntax/span';
import type { Agent, Exit, Stage, StageId } from './agent';
import { idWithin } from './stage';
import type { Tool } from './tool';

export const TRANSITION_PREFIX = 'transition_to_';

const stagesById = cachedPer((agent: Agent) => indexById(agent.stages));

/** Of two stages with one id, the first. */
export function stageById(agent: Agent, id: StageId | undefined): Stage | undefined {
  return id === undefined ? undefined : stagesById(agent).get(id);
}

/** The stage that a person means in a prompt, a test file or a flag: by its id, or a name that no other has. */
export function stageNamed(agent: Agent, name: string | undefined): Stage | undefined {
  const titled = () => (name ? stagesByTitle(agent).get(name) : undefined);
  return stageById(agent, name as StageId | undefined) ?? titled();
}

/** Each id once, in the file's order. */
export function stageIds(agent: Agent): StageId[] {
  return [...stagesById(agent).keys()];
}

/** Whether its id leads to it, and not to an earlier stage or nowhere. */
export function ownsItsId(agent: Agent, stage: Stage): boolean {
  return stageById(agent, stage.id) === stage;
}

/** For wording that must also serve after a rename, and so is told what each stage is called. */
export type TitleOf = (stage: Stage) => string;

export const ownTitle: TitleOf = ({ title }) => title;

/** Where a call starts. Nothing if the agent has no states, or names one that does not exist. */
export function firstStage(agent: Agent): Stage | undefined {
  const { start, stages } = agent;
  return start
    ? stageById(agent, idWithin(undefined, start.value))
    : stages.find(({ component }) => !component);
}

export function destinationOf(agent: Agent, exit: Exit): Stage | undefined {
  return stageById(agent, exit.to);
}

export function stageAt(agent: Agent, offset: number): Stage | undefined {
  return agent.stages.find((stage) => touches(stage.node.span, offset));
}

/** The tools that the model can call in a stage, transitions aside. */
export function toolsIn(agent: Agent, stage: Stage | undefined): Tool[] {
  const shared = stage?.work.kind === 'talk' ? sharedToolsOf(agent, stage) : [];
  const own = [...shared, ...(stage?.tools ?? [])];
  if (!agent.dialect.stateToolsReplaceGeneralTools) {
    return [...agent.generalTools, ...own];
  }
  const replaced = new Set(own.map((tool) => tool.name?.value));
  return [...agent.generalTools.filter((tool) => !replaced.has(tool.name?.value)), ...own];
}

/** The tool that a stage runs on arrival. Nothing if that is not in the file. */
export function toolRunBy(agent: Agent, stage: Stage): Tool | undefined {
  const { work } = stage;
  return work.kind === 'run' ? (work.tool ?? sharedToolsOf(agent, stage)[0]) : undefined;
}

export function sharedToolsOf(agent: Agent, stage: Stage): Tool[] {
  return stage.toolReferences.flatMap(
    ({ key }) => sharedToolWithKey(agent, stage, key.value) ?? [],
  );
}

/** A component's tools are its own. That it can also use the flow's is our guess. */
export function sharedToolWithKey(agent: Agent, stage: Stage, key: string): Tool | undefined {
  const inComponent = stage.component?.tools.find((tool) => tool.key?.value === key);
  return inComponent ?? flowToolsByKey(agent).get(key);
}

/** The tools that are written in a stage or, with none, outside all stages. */
export function ownTools(agent: Agent, stage: Stage | undefined): readonly Tool[] {
  return stage ? stage.tools : [...agent.generalTools, ...agent.sharedTools];
}

/** Those that are written in a stage, the stage itself included where it is read as a tool. */
export function toolsWrittenIn(agent: Agent, stage: Stage | undefined): readonly Tool[] {
  const work = stage?.work;
  return work?.kind === 'run' && work.tool ? [work.tool] : ownTools(agent, stage);
}

export function allTools(agent: Agent): Tool[] {
  return [undefined, ...agent.stages].flatMap((stage) => ownTools(agent, stage));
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

/** A title that several stages have leads nowhere. */
const stagesByTitle = cachedPer((agent: Agent) => {
  const index = new Map<string, Stage | undefined>();
  for (const stage of agent.stages) {
    index.set(stage.title, index.has(stage.title) ? undefined : stage);
  }
  return index;
});

const flowToolsByKey = cachedPer(({ sharedTools, components }: Agent) => {
  const inComponents = new Set(components.flatMap(({ tools }) => tools));
  const ofFlow = sharedTools.filter((tool) => !inComponents.has(tool));
  return new Map(ofFlow.toReversed().map((tool) => [tool.key?.value, tool]));
});
