import { readAgentFile } from '../../../../core/dialects/agent-file';

/** Reads a document that is given as text or as a value. */
export function read(document) {
  const text = typeof document === 'string' ? document : JSON.stringify(document);
  return { text, agent: readAgentFile(text).agent };
}

export const retell = (more) => ({ general_prompt: '', ...more });

export const dialgem = (more) => ({ agent_type: 'multi_prompt', ...more });

export const withTool = (tool) => retell({ general_tools: [tool] });

export const withEdge = (more) =>
  retell({
    states: [{ name: 'a', edges: [{ destination_state_name: 'b', description: '', ...more }] }],
  });

export const withParameters = (parameters) => withEdge({ parameters });

export const withParameter = (day) => withParameters({ type: 'object', properties: { day } });
