import { cachedPer } from '../syntax/cached';
import { touches } from '../syntax/span';
import type { Agent, Edge, State } from './agent';
import type { Tool } from './tool';

export const TRANSITION_PREFIX = 'transition_to_';

const statesByName = cachedPer((agent: Agent) => indexByName(agent.states));

/** Of two states with one name, the first. */
export function stateNamed(agent: Agent, name: string | undefined): State | undefined {
  return name === undefined ? undefined : statesByName(agent).get(name);
}

/** Each name once, in the file's order. */
export function stateNames(agent: Agent): string[] {
  return [...statesByName(agent).keys()];
}

/** Where a call starts. Nothing if the agent has no states, or names one that does not exist. */
export function firstState(agent: Agent): State | undefined {
  return agent.startingState ? stateNamed(agent, agent.startingState.value) : agent.states[0];
}

export function destinationOf(agent: Agent, edge: Edge): State | undefined {
  return stateNamed(agent, edge.destination?.value);
}

export function stateAt(agent: Agent, offset: number): State | undefined {
  return agent.states.find((state) => touches(state.node.span, offset));
}

/** The tools that the model can call in a state, transitions aside. */
export function toolsIn(agent: Agent, state: State | undefined): Tool[] {
  const stateTools = state?.tools ?? [];
  if (!agent.dialect.stateToolsReplaceGeneralTools) {
    return [...agent.generalTools, ...stateTools];
  }
  const replaced = new Set(stateTools.map((tool) => tool.name?.value));
  return [...agent.generalTools.filter((tool) => !replaced.has(tool.name?.value)), ...stateTools];
}

/** The tools that a stage lists itself or, with none, the general ones. */
export function ownTools(agent: Agent, state: State | undefined): readonly Tool[] {
  return state ? state.tools : agent.generalTools;
}

export function allTools(agent: Agent): Tool[] {
  return [...agent.generalTools, ...agent.states.flatMap((state) => state.tools)];
}

/** The name of the tool by which the model moves to a state. */
export function transitionName(destination: string): string {
  return TRANSITION_PREFIX + destination;
}

function indexByName(states: readonly State[]): Map<string, State> {
  const index = new Map<string, State>();
  for (const state of states) {
    if ((state.id || state.name) && !index.has(state.id)) {
      index.set(state.id, state);
    }
  }
  return index;
}
