// Made-up agents and calls, in the shapes in which the platforms' APIs give them.

const HOUR_MS = 3_600_000;

const states = () => [
  {
    name: 'greet',
    state_prompt: 'Ask what the caller needs.',
    edges: [{ destination_state_name: 'book', description: 'They want a table.' }],
  },
  { name: 'book', state_prompt: 'Seat up to six.', edges: [] },
];

const flow = () => ({
  global_prompt: 'You take orders.',
  start_speaker: 'agent',
  start_node_id: 'bye',
  model_choice: { type: 'cascading', model: 'gpt-4.1' },
  nodes: [{ id: 'bye', type: 'end', name: 'Bye' }],
});

/** Version 3 of an agent, as a draft. `body` is laid over a multi-prompt LLM. */
export function retellAgent(id, name, body = {}, settings = {}) {
  const llm = {
    llm_id: `llm_${id}`,
    general_prompt: 'You answer for a bistro.',
    general_tools: [{ type: 'end_call', name: 'end_call' }],
    starting_state: 'greet',
    states: states(),
  };
  return onRetell(
    id,
    name,
    { type: 'retell-llm', llm_id: llm.llm_id },
    { ...llm, ...body },
    settings,
  );
}

export function retellFlow(id, name) {
  const key = { conversation_flow_id: `flow_${id}` };
  return onRetell(id, name, { type: 'conversation-flow', ...key }, { ...key, ...flow() });
}

export function retellCustomLlm(id, name) {
  return onRetell(id, name, { type: 'custom-llm', llm_websocket_url: 'wss://example.com/llm' });
}

function onRetell(id, name, engine, body = undefined, settings = {}) {
  const bookkeeping = { version: 3, is_published: false, last_modification_timestamp: 1 };
  return {
    agent: {
      agent_id: id,
      agent_name: name,
      voice_id: 'ann',
      response_engine: { ...engine, ...(body && { version: 3 }) },
      ...bookkeeping,
      ...settings,
    },
    engines: body ? [{ ...body, ...bookkeeping }] : [],
  };
}

export function retellCall(id, hoursAgo = 1, rest = {}) {
  return {
    call_id: id,
    agent_id: 'agent_1',
    agent_version: 3,
    call_type: 'web_call',
    call_status: 'ended',
    start_timestamp: Date.now() - hoursAgo * HOUR_MS,
    disconnection_reason: 'user_hangup',
    access_token: 'private-token',
    recording_url: 'https://example.com/private.wav',
    transcript_with_tool_calls: [
      { role: 'agent', content: 'Hello.' },
      { role: 'user', content: 'A table, please.' },
      {
        role: 'tool_call_invocation',
        tool_call_id: 't1',
        name: 'transition_to_book',
        arguments: '{}',
      },
      { role: 'agent', content: 'For how many?' },
    ],
    ...rest,
  };
}

export function dialgemAgent(id, name, rest = {}) {
  const stored = { agent_id: id, created_at: '2026-01-01T00:00:00' };
  return {
    agent: {
      id,
      name,
      agent_type: 'multi_prompt',
      system_prompt: 'You answer for a bistro.',
      starting_state: 'greet',
      states: states(),
      flow_config: null,
      webhook_signing_secret: 'private-signing-secret-1',
      has_webhook_signing_secret: true,
      call_count: 7,
      ...stored,
      ...rest,
    },
    functions: [
      { id: 'f2', name: 'hang_up', kind: 'end_call', sort_order: 1, ...stored },
      {
        id: 'f1',
        name: 'menu',
        kind: 'custom',
        url: 'https://example.com',
        sort_order: 0,
        ...stored,
      },
    ],
  };
}

export function dialgemFlow(id, name) {
  const rest = { agent_type: 'flow', states: [], starting_state: null, flow_config: flow() };
  return dialgemAgent(id, name, rest);
}

export function dialgemCall(id, hoursAgo = 1, rest = {}) {
  const timestamp = new Date(Date.now() - hoursAgo * HOUR_MS).toISOString().replace('Z', '');
  return {
    id,
    agent_id: 'agent_1',
    status: 'completed',
    call_status: 'ended',
    started_at: timestamp,
    phone_number: '+15555550123',
    recording_url: 'https://example.com/private.wav',
    transcript: [
      { role: 'agent', text: 'Hello.', timestamp },
      { role: 'user', text: 'A table, please.', timestamp },
    ],
    ...rest,
  };
}
