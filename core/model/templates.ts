import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';
import type { Agent, Exit, Stage } from './agent';
import { testsPresence, type Equation } from './equation';
import { ownTools } from './stages';
import type { Tool } from './tool';

/** A string in which the platform fills `{{variables}}`. */
export interface Template {
  readonly string: JsonString;
  readonly role: 'prompt' | 'opening' | 'edge' | 'operand' | 'tool' | 'setting';
  /** Absent where the string applies in every state. */
  readonly stage?: Stage;
  readonly tool?: Tool;
  /** The comparison of which an operand is a side. */
  readonly equation?: Equation;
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

export function isSpokenAsWritten({ role, stage }: Template): boolean {
  return role === 'opening' || (role === 'prompt' && stage?.speech === 'fixed');
}

const generalTemplates = cachedPer((agent: Agent): readonly Template[] => [
  ...asTemplates([agent.generalPrompt], 'prompt'),
  ...asTemplates([agent.opening.message], 'opening'),
  ...ownTools(agent, undefined).flatMap((tool) =>
    asTemplates(tool.templates, 'tool', undefined, tool),
  ),
  ...asTemplates(agent.otherTemplates, 'setting'),
]);

const stageTemplates = cachedPer((stage: Stage): readonly Template[] => {
  const { prompt, global, exits, tools, work } = stage;
  const ownTool = work.kind === 'run' && work.tool ? [work.tool] : [];
  return [
    ...asTemplates([prompt], 'prompt', stage),
    ...asTemplates([global?.condition], 'edge', stage),
    ...exits.flatMap((exit) => exitTemplates(exit, stage)),
    ...[...tools, ...ownTool].flatMap((tool) => asTemplates(tool.templates, 'tool', stage, tool)),
  ];
});

function exitTemplates({ when, description, parameters }: Exit, stage: Stage): Template[] {
  if (when.kind !== 'equation') {
    return asTemplates([description, ...(parameters?.templates ?? [])], 'edge', stage);
  }
  return when.terms.flatMap((equation) =>
    [equation.left, testsPresence(equation) ? undefined : equation.right]
      .filter((string) => string !== undefined)
      .map((string): Template => ({ string, role: 'operand', stage, equation })),
  );
}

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
