import type { Agent, Stage } from '../model/agent';
import type { Component } from '../model/stage';
import { propertyOf, type JsonObject, type JsonProperty } from '../syntax/json-node';
import { FLOW_KEYS, KEYS } from './keys';

// The model has no trace of a key whose value is missing or half typed. These find it all the same.

/** A key whose value refers to something, or is a list of such references. */
export interface Slot {
  readonly property: JsonProperty;
  /** An `outcome` is the destination of a finetune example. */
  readonly takes: 'stage' | 'outcome' | 'tool' | 'tools' | 'component';
  readonly component: Component | undefined;
}

/** Those of one stage or, with none, of the rest of the agent. */
export function slotsIn(agent: Agent, stage: Stage | undefined): Slot[] {
  const isFlow = agent.dialect.kind === 'flow';
  if (!stage) {
    const start = isFlow ? FLOW_KEYS.startNode : KEYS.startingState;
    return [undefined, ...agent.components].flatMap((component) =>
      slot((component ?? agent).node, start, 'stage', component),
    );
  }
  const { node, exits, examples, component } = stage;
  const destination = isFlow ? FLOW_KEYS.destination : KEYS.destination;
  return [
    ...exits.flatMap((exit) => slot(exit.node, destination, 'stage', component)),
    ...examples.flatMap((example) => slot(example.node, destination, 'outcome', component)),
    ...slot(node, FLOW_KEYS.toolId, 'tool', component),
    ...slot(node, FLOW_KEYS.toolIds, 'tools', component),
    ...slot(node, 'component_id', 'component', component),
  ];
}

export function generalPromptSlot(agent: Agent): JsonProperty | undefined {
  return propertyOf(agent.node, agent.dialect.keys.generalPrompt);
}

function slot(
  holder: JsonObject,
  key: string,
  takes: Slot['takes'],
  component: Component | undefined,
): Slot[] {
  const property = propertyOf(holder, key);
  return property ? [{ property, takes, component }] : [];
}
