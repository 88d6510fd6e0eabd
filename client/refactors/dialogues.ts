import { stageNamesTakenIn, toolNamesTakenIn, valueNamesTakenOn } from '../../core/edits/new-names';
import { wordsOf } from '../../core/features/output/stage-words';
import {
  whyExitStays,
  whyNoKey,
  whyNoTools,
  whyNoValues,
  whyToolStays,
} from '../../core/features/refactors/obstacles';
import { possibleDestinations, possibleTools } from '../../core/features/refactors/offers';
import {
  exitDeletion,
  mentionOf,
  mentionOfTool,
  newExit,
  newExitToNewStage,
  newStage,
  newStart,
  newTool,
  newValue,
  stageDeletion,
  toolGrant,
  toolMove,
  type NewStage,
  type Refactor,
} from '../../core/features/refactors/refactors';
import type { Exit, Stage } from '../../core/model/agent';
import type { Component } from '../../core/model/stage';
import { allTools } from '../../core/model/stages';
import type { Tool } from '../../core/model/tool';
import { withoutIcons } from '../foreign-text';
import { askAboutNode, askForTool, edgeKindChoices } from './node-questions';
import {
  askForName,
  atCursor,
  choiceOf,
  currentStage,
  cursorFirst,
  exitChoice,
  pick,
  pickStage,
  stageChoice,
} from './questions';
import { CannotRefactor, stopIf, type Target } from './target';

/** Asks what a refactor needs to know. Gives nothing if the person cancels. */
type Dialogue = (target: Target) => Promise<Refactor | undefined>;

/** The palette shows the commands in a flow's words, or the others. Each serves both kinds. */
export const DIALOGUES: Readonly<Record<string, Dialogue>> = {
  'agentJson.addState': addStage,
  'agentJson.addNode': addStage,
  'agentJson.addTransition': addExit,
  'agentJson.addEdge': addExit,
  'agentJson.addTool': addTool,
  'agentJson.addNodeTool': addTool,
  'agentJson.setStartingState': setStart,
  'agentJson.setStartNode': setStart,
  'agentJson.deleteState': deleteStage,
  'agentJson.deleteNode': deleteStage,
  'agentJson.deleteTransition': deleteExit,
  'agentJson.deleteEdge': deleteExit,
  'agentJson.addValue': addValue,
  'agentJson.moveTool': moveTool,
};

async function addStage(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const beside = target.stage ?? atCursor(target, agent.stages);
  const component = beside ? beside.component : atCursor(target, agent.components);
  const stage = await askAboutStage(target, `Add ${wordsOf(agent).Stage}`, component, []);
  return stage && newStage(agent, { ...stage, beside, component });
}

async function addExit(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const words = wordsOf(agent);
  const stage = await currentStage(target, `Add ${words.Exit}`);
  if (!stage) {
    return undefined;
  }
  const title = `Add ${words.Exit} from ${mentionOf(agent, stage)}`;
  const kinds = agent.dialect.kind === 'flow' ? edgeKindChoices(agent, stage) : [];
  const kind = kinds.length > 1 ? await pick(title, 'Select when it is taken', kinds) : undefined;
  if (kinds.length > 1 && !kind) {
    return undefined;
  }
  const destination = await pick<Stage | 'new'>(title, 'Select the destination', [
    ...possibleDestinations(agent, stage).map((each) => stageChoice(target, each)),
    { value: 'new', label: `$(add) New ${words.stage}…`, alwaysShow: true },
  ]);
  if (destination !== 'new') {
    return destination && newExit(agent, stage, destination, { kind });
  }
  const dangling = stage.exits.map((exit) => exit.destination?.value);
  const added = await askAboutStage(target, title, stage.component, dangling);
  return added && newExitToNewStage(agent, stage, added, kind);
}

