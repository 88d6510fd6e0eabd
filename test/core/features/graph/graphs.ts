import { readAgentFile } from '../../../../core/dialects/agent-file';
import { graphOf } from '../../../../core/features/graph/agent-graph';
import { textOf } from '../../../support/marked';

export const END_CALL = { type: 'end_call', name: 'end_call' };

/** A state whose edges are given whole, or by their destinations. */
export function state(name, ...edges) {
  return {
    name,
    edges: edges.map((edge) =>
      typeof edge === 'string' ? { destination_state_name: edge } : edge,
    ),
  };
}

export function agentWith(states, rest = {}) {
  return { general_prompt: 'Help.', general_tools: [], states, ...rest };
}

export function graphWith(states, rest = {}) {
  return graphOf(readAgentFile(textOf(agentWith(states, rest))).agent).graph;
}
