import type { Agent, Stage } from '../../model/agent';
import { componentEnteredBy, isFlex, jumpTargets, stagesWithin } from '../../model/components';
import { destinationOf, stageNamed, toolRunBy, toolsIn } from '../../model/stages';
import { isOpaque } from '../../symbols/variables/effects';
import { cachedPer } from '../../syntax/cached';
import { stageMeantBy } from '../unknown-stage';

/** What the stages to which a stage's exits lead are called. */
export function destinationsOf(agent: Agent, { exits }: Stage): string[] {
  return exits.flatMap(
    (exit) => destinationOf(agent, exit)?.title ?? exit.destination?.value ?? [],
  );
}

/** Whether an order to go there can be followed. Of several stages of one name, any will do. */
export function leadsTo(agent: Agent, stage: Stage, name: string): boolean {
  const target = stageNamed(agent, name);
  // Nearly every order is settled here, with no other stage read.
  if (target && stage.exits.some(({ to }) => to === target.id)) {
    return true;
  }
  const isMeant = (other: Stage): boolean => other === target || other.title === name;
  const goesBack = stage.exits.some((exit) => exit.goesBack);
  return (
    goesBack ||
    nextStages(agent)(stage).some(isMeant) ||
    jumpTargets(agent, stage.component).some(isMeant)
  );
}

/** Whether an order to call a tool can be followed: by the model, or by a stage that comes next. */
export function canCall(agent: Agent, stage: Stage | undefined, name: string): boolean {
  if (generalNames(agent).has(name) || !stage) {
    return generalNames(agent).has(name);
  }
  if (agent.dialect.kind === 'states') {
    return stage.tools.some((tool) => tool.name?.value === name);
  }
  const isOffered = toolsIn(agent, stage).some((tool) => tool.name?.value === name);
  return (
    isOffered ||
    isFlex(agent, stage.component) ||
    isOpaque(agent, stage) ||
    isRunAhead(agent, stage, name)
  );
}

/** Whether a node that comes next does the tool's job. For the global prompt, any node will do. */
export function isRunAhead(agent: Agent, stage: Stage | undefined, name: string): boolean {
  if (agent.dialect.kind === 'states') {
    return false;
  }
  const ahead =
    stage && !isFlex(agent, stage.component)
      ? [stage, ...nextStages(agent)(stage), ...jumpTargets(agent, stage.component)]
      : agent.stages;
  return ahead.some((each) => mayRun(agent, each, name));
}

/** Call logs show an end node as a call of this tool, and people write it so. */
const END_TOOL = 'end_call';

function mayRun(agent: Agent, stage: Stage, name: string): boolean {
  const { work } = stage;
  if (work.kind !== 'run') {
    return work.kind === 'end' && name === END_TOOL;
  }
  return isOpaque(agent, stage) || name === (work.toolName ?? toolRunBy(agent, stage)?.name?.value);
}

const generalNames = cachedPer(
  (agent: Agent) => new Set(agent.generalTools.map(({ name }) => name?.value)),
);

/**
 * Where a call can be before the caller speaks again. A misspelled destination counts for the stage
 * that it meant, since it has its own finding.
 */
const nextStages = cachedPer((agent: Agent) =>
  cachedPer((first: Stage): readonly Stage[] => {
    const found = new Set<Stage>();
    const passed = new Set([first]);
    for (const stage of passed) {
      const component = componentEnteredBy(agent, stage);
      const inside = component ? stagesWithin(agent, component) : [];
      const next = stage.exits.flatMap(
        (exit) => destinationOf(agent, exit) ?? stageMeantBy(agent, stage, exit) ?? [],
      );
      [...next, ...inside].forEach((each) => found.add(each));
      next.filter(isPassedThrough).forEach((each) => passed.add(each));
    }
    return [...found];
  }),
);

function isPassedThrough({ work, exits }: Stage): boolean {
  return work.kind !== 'talk' || exits.some(({ when }) => when.kind === 'skip');
}
