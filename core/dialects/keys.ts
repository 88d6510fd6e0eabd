/** The keys that both dialects spell alike, for messages and edits. The rest are in `Dialect.keys`. */
export const KEYS = {
  agentType: 'agent_type',
  generalTools: 'general_tools',
  preSessionTools: 'pre_session_tools',
  states: 'states',
  startingState: 'starting_state',
  defaults: 'default_dynamic_variables',
  name: 'name',
  statePrompt: 'state_prompt',
  tools: 'tools',
  edges: 'edges',
  destination: 'destination_state_name',
  description: 'description',
  parameters: 'parameters',
} as const;
