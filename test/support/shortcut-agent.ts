const passing = (name, required = [name]) => ({
  type: 'object',
  properties: { [name]: { type: 'string', description: `The ${name}.` } },
  required,
});

/** welcome → verify → booking, and a shortcut from welcome to booking that lacks `member_id`. */
export function shortcutAgent({ welcome = 'Greet.', verify = 'Ask.', booking = 'Book.' } = {}) {
  const edge = (to, description, parameters = undefined) => ({
    destination_state_name: to,
    description,
    parameters,
  });
  return {
    general_prompt: 'Be brief.',
    default_dynamic_variables: { shop: 'Spokes' },
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up.' }],
    starting_state: 'welcome',
    states: [
      {
        name: 'welcome',
        state_prompt: welcome,
        edges: [
          edge('verify', 'A member calls.', passing('topic')),
          edge('booking', 'A guest calls.', passing('topic', [])),
        ],
      },
      {
        name: 'verify',
        state_prompt: verify,
        edges: [edge('booking', 'The id is known.', passing('member_id'))],
      },
      {
        name: 'booking',
        state_prompt: booking,
        tools: [
          {
            type: 'custom',
            name: 'book_slot',
            description: 'Books a slot.',
            url: 'https://spokes.test/book?api_key=k7Qp2m9XvB41',
            parameters: passing('day'),
            response_variables: { slot_id: 'data.id' },
          },
        ],
      },
    ],
  };
}
