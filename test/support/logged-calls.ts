import { move, tool } from './call-items.mjs';

/** Thursday, March 28, 2024 at 11:46 PM in Los Angeles. */
export const CALL_TIME = Date.UTC(2024, 2, 29, 6, 46);

export const movedTo = (state) => tool(`transition_to_${state}`);

export const wentTo = (id, from = 'begin') => move({ id: from, name: from }, { id, name: id });

export const logOf = (id, items, fields = {}) => ({
  call_id: id,
  start_timestamp: CALL_TIME,
  transcript_with_tool_calls: items.flat(Infinity),
  ...fields,
});

/** `desk` leads to `repair`, which has a tool, and to `billing`. */
export function repairShop({ desk = 'Ask what is wrong.', ...fields } = {}) {
  const text = { type: 'string' };
  const findSlot = {
    type: 'custom',
    name: 'find_slot',
    description: 'Finds a slot.',
    url: 'https://tool.example/',
    parameters: { type: 'object', properties: { day: text, note: text, phone: text } },
    response_variables: { confirm_to: 'email' },
  };
  return {
    general_prompt: 'You answer for {{shop}}. It is {{current_time}}.',
    begin_message: 'Hello.',
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hangs up.' }],
    starting_state: 'desk',
    states: [
      {
        name: 'desk',
        state_prompt: desk,
        edges: ['repair', 'billing'].map((to) => ({ destination_state_name: to, description: to })),
      },
      { name: 'repair', state_prompt: 'Book it for {{user_number}}.', tools: [findSlot] },
      { name: 'billing', state_prompt: 'Explain the bill.' },
    ],
    ...fields,
  };
}
