import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';
import type { Agent, Stage } from './agent';
import type { Tool } from './tool';

/** A string in which the platform fills `{{variables}}`. */
export interface Template {
  readonly string: JsonString;
  readonly role: 'prompt' | 'opening' | 'edge' | 'tool' | 'setting';
  /** Absent where the string applies in every state. */
  readonly stage?: Stage;
  readonly tool?: Tool;
}

/** Every template of the agent: the general ones, then each state's, its prompt first. */
export const templatesOf = cachedPer((agent: Agent): readonly Template[] => [
  ...generalTemplates(agent),
  ...agent.stages.flatMap(stageTemplates),
]);

/** Those of one stage or, with none, those that apply in every stage. */
export function templatesIn(agent: Agent, stage: Stage | undefined): readonly Template[] {
  return stage ? stageTemplates(stage) : generalTemplates(agent);
}

const generalTemplates = cachedPer((agent: Agent): readonly Template[] => [
  ...asTemplates([agent.generalPrompt], 'prompt'),
  ...asTemplates([agent.opening.message], 'opening'),
  ...agent.generalTools.flatMap((tool) => asTemplates(tool.templates, 'tool', undefined, tool)),
  ...asTemplates(agent.otherTemplates, 'setting'),
]);

const stageTemplates = cachedPer((stage: Stage): readonly Template[] => [
  ...asTemplates([stage.prompt], 'prompt', stage),
  ...stage.exits.flatMap(({ description, parameters }) =>
    asTemplates([description, ...(parameters?.templates ?? [])], 'edge', stage),
  ),
  ...stage.tools.flatMap((tool) => asTemplates(tool.templates, 'tool', stage, tool)),
]);

function asTemplates(
  strings: readonly (JsonString | undefined)[],
  role: Template['role'],
  stage?: Stage,
  tool?: Tool,
): Template[] {
  return strings
    .filter((string) => string !== undefined)
    .map((string) => ({ string, role, stage, tool }));
}
