export function toolNamed(name, rest = {}) {
  return { type: 'custom', name, description: 'Does it.', url: 'https://example.com/a', ...rest };
}

export function edgeTo(destination, rest = {}) {
  return { destination_state_name: destination, description: 'The caller asks for it.', ...rest };
}

export function passing(...names) {
  const properties = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
  return { parameters: { type: 'object', properties, required: names } };
}

/**
 * A garage whose first state has the given prompt. That state has `find_car` and edges to `booking`
 * and `quote`. It has neither `book_service` nor an edge to `confirm` or `call_closure`.
 */
export function garage(prompt, rest = {}) {
  return {
    general_prompt: 'You answer for a garage.',
    general_tools: [{ type: 'end_call', name: 'end_call' }],
    starting_state: 'main',
    states: [
      {
        name: 'main',
        state_prompt: prompt,
        tools: [toolNamed('find_car')],
        edges: [edgeTo('booking', passing('car_model', 'day')), edgeTo('quote')],
      },
      {
        name: 'booking',
        state_prompt: 'Find a slot on {{day}} for the {{car_model}}.',
        tools: [toolNamed('book_service')],
        edges: [edgeTo('confirm')],
      },
      {
        name: 'quote',
        tools: [toolNamed('quote'), toolNamed('send_offer')],
        edges: [edgeTo('main')],
      },
      { name: 'confirm', edges: [edgeTo('call_closure')] },
      { name: 'call_closure' },
    ],
    ...rest,
  };
}
