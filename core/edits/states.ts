import { KEYS } from '../dialects/keys';
import type { Agent, Stage } from '../model/agent';
import { destinationOf, firstStage } from '../model/stages';
import { appendAt, removeAt, replaceValue, setProperty, type Change } from './change';
import { removeEdge } from './edges';

/** Dialgem's type for an agent without states. */
export const SINGLE_PROMPT_TYPE = 'llm';

/** The first state also makes the agent a multi-prompt one that starts there. */
export function addState(agent: Agent, name: string): readonly Change[] {
  const addition = appendAt(agent.node, KEYS.states, { [KEYS.name]: name, [KEYS.statePrompt]: '' });
  if (agent.stages.length > 0) {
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
export function deleteState(agent: Agent, stage: Stage): readonly Change[] {
  const removal = removeAt(agent.node, KEYS.states, stage.node);
  const others = agent.stages.filter((other) => other !== stage);
  if (others.length === 0) {
    return [...removal, ...makeSinglePrompt(agent)];
  }
  const name = nameLostWith(agent, stage);
  if (name === undefined) {
    return removal;
  }
  const edgeRemovals = others.flatMap((other) =>
    other.exits
      .filter((exit) => exit.destination?.value === name)
      .flatMap((exit) => removeEdge(other, exit)),
  );
  const start = startWithout(agent, stage);
  return [...removal, ...edgeRemovals, ...(start ? setStartingState(agent, start) : [])];
}

export function setStartingState(agent: Agent, name: string): readonly Change[] {
  return agent.start?.value === name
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
    ...(agent.start ? replaceValue(agent.start, null) : []),
  ];
}

/** Where calls start once `state` is gone, if they started there: preferably where it led. */
export function startWithout(agent: Agent, stage: Stage): string | undefined {
  if (firstStage(agent) !== stage || nameLostWith(agent, stage) === undefined) {
    return undefined;
  }
  const candidates = [...stage.exits.map((exit) => destinationOf(agent, exit)), ...agent.stages];
  return candidates.find((other) => other !== stage && other?.key?.value)?.key?.value;
}

/** None for one of two namesakes: whatever names it then means the other. */
function nameLostWith({ stages }: Agent, stage: Stage): string | undefined {
  const name = stage.key?.value;
  return stages.some((other) => other !== stage && other.key?.value === name) ? undefined : name;
}
