import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';
import type { Agent, State } from './agent';
import type { Tool } from './tool';

/** A string in which the platform fills `{{variables}}`. */
export interface Template {
  readonly string: JsonString;
  readonly role: 'prompt' | 'opening' | 'edge' | 'tool' | 'setting';
  /** Absent where the string applies in every state. */
  readonly state?: State;
  readonly tool?: Tool;
}

/** Every template of the agent: the general ones, then each state's, its prompt first. */
export const templatesOf = cachedPer((agent: Agent): readonly Template[] => {
  const templates: Template[] = [];
  const add = (
    string: JsonString | undefined,
    role: Template['role'],
    state?: State,
    tool?: Tool,
  ): void => {
    if (string) {
      templates.push({ string, role, state, tool });
    }
  };
  const addTools = (tools: readonly Tool[], state?: State): void => {
    for (const tool of tools) {
      tool.templates.forEach((string) => add(string, 'tool', state, tool));
    }
  };

  add(agent.generalPrompt, 'prompt');
  add(agent.opening.message, 'opening');
  addTools(agent.generalTools);
  agent.otherTemplates.forEach((string) => add(string, 'setting'));
  for (const state of agent.states) {
    add(state.prompt, 'prompt', state);
    for (const { description, parameters } of state.edges) {
      add(description, 'edge', state);
      parameters?.templates.forEach((string) => add(string, 'edge', state));
    }
    addTools(state.tools, state);
  }
  return templates;
});
