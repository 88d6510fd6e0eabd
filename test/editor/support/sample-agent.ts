/** A small agent without findings. `wrap_up` is named three times, and `greeting` twice. */
export function sampleAgent() {
  return {
    general_prompt: 'You answer the phone at {{library_name}}.\nKeep each reply short.',
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up after goodbye.' }],
    starting_state: 'greeting',
    states: [
      {
        name: 'greeting',
        state_prompt: 'Ask how you can help.',
        edges: [
          { destination_state_name: 'renewal', description: 'The caller wants to keep a book.' },
          { destination_state_name: 'wrap_up', description: 'The caller needs nothing.' },
        ],
      },
      {
        name: 'renewal',
        state_prompt: 'Ask for the title and confirm the new date.',
        edges: [{ destination_state_name: 'wrap_up', description: 'The date is confirmed.' }],
      },
      { name: 'wrap_up', state_prompt: 'Say goodbye.' },
    ],
  };
}

/** The same, but its last edge leads to `wrap_upp`. */
export function agentWithTypo() {
  const agent = sampleAgent();
  agent.states[1].edges[0].destination_state_name = 'wrap_upp';
  return agent;
}

export function asDashboardExport(agent) {
  return { agent_name: 'Library', response_engine: { type: 'retell-llm' }, retellLlmData: agent };
}
