import type { Agent, Stage } from '../model/agent';
import { propertyOf, type JsonProperty } from '../syntax/json-node';
import { KEYS } from './keys';

// The model has no trace of a key whose value is missing or half typed. These find it all the same.

/** Where a stage or, with none, the agent itself refers to a stage. */
export function stageSlotsIn(agent: Agent, stage: Stage | undefined): JsonProperty[] {
  const slots = stage
    ? stage.exits.map((exit) => propertyOf(exit.node, KEYS.destination))
    : [propertyOf(agent.node, KEYS.startingState)];
  return slots.filter((slot) => slot !== undefined);
}

export function generalPromptSlot(agent: Agent): JsonProperty | undefined {
  return propertyOf(agent.node, agent.dialect.keys.generalPrompt);
}
