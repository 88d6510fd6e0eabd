/** Small flows for the tests of shapes and edits. */

export const prompt = (text) => ({ type: 'prompt', prompt: text });

export const edge = (id, to, condition = prompt('The caller is ready.')) => ({
  id,
  ...(to !== undefined && { destination_node_id: to }),
  transition_condition: typeof condition === 'string' ? prompt(condition) : condition,
});

export const talk = (id, more = {}) => ({
  id,
  type: 'conversation',
  instruction: { type: 'prompt', text: `Talk in ${id}.` },
  ...more,
});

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
