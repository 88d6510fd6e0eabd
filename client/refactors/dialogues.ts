import { isBlocked } from '../../core/edits/change';
import { toolNamesTakenIn } from '../../core/edits/new-names';
import { hasGeneralList } from '../../core/edits/tools';
import { possibleDestinations } from '../../core/features/refactors/offers';
import {
  labelOf,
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
import type { Edge, State } from '../../core/model/agent';
import { allTools, stateNamed, stateNames } from '../../core/model/stages';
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
  const name = await askForName(target, 'Add State', 'state', stateNames(target.agent));
  return name === undefined ? undefined : newState(target.agent, name);
}

async function addTransition(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const state = await currentState(target, 'Add Transition');
  if (!state) {
    return undefined;
  }
  const title = `Add Transition from ${labelOf(state)}`;
  const destination = await pick<State | 'new'>(title, 'Select the destination', [
    ...possibleDestinations(agent, state)
      .flatMap((name) => stateNamed(agent, name) ?? [])
      .map((each) => stateChoice(target, each)),
    { value: 'new', label: '$(add) New state…', alwaysShow: true },
  ]);
  if (destination !== 'new') {
    return destination?.name && newTransition(agent, state, destination.name.value);
  }
  const dangling = state.edges.map((edge) => edge.destination?.value);
  const name = await askForName(target, title, 'state', [...stateNames(agent), ...dangling]);
  return name === undefined ? undefined : newTransitionToNewState(agent, state, name);
}

async function addValue(target: Target): Promise<Refactor | undefined> {
  const title = 'Add Value to Pass Along';
  const state = await currentState(target, title);
  const edge = state && (await pickEdge(target, state, title));
  if (!edge) {
    return undefined;
  }
  const taken = edge.parameters?.properties.map(({ name }) => name.value) ?? [];
  const name = await askForName(target, title, 'value', taken);
  return name === undefined ? undefined : newValue(target.agent, state, edge, name);
}

async function addTool(target: Target): Promise<Refactor | undefined> {
  const state = await currentState(target, 'Add State Tool');
  if (!state) {
    return undefined;
  }
  const taken = toolNamesTakenIn(target.agent, state);
  const name = await askForName(target, `Add Tool to ${labelOf(state)}`, 'tool', taken);
  return name === undefined ? undefined : newTool(target.agent, state, name);
}

async function setStartingState(target: Target): Promise<Refactor | undefined> {
  const state = await pickState(target, 'Set Starting State');
  if (state && !state.name?.value) {
    throw new CannotRefactor('Give this state a name first.');
  }
  const isStartAlready = state?.name?.value === target.agent.startingState?.value;
  return state && !isStartAlready ? newStart(target.agent, state) : undefined;
}

async function deleteState(target: Target): Promise<Refactor | undefined> {
  const state = await pickState(target, 'Delete State');
  return state && stateDeletion(target.agent, state);
}

async function deleteTransition(target: Target): Promise<Refactor | undefined> {
  if (target.state && target.edge) {
    return transitionDeletion(target.state, target.edge);
  }
  const states = target.state ? [target.state] : cursorFirst(target, target.agent.states);
  const choices = states.flatMap((state) =>
    cursorFirst(target, state.edges).map((edge) => {
      const ends = [state.name, edge.destination].map((name) => name?.value ?? '(no name)');
      return choiceOf({ state, edge }, ends.join(' → '), edge.description?.value);
    }),
  );
  if (choices.length === 0) {
    throw new CannotRefactor('There is no transition to delete.');
  }
  const chosen = await pick('Delete Transition', 'Select a transition', choices);
  return chosen && transitionDeletion(chosen.state, chosen.edge);
}

async function moveTool(target: Target): Promise<Refactor | undefined> {
  const { agent } = target;
  const tool = await pickTool(target);
  if (!tool) {
    return undefined;
  }
  const isGeneral = agent.generalTools.includes(tool);
  const home = isGeneral ? await pickState(target, `Move ${labelOf(tool)} to a State`) : undefined;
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
      `${labelOf(tool)} would clash with another tool of that name. Rename one of them first.`,
    );
  }
  return move;
}

async function pickEdge(target: Target, state: State, title: string): Promise<Edge | undefined> {
  const { edges } = state;
  if (edges.length === 0) {
    throw new CannotRefactor(
      `Values travel on transitions, and ${labelOf(state)} has none. Add a transition first.`,
    );
  }
  const choices = edges.map((edge) =>
    choiceOf(edge, edge.destination?.value, edge.description?.value),
  );
  const obvious = edges.length === 1 ? edges[0] : atCursor(target, edges);
  return obvious ?? pick(title, 'Select the transition that passes it', choices);
}

async function pickTool(target: Target): Promise<Tool | undefined> {
  const { agent, state } = target;
  const tools = state ? [...state.tools, ...agent.generalTools] : allTools(agent);
  if (tools.length === 0) {
    throw new CannotRefactor('There is no tool to move.');
  }
  const holders = new Map(agent.states.flatMap((each) => each.tools.map((tool) => [tool, each])));
  const choices = tools.map((tool) => {
    const holder = holders.get(tool);
    return {
      ...choiceOf(tool, tool.name?.value, tool.description?.value),
      description: holder ? withoutIcons(`in ${labelOf(holder)}`) : 'general',
    };
  });
  return atCursor(target, tools) ?? pick('Move Tool', 'Select a tool', choices);
}
