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
  responseVariables: 'response_variables',
} as const;

/** The keys of a conversation flow, which both platforms spell alike. */
export const FLOW_KEYS = {
  globalPrompt: 'global_prompt',
  nodes: 'nodes',
  startNode: 'start_node_id',
  components: 'components',
  componentId: 'conversation_flow_component_id',
  flexMode: 'flex_mode',
  id: 'id',
  type: 'type',
  instruction: 'instruction',
  speaks: 'speak_during_execution',
  position: 'display_position',
  toolId: 'tool_id',
  toolIds: 'tool_ids',
  global: 'global_node_setting',
  goBack: 'go_back_conditions',
  examples: 'finetune_transition_examples',
  destination: 'destination_node_id',
  condition: 'transition_condition',
} as const;
