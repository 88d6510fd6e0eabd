import type { Agent } from '../model/agent';
import { FLOW_KEYS, KEYS } from './keys';

const STAGE_KEYS = {
  states: { list: KEYS.states, start: KEYS.startingState },
  flow: { list: FLOW_KEYS.nodes, start: FLOW_KEYS.startNode },
} as const;

/** Under which keys an agent, or a component of it, lists its stages and names the first. */
export function stageKeysOf({ dialect }: Agent): { list: string; start: string } {
  return STAGE_KEYS[dialect.kind];
}
