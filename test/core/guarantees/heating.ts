const edge = (to, required: string[] = []) => ({
  destination_state_name: to,
  description: `The caller is ready for ${to}.`,
  parameters: { type: 'object', properties: { postcode: { type: 'string' } }, required },
});

const BOOK = { type: 'custom', name: 'book', description: 'Books.', url: 'https://example.com/' };
const HANG_UP = { type: 'end_call', name: 'end_call', description: 'Hangs up.' };

/** With `shortcut`, an edge leads past the safety question. */
export const heating = ({ shortcut = false, safety = 'safety', general = false } = {}) => ({
  general_prompt: 'You answer for a heating firm.',
  general_tools: general ? [HANG_UP] : [],
  starting_state: 'welcome',
  states: [
    {
      name: 'welcome',
      state_prompt: 'Greet.',
      edges: [edge(safety), ...(shortcut ? [edge('booking')] : [])],
    },
    { name: safety, state_prompt: 'Ask about gas.', edges: [edge('booking', ['postcode'])] },
    { name: 'booking', state_prompt: 'Book at {{postcode}}.', tools: [BOOK], edges: [edge('bye')] },
    { name: 'bye', state_prompt: 'Say goodbye.', tools: general ? [] : [HANG_UP] },
  ],
});

export const SAFETY_FIRST = {
  name: 'safety first',
  visit: 'booking',
  only_after: { visit: 'safety' },
};

export const testsWith = (...guarantees) => ({ agent: './heating.agent.json', guarantees });
