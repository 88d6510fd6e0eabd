const SENTENCES = [
  'Speak slowly, and keep each reply to one or two sentences.',
  'If the caller sounds unsure, offer to go over the options again.',
  'Confirm the spelling of any name before you write it down.',
  'Never promise a refund, a discount or a delivery date.',
  'When the line is noisy, ask them politely to repeat the last part.',
  'You work for {{business_name}}, which is open until {{closing_time}}.',
  'Read numbers back in groups of three, with a short pause between them.',
  'Do not call `end_call` while a question is still open.',
  'If they ask for a person, explain that a colleague will call them back today.',
  'Say "one moment, please" before anything that takes a while — even a short wait.',
  'Dates are relative to {{current_time}}.',
  'Use what they have already told you, and do not ask for it twice.',
];

/** The same numbers between 0 and 1 for the same seed. */
function randomNumbers(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * A Retell agent with prompts of 1 to 6 KB, and a tool and up to three edges in each state.
 * `routes` adds that many edges to each state, and `faults` that many findings.
 */
export function seededAgent({ states, routes = 0, faults = 0 }) {
  const random = randomNumbers(states);
  const below = (limit) => Math.floor(random() * limit);

  function prose(length) {
    let text = '## Guidelines';
    for (let line = 1; text.length < length; line++) {
      text += `\n${line}. ${SENTENCES[below(SENTENCES.length)]} ${SENTENCES[below(SENTENCES.length)]}`;
    }
    return text;
  }

  const schemaOf = (name) => ({
    type: 'object',
    properties: { [name]: { type: 'string', description: 'As the caller said it.' } },
    required: [name],
  });

  const edgeTo = (index) => ({
    destination_state_name: `step_${index}`,
    description: `The caller has given what step ${index} needs.`,
    ...(index > 0 && { parameters: schemaOf(`answer_${index}`) }),
  });

  function state(index) {
    const next = (index + 1) % states;
    const others = Array.from({ length: routes + 1 }, () => below(states));
    const destinations = [...new Set([next, 0, ...others])].filter((each) => each !== index);
    const lines = [
      index > 0 ? `The caller has said: {{answer_${index}}}.` : 'Greet the caller.',
      prose(900 + below(5000)),
      `Call \`look_up_${index}\`, and then transition to [step_${next}].`,
      ...Array.from({ length: faults }, (_, fault) => `Mention {{unknown_${fault}}}.`),
    ];
    return {
      name: `step_${index}`,
      state_prompt: lines.join('\n'),
      tools: [
        {
          type: 'custom',
          name: `look_up_${index}`,
          description: 'Find the record that the caller means.',
          url: `https://example.com/records/${index}`,
          parameters: schemaOf('query'),
        },
      ],
      edges: destinations.map(edgeTo),
    };
  }

  const agent = {
    general_prompt: prose(1500),
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up.' }],
    default_dynamic_variables: { business_name: 'The Mill', closing_time: 'six' },
    starting_state: 'step_0',
    states: Array.from({ length: states }, (_, index) => state(index)),
  };
  // Both servers must find this, which shows that each really checked the file.
  return JSON.stringify({ ...agent, model_temperature: 'warm' }, null, 2);
}
