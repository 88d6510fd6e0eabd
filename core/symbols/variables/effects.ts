import type { Agent, Exit, Stage } from '../../model/agent';
import { componentEnteredBy } from '../../model/components';
import { subjectOf, type Equation } from '../../model/equation';
import type { Parameter } from '../../model/parameters';
import { sharedToolsOf, toolRunBy } from '../../model/stages';
import { variablesSetBy, type Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';

// What one stage or exit does to the variables. Talking sets nothing.

/** Up to this many, looking at each is faster than building an index. */
const FEW_PARAMETERS = 8;

/** The model may call these tools at any time, so they count from the arrival on. */
export function namesStoredIn(agent: Agent, stage: Stage): string[] {
  const shared = stage.work.kind === 'talk' ? sharedToolsOf(agent, stage) : [];
  return [...shared, ...stage.tools].flatMap(namesSetBy);
}

/** What the tool that a stage runs has set by the time that the stage is left. */
export function namesSetByRun(agent: Agent, stage: Stage): string[] {
  const tool = toolRunBy(agent, stage);
  return tool ? namesSetBy(tool) : [];
}

/** Whether a stage does something that the file does not show, and so may set any variable. */
export function isOpaque(agent: Agent, stage: Stage): boolean {
  switch (stage.work.kind) {
    case 'run':
      return !toolRunBy(agent, stage);
    case 'enter':
      return stage.component !== undefined || !componentEnteredBy(agent, stage);
    case 'talk':
      return sharedToolsOf(agent, stage).length < stage.toolReferences.length;
    default:
      return stage.work.kind === 'unknown';
  }
}

export function namesPassedOn({ parameters }: Exit): string[] {
  return parameters?.properties.map(({ name }) => name.value) ?? [];
}

export function namesRequiredOn({ parameters }: Exit): string[] {
  const required = parameters?.properties.filter((parameter) => parameter.isRequired) ?? [];
  return required.map(({ name }) => name.value);
}

/** The variables that must have a value, or the call would have gone another way. */
export function namesProvedOn({ exits }: Stage, exit: Exit): string[] {
  const { when } = exit;
  const ownTerms = when.kind === 'equation' && (when.join === 'all' || when.terms.length === 1);
  const proofs = ownTerms ? when.terms.filter(needsValue) : [];
  const isTriedLast = when.kind === 'else' || (when.kind === 'model' && !exit.goesBack);
  const earlier = isTriedLast ? exits : exits.slice(0, exits.indexOf(exit));
  const refuted = earlier.flatMap(({ when: other, to }) =>
    to && other.kind === 'equation' && (other.join === 'any' || other.terms.length === 1)
      ? other.terms.filter((term) => term.operator !== undefined && !needsValue(term))
      : [],
  );
  return [...proofs, ...refuted].flatMap((term) => subjectOf(term) ?? []);
}

/** The parameter by which an edge sets a variable, if it does. */
export function parameterOn(exit: Exit | undefined, name: string): Parameter | undefined {
  const properties = exit?.parameters?.properties;
  return exit && properties && properties.length > FEW_PARAMETERS
    ? parametersByName(exit).get(name)
    : properties?.find((parameter) => parameter.name.value === name);
}

function needsValue({ operator }: Equation): boolean {
  return operator !== '!=' && operator !== 'not_contains' && operator !== 'not_exist';
}

function namesSetBy(tool: Tool): string[] {
  return variablesSetBy(tool).map((name) => name.value);
}

const parametersByName = cachedPer(
  ({ parameters }: Exit) => new Map(parameters?.properties.map((each) => [each.name.value, each])),
);
