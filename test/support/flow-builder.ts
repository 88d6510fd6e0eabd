/** Small conversation flows, for tests that compose or run them. */

const worded = (prompt) => ({ type: 'prompt', prompt });

export const edgeTo = (to, condition, id = `to-${to}`) => ({
  id,
  destination_node_id: to,
  transition_condition: typeof condition === 'string' ? worded(condition) : condition,
});

/** Each term is a left side, an operator and a right side. */
export const equation = (terms, operator = '&&') => ({
  type: 'equation',
  operator,
  equations: terms.map(([left, sign, right]) => ({ left, operator: sign, right })),
});

export const otherwise = (to) => ({ else_edge: edgeTo(to, 'Else', 'else') });
export const always = (to) => ({ always_edge: edgeTo(to, 'Always', 'always') });
export const skip = (to) => ({ skip_response_edge: edgeTo(to, 'Skip response', 'skip') });

export const node = (id, type, fields = {}) => ({ id, type, ...fields });

export const talk = (id, fields = {}) =>
  node(id, 'conversation', { instruction: { type: 'prompt', text: `Talk in ${id}.` }, ...fields });

export const say = (id, text, fields = {}) =>
  node(id, 'conversation', { instruction: { type: 'static_text', text }, ...fields });

export const runs = (id, fields = {}) =>
  node(id, 'function', { tool_id: 't1', tool_type: 'local', wait_for_result: true, ...fields });

export const LOOK_UP = {
  tool_id: 't1',
  type: 'custom',
  name: 'look_up',
  description: 'Finds an order.',
  url: 'https://tool.example/',
  parameters: { type: 'object', properties: { order: { type: 'string' } }, required: ['order'] },
  response_variables: { status: 'status' },
};

/** It starts in its first node. */
export const flowOf = (nodes, fields = {}) => ({
  start_speaker: 'agent',
  model_choice: { type: 'cascading', model: 'gpt-4.1' },
  global_prompt: 'Be brief.',
  start_node_id: nodes[0].id,
  tools: [LOOK_UP],
  nodes,
  ...fields,
});
