import type { Agent } from '../../model/agent';
import { subjectOf } from '../../model/equation';
import { allTools, toolRunBy } from '../../model/stages';
import { isSystemVariable } from '../../model/system-variables';
import { templatesOf, type Template } from '../../model/templates';
import { variablesSetBy } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { isVariableName, scanPlaceholders, withNested } from '../../syntax/placeholders';
import { currentVariables } from './variables';

/** A variable that the agent reads and that a person may want to give before the call. */
export interface CallInput {
  readonly name: string;
  readonly defaultValue?: string;
  /** Whether an edge or a tool sets it. Then it matters only for a start in a later state. */
  readonly isCollected: boolean;
  /** The tool that gives it before a real call starts. A chat does not run that. */
  readonly preSessionTool?: string;
}

/** The platform takes these from the phone line, which a test does not have. */
const PHONE_VARIABLES = new Set(['user_number', 'agent_number', 'direction']);

/** The variables to ask for up front, in the order in which the agent first reads them. */
export const callInputs = cachedPer((agent: Agent): readonly CallInput[] => {
  const defaults = new Map(Object.entries(currentVariables(agent, { variables: {} })));
  const collected = collectedNames(agent);
  // Nothing can have been collected when the opening is said.
  namesIn(agent.opening.message?.value ?? '').forEach((name) => collected.delete(name));
  const outputs = preSessionOutputs(agent);
  outputs.forEach((_tool, name) => collected.delete(name));
  const read = new Set(templatesOf(agent).flatMap(namesReadBy));
  return [...read]
    .filter((name) => !isSystemVariable(name) || PHONE_VARIABLES.has(name))
    .map((name) => ({
      name,
      defaultValue: defaults.get(name),
      isCollected: collected.has(name),
      preSessionTool: outputs.get(name),
    }));
});

function preSessionOutputs({ preSessionTools }: Agent): Map<string, string | undefined> {
  return new Map(
    preSessionTools.flatMap((tool) =>
      variablesSetBy(tool).map((name) => [name.value, tool.name?.value] as const),
    ),
  );
}

function namesReadBy({ string, equation }: Template): string[] {
  const subject = equation && subjectOf(equation);
  return [...(subject === undefined ? [] : [subject]), ...namesIn(string.value)];
}

function namesIn(text: string): string[] {
  return withNested(scanPlaceholders(text).placeholders)
    .map(({ name }) => name)
    .filter(isVariableName);
}

function collectedNames(agent: Agent): Set<string> {
  const fromEdges = agent.stages
    .flatMap((stage) => stage.exits)
    .flatMap((exit) => exit.parameters?.properties ?? [])
    .map((parameter) => parameter.name);
  const ofNodes = agent.stages.flatMap((stage) => toolRunBy(agent, stage) ?? []);
  const fromTools = [...allTools(agent), ...ofNodes].flatMap(variablesSetBy);
  return new Set([...fromEdges, ...fromTools].map((name) => name.value));
}
