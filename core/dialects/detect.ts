export const AGENT_FILE_SUFFIX = '.agent.json';

const TELLING_WORDS =
  /"(general_prompt|retellLlmData|conversationFlow|start_node_id|flow_config|global_prompt|destination_node_id|multi_prompt|state_prompt|destination_state_name)"/;

/** Whether a path or URI declares its file to be an agent, whatever it holds. */
export function isAgentFileName(name: string): boolean {
  return name.toLowerCase().endsWith(AGENT_FILE_SUFFIX);
}

/** A look without parsing, so that unrelated JSON costs nothing. */
export function mayHoldAgent(text: string): boolean {
  return TELLING_WORDS.test(text);
}
