import type { JsonRecord } from '../../syntax/json-node';

// Pieces for the examples of rules about flows.

export const GOODBYE = { id: 'goodbye', type: 'end' };

export const FIND_TABLE = {
  type: 'custom',
  tool_id: 'tool-1',
  name: 'find_table',
  url: 'https://example.com/tables',
};

/** A flow that starts in the first of its nodes. */
export function flowOf(...nodes: (JsonRecord & { id: string })[]): JsonRecord {
  return { start_node_id: nodes[0]?.id ?? null, nodes };
}

export function speaking(id: string, exits: JsonRecord): JsonRecord & { id: string } {
  return {
    id,
    type: 'conversation',
    instruction: { type: 'prompt', text: 'Take a booking.' },
    ...exits,
  };
}

export function branch(id: string, exits: JsonRecord): JsonRecord & { id: string } {
  return { id, type: 'branch', ...exits };
}

export function running(toolId: string): JsonRecord & { id: string } {
  return {
    id: 'look_up',
    type: 'function',
    tool_id: toolId,
    tool_type: 'local',
    wait_for_result: true,
    else_edge: promptEdge('edge-1', 'Else', 'goodbye'),
  };
}

export function promptEdge(id: string, prompt: string, destination?: string): JsonRecord {
  return edge(id, { type: 'prompt', prompt }, destination);
}

export function equationEdge(
  id: string,
  [left, operator, right]: readonly [string, string, string],
  destination: string,
): JsonRecord {
  return edge(
    id,
    { type: 'equation', operator: '&&', equations: [{ left, operator, right }] },
    destination,
  );
}

function edge(id: string, condition: JsonRecord, destination: string | undefined): JsonRecord {
  return {
    id,
    transition_condition: condition,
    ...(destination && { destination_node_id: destination }),
  };
}
