import type { JsonRecord } from '../syntax/json-node';

// Pieces for the rules' examples, so that each example shows little more than its fault.

export const END_CALL = { type: 'end_call', name: 'end_call' };

export function edgeTo(destination: string, description = 'The caller wants a table.'): JsonRecord {
  return { destination_state_name: destination, description };
}

/** A Retell agent that starts in the first of its states. */
export function retellAgent(...states: (JsonRecord & { name: string })[]): JsonRecord {
  return { general_tools: [END_CALL], starting_state: states[0]?.name ?? null, states };
}
