import { edgeTo } from './flow-builder';

/** Flows with nothing in them that a test has not asked for. */
export const retellFlow = (nodes, more = {}) => ({
  start_speaker: 'agent',
  start_node_id: nodes[0]?.id,
  nodes,
  ...more,
});

export const dialgemFlow = (nodes, more = {}) => ({
  agent_type: 'flow',
  flow_config: { start_node_id: nodes[0]?.id, nodes, ...more },
});

/** Without a destination, it leads nowhere. */
export const edge = (id, to = undefined, condition: unknown = 'The caller is ready.') =>
  edgeTo(to, condition, id);
