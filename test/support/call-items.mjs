/** The items of a transcript, as Retell logs them. Each gives a list, so a script is `[…].flat()`. */

export const agent = (content) => [{ role: 'agent', content }];

export const user = (content) => [{ role: 'user', content }];

/** With a `null` result, the log has none. */
export function tool(name, args = {}, result = {}, successful = true) {
  const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const id = { tool_call_id: `tool_${name}` };
  return [
    { role: 'tool_call_invocation', ...id, name, arguments: asText(args) },
    ...(result === null
      ? []
      : [{ role: 'tool_call_result', ...id, content: asText(result), successful }]),
  ];
}

export const failedTool = (name, args, error) => tool(name, args, error, false);

export const transition = (state, args = {}) => tool(`transition_to_${state}`, args, null);

export const hangUp = () => tool('end_call', {}, null);

/** A node is `{ id, name }`. */
export const move = (from, to, type = 'normal') => [
  {
    role: 'node_transition',
    former_node_id: from.id,
    former_node_name: from.name,
    new_node_id: to.id,
    new_node_name: to.name,
    transition_type: type,
  },
];

export const BEGIN = { id: 'begin', name: 'begin' };
