import type { Agent, State } from '../../model/agent';
import { stateNamed } from '../../model/stages';
import { propertyOf } from '../../syntax/json-node';

/** A row of actions, above a state or above the general prompt. */
export interface LensRow {
  readonly offset: number;
  /** The state's name, or its index where the name is missing or taken. Null for the agent. */
  readonly target: string | number | null;
  /** Whether a call can be here. With states, it is never in the general prompt alone. */
  readonly isPlace: boolean;
}

export function lensRows(agent: Agent): LensRow[] {
  const generalPrompt = propertyOf(agent.node, agent.dialect.keys.generalPrompt);
  const general: LensRow = {
    offset: (generalPrompt?.key ?? agent.node).span.start,
    target: null,
    isPlace: agent.states.length === 0,
  };
  return [general, ...agent.states.map((state, index) => stateRow(agent, state, index))];
}

function stateRow(agent: Agent, state: State, index: number): LensRow {
  return {
    offset: state.node.span.start,
    target: stateNamed(agent, state.id) === state ? state.id : index,
    isPlace: true,
  };
}