async function askAboutStage(
  target: Target,
  title: string,
  component: Component | undefined,
  otherNames: readonly (string | undefined)[],
): Promise<NewStage | undefined> {
  const { dialect } = target.agent;
  const details = dialect.kind === 'flow' ? await askAboutNode(target, title, component) : {};
  const taken = [...stageNamesTakenIn(target.agent), ...otherNames];
  const name = details && (await askForName(target, title, dialect.stageNoun, taken));
  return name === undefined ? undefined : { ...details, name };
}

async function addValue(target: Target): Promise<Refactor | undefined> {
  stopIf(whyNoValues(target.agent));
  const title = 'Add Value to Pass Along';
  const stage = await currentStage(target, title);
  const exit = stage && (await pickEdge(target, stage, title));
  if (!exit) {
    return undefined;
  }
  const name = await askForName(target, title, 'value', valueNamesTakenOn(exit));
  return name === undefined ? undefined : newValue(target.agent, exit, name);
}

async function addTool(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const stage = await currentStage(target, `Add ${wordsOf(agent).Stage} Tool`);
  if (!stage) {
    return undefined;
  }
  stopIf(whyNoTools(agent, stage));
  const taken = toolNamesTakenIn(agent, stage);
  const tool = await askForTool(
    target,
    `Add Tool to ${mentionOf(agent, stage)}`,
    possibleTools(agent, stage),
    taken,
  );
  return typeof tool === 'string'
    ? newTool(agent, stage, tool)
    : tool && toolGrant(agent, stage, tool);
}

async function setStart(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const stage = await pickStage(target, `Set ${wordsOf(agent).Start}`);
  stopIf(stage && whyNoKey(agent, stage));
  const start = stage && newStart(agent, stage);
  return start?.changes.length ? start : undefined;
}

async function deleteStage(target: Target): Promise<Refactor | undefined> {
  const stage = await pickStage(target, `Delete ${wordsOf(target.agent).Stage}`);
  return stage && stageDeletion(target.agent, stage);
}

async function deleteExit(target: Target): Promise<Refactor | undefined> {
  const { agent, stage, exit } = target;
  const chosen = stage && exit ? { stage, exit } : await pickExit(target);
  stopIf(chosen && whyExitStays(agent, chosen.stage, chosen.exit));
  return chosen && exitDeletion(agent, chosen.stage, chosen.exit);
}

async function pickExit(target: Target): Promise<{ stage: Stage; exit: Exit } | undefined> {
  const words = wordsOf(target.agent);
  const stages = target.stage ? [target.stage] : cursorFirst(target, target.agent.stages);
  const choices = stages.flatMap((stage) =>
    cursorFirst(target, stage.exits).map((exit) => exitChoice(target, stage, exit)),
  );
  if (choices.length === 0) {
    throw new CannotRefactor(`There is no ${words.exit} to delete.`);
  }
  return pick(`Delete ${words.Exit}`, `Select ${words.anExit}`, choices);
}

async function moveTool(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  if (agent.dialect.kind === 'flow') {
    throw new CannotRefactor(
      'A flow has no general tools. Give a node a tool with "Agent JSON: Add Node Tool".',
    );
  }
  const tool = await pickTool(target);
  if (!tool) {
    return undefined;
  }
  const isGeneral = agent.generalTools.includes(tool);
  const home = isGeneral
    ? await pickStage(target, `Move ${mentionOfTool(tool)} to a State`)
    : undefined;
  if (isGeneral && !home) {
    return undefined;
  }
  stopIf(whyToolStays(agent, tool, home));
  return toolMove(agent, tool, home);
}

async function pickEdge(target: Target, stage: Stage, title: string): Promise<Exit | undefined> {
  const { exits } = stage;
  if (exits.length === 0) {
    throw new CannotRefactor(
      `Values travel on transitions, and ${mentionOf(target.agent, stage)} has none. Add a transition first.`,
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
      description: holder ? withoutIcons(`in ${mentionOf(agent, holder)}`) : 'general',
    };
  });
  return atCursor(target, tools) ?? pick('Move Tool', 'Select a tool', choices);
}
