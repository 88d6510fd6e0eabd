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
export function templatesOf(agent: Agent): Template[] {
  return [
    ...asTemplates([agent.generalPrompt], { role: 'prompt' }),
    ...asTemplates([agent.opening.message], { role: 'opening' }),
    ...agent.generalTools.flatMap((tool) => asTemplates(tool.templates, { role: 'tool', tool })),
    ...asTemplates(agent.otherTemplates, { role: 'setting' }),
    ...agent.states.flatMap(templatesOfState),
  ];
}

function templatesOfState(state: State): Template[] {
  const edgeStrings = state.edges.flatMap((edge) => [
    edge.description,
    ...(edge.parameters?.templates ?? []),
  ]);
  return [
    ...asTemplates([state.prompt], { role: 'prompt', state }),
    ...asTemplates(edgeStrings, { role: 'edge', state }),
    ...state.tools.flatMap((tool) => asTemplates(tool.templates, { role: 'tool', state, tool })),
  ];
}

function asTemplates(
  strings: readonly (JsonString | undefined)[],
  { role, state, tool }: Omit<Template, 'string'>,
): Template[] {
  return strings
    .filter((string) => string !== undefined)
    .map((string) => ({ string, role, state, tool }));
}
