import type { JsonRecord } from '../../../syntax/json-node';

export const EXAMPLE_AGENT_NAME = 'shop.agent.json';

/** The agent that the examples of these rules test. */
export const EXAMPLE_AGENT = {
  general_prompt: 'You answer the phone at {{shop}}.',
  starting_state: 'desk',
  states: [
    {
      name: 'desk',
      state_prompt: 'Ask what the caller needs.',
      edges: [{ destination_state_name: 'repair', description: 'Something is broken.' }],
    },
    {
      name: 'repair',
      state_prompt: 'Call find_slot, then offer {{slot}}.',
      tools: [
        {
          type: 'custom',
          name: 'find_slot',
          description: 'Finds the next free time.',
          url: 'https://example.com/slots',
          response_variables: { slot: 'time' },
        },
      ],
    },
    { name: 'returns', state_prompt: 'Take the part back.' },
  ],
};

/** A test file with one scenario, which has these fields. */
export function exampleTest(fields: JsonRecord, agent = `./${EXAMPLE_AGENT_NAME}`): JsonRecord {
  const scenario = { name: 'a flat tyre', turns: [{ user: 'My tyre is flat.' }], ...fields };
  return { agent, scenarios: [scenario] };
}

export const VISITS_REPAIR = { expect: { visits: ['repair'] } };

export function exampleWithMock(tool: string, output: string): JsonRecord {
  const mock = { tool_name: tool, input_match_rule: { type: 'any' }, output };
  return exampleTest({ tool_mocks: [mock], ...VISITS_REPAIR });
}

export function exampleGuarantee(guarantee: JsonRecord): JsonRecord {
  return { agent: `./${EXAMPLE_AGENT_NAME}`, guarantees: [guarantee] };
}
