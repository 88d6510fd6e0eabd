import { KEYS } from '../dialects/keys';
import type { Agent, State } from '../model/agent';
import { destinationOf, firstState } from '../model/stages';
import { appendAt, removeAt, replaceValue, setProperty, type Change } from './change';
import { removeEdge } from './edges';

/** Dialgem's type for an agent without states. */
export const SINGLE_PROMPT_TYPE = 'llm';

/** The first state also makes the agent a multi-prompt one that starts there. */
export function addState(agent: Agent, name: string): readonly Change[] {
  const addition = appendAt(agent.node, KEYS.states, { [KEYS.name]: name, [KEYS.statePrompt]: '' });
  if (agent.states.length > 0) {
    return addition;
  }
  const type = agent.dialect.multiPromptType;
  return [
    ...(type ? setAgentType(agent, type) : []),
    ...setStartingState(agent, name),
    ...addition,
  ];
}

/** Also removes the edges into the state, and moves the start if it was there. */
export function deleteState(agent: Agent, state: State): readonly Change[] {
  const removal = removeAt(agent.node, KEYS.states, state.node);
  const others = agent.states.filter((other) => other !== state);
  if (others.length === 0) {
    return [...removal, ...makeSinglePrompt(agent)];
  }
  const name = nameLostWith(agent, state);
  if (name === undefined) {
    return removal;
  }
  const edgeRemovals = others.flatMap((other) =>
    other.edges
      .filter((edge) => edge.destination?.value === name)
      .flatMap((edge) => removeEdge(other, edge)),
  );
  const start = startWithout(agent, state);
  return [...removal, ...edgeRemovals, ...(start ? setStartingState(agent, start) : [])];
}

export function setStartingState(agent: Agent, name: string): readonly Change[] {
  return agent.startingState?.value === name
    ? []
    : setProperty(agent.node, KEYS.startingState, name, [KEYS.states]);
}

export function setAgentType({ node, agentType }: Agent, type: string): readonly Change[] {
  if (agentType?.kind === 'string' && agentType.value === type) {
    return [];
  }
  const settings = node.properties.map(({ key }) => key.value).filter((key) => key !== '$schema');
  return setProperty(node, KEYS.agentType, type, settings);
}

function makeSinglePrompt(agent: Agent): readonly Change[] {
  return [
    ...(agent.dialect.multiPromptType ? setAgentType(agent, SINGLE_PROMPT_TYPE) : []),
    ...(agent.startingState ? replaceValue(agent.startingState, null) : []),
  ];
}

/** Where calls start once `state` is gone, if they started there: preferably where it led. */
export function startWithout(agent: Agent, state: State): string | undefined {
  if (firstState(agent) !== state || nameLostWith(agent, state) === undefined) {
    return undefined;
  }
  const candidates = [...state.edges.map((edge) => destinationOf(agent, edge)), ...agent.states];
  return candidates.find((other) => other !== state && other?.name?.value)?.name?.value;
}

/** None for one of two namesakes: whatever names it then means the other. */
function nameLostWith({ states }: Agent, state: State): string | undefined {
  const name = state.name?.value;
  return states.some((other) => other !== state && other.name?.value === name) ? undefined : name;
}
