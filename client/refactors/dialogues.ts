import { isBlocked } from '../../core/edits/change';
import { toolNamesTakenIn } from '../../core/edits/new-names';
import { hasGeneralList } from '../../core/edits/tools';
import { possibleDestinations } from '../../core/features/refactors/offers';
import {
  mentionOf,
  newStart,
  newState,
  newTool,
  newTransition,
  newTransitionToNewState,
  newValue,
  stateDeletion,
  toolMove,
  transitionDeletion,
  type Refactor,
} from '../../core/features/refactors/refactors';
import type { Exit, Stage } from '../../core/model/agent';
import { allTools, stageIds } from '../../core/model/stages';
import type { Tool } from '../../core/model/tool';
import { withoutIcons } from '../foreign-text';
import {
  askForName,
  atCursor,
  choiceOf,
  currentState,
  cursorFirst,
  pick,
  pickState,
  stateChoice,
} from './questions';
import { CannotRefactor, type Target } from './target';

/** Asks what a refactor needs to know. Gives nothing if the person cancels. */
type Dialogue = (target: Target) => Promise<Refactor | undefined>;

export const DIALOGUES: Readonly<Record<string, Dialogue>> = {
  'agentJson.addState': addState,
  'agentJson.addTransition': addTransition,
  'agentJson.addValue': addValue,
  'agentJson.addTool': addTool,
  'agentJson.setStartingState': setStartingState,
  'agentJson.deleteState': deleteState,
  'agentJson.deleteTransition': deleteTransition,
  'agentJson.moveTool': moveTool,
};

async function addState(target: Target): Promise<Refactor | undefined> {
  const name = await askForName(target, 'Add State', 'state', stageIds(target.agent));
  return name === undefined ? undefined : newState(target.agent, name);
}

async function addTransition(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const stage = await currentState(target, 'Add Transition');
  if (!stage) {
    return undefined;
  }
  const title = `Add Transition from ${mentionOf(stage)}`;
  const destination = await pick<Stage | 'new'>(title, 'Select the destination', [
    ...possibleDestinations(agent, stage).map((each) => stateChoice(target, each)),
    { value: 'new', label: '$(add) New state…', alwaysShow: true },
  ]);
  if (destination !== 'new') {
    return destination && newTransition(agent, stage, destination.id);
  }
  const dangling = stage.exits.map((exit) => exit.destination?.value);
  const name = await askForName(target, title, 'state', [...stageIds(agent), ...dangling]);
  return name === undefined ? undefined : newTransitionToNewState(agent, stage, name);
}

async function addValue(target: Target): Promise<Refactor | undefined> {
  const title = 'Add Value to Pass Along';
  const stage = await currentState(target, title);
  const exit = stage && (await pickEdge(target, stage, title));
  if (!exit) {
    return undefined;
  }
  const taken = exit.parameters?.properties.map(({ name }) => name.value) ?? [];
  const name = await askForName(target, title, 'value', taken);
  return name === undefined ? undefined : newValue(target.agent, exit, name);
}

async function addTool(target: Target): Promise<Refactor | undefined> {
  const stage = await currentState(target, 'Add State Tool');
  if (!stage) {
    return undefined;
  }
  const taken = toolNamesTakenIn(target.agent, stage);
  const name = await askForName(target, `Add Tool to ${mentionOf(stage)}`, 'tool', taken);
  return name === undefined ? undefined : newTool(target.agent, stage, name);
}

async function setStartingState(target: Target): Promise<Refactor | undefined> {
  const stage = await pickState(target, 'Set Starting State');
  if (stage && !stage.key?.value) {
    throw new CannotRefactor('Give this state a name first.');
  }
  const isStartAlready = stage?.key?.value === target.agent.start?.value;
  return stage && !isStartAlready ? newStart(target.agent, stage) : undefined;
}

async function deleteState(target: Target): Promise<Refactor | undefined> {
  const stage = await pickState(target, 'Delete State');
  return stage && stateDeletion(target.agent, stage);
}

async function deleteTransition(target: Target): Promise<Refactor | undefined> {
  if (target.stage && target.exit) {
    return transitionDeletion(target.agent, target.stage, target.exit);
  }
  const stages = target.stage ? [target.stage] : cursorFirst(target, target.agent.stages);
  const choices = stages.flatMap((stage) =>
    cursorFirst(target, stage.exits).map((exit) => {
      const ends = [stage.label, exit.destination].map((name) => name?.value ?? '(no name)');
      return choiceOf({ stage, exit }, ends.join(' → '), exit.description?.value);
    }),
  );
  if (choices.length === 0) {
    throw new CannotRefactor('There is no transition to delete.');
  }
  const chosen = await pick('Delete Transition', 'Select a transition', choices);
  return chosen && transitionDeletion(target.agent, chosen.stage, chosen.exit);
}

async function moveTool(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const tool = await pickTool(target);
  if (!tool) {
    return undefined;
  }
  const isGeneral = agent.generalTools.includes(tool);
  const home = isGeneral
    ? await pickState(target, `Move ${mentionOf(tool)} to a State`)
    : undefined;
  if (isGeneral && !home) {
    return undefined;
  }
  if (!isGeneral && !hasGeneralList(agent)) {
    throw new CannotRefactor(
      `${agent.dialect.label} keeps general tools outside the agent's file.`,
    );
  }
  const move = toolMove(agent, tool, home);
  if (isBlocked(move.changes)) {
    throw new CannotRefactor(
      `${mentionOf(tool)} would clash with another tool of that name. Rename one of them first.`,
    );
  }
  return move;
}

async function pickEdge(target: Target, stage: Stage, title: string): Promise<Exit | undefined> {
  const { exits } = stage;
  if (exits.length === 0) {
    throw new CannotRefactor(
      `Values travel on transitions, and ${mentionOf(stage)} has none. Add a transition first.`,
    );
  }
  const choices = exits.map((exit) =>
    choiceOf(exit, exit.destination?.value, exit.description?.value),
  );
  const obvious = exits.length === 1 ? exits[0] : atCursor(target, exits);
  return obvious ?? pick(title, 'Select the transition that passes it', choices);
}

async function pickTool(target: Target): Promise<Tool | undefined> {
  const { agent, stage } = target;
  const tools = stage ? [...stage.tools, ...agent.generalTools] : allTools(agent);
  if (tools.length === 0) {
    throw new CannotRefactor('There is no tool to move.');
  }
  const holders = new Map(agent.stages.flatMap((each) => each.tools.map((tool) => [tool, each])));
  const choices = tools.map((tool) => {
    const holder = holders.get(tool);
    return {
      ...choiceOf(tool, tool.name?.value, tool.description?.value),
      description: holder ? withoutIcons(`in ${mentionOf(holder)}`) : 'general',
    };
  });
  return atCursor(target, tools) ?? pick('Move Tool', 'Select a tool', choices);
}
