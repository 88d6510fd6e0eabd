import type { Agent, Stage } from '../model/agent';
import type { Earlier, Subject } from '../model/guarantee';
import { stageNamed } from '../model/stages';
import { endsCall, variablesSetBy, type Tool } from '../model/tool';
import { isOpaque, namesRequiredOn, namesSetByRun } from '../symbols/variables/effects';
import { originsOf, settersOf, type Inputs } from '../symbols/variables/origins';
import { quote } from '../syntax/wording';
import { demandsOf, namesIn, valuesFor } from './equations';
import { isHidden, sitesIn, toolsOffered } from './sites';
import type { Step } from './steps';
import { titleFor } from './wording';

/** What has to come before a guarantee's subject, as the steps after which it holds. */
export interface Guard {
  /** After such a step it holds in every call. */
  readonly isSure: (step: Step) => boolean;
  /** After such a step it may hold, if the model or a tool's host sees to it. */
  readonly isPossible: (step: Step) => boolean;
  readonly atStart?: 'sure' | 'possible';
  /** Ends a sentence that says what can happen. */
  readonly lack: string;
  /** Why only a conversation can show it. */
  readonly doubt: string;
}

export function guardOfEarlier(agent: Agent, subject: Subject, earlier: Earlier): Guard {
  return (earlier.kind === 'visit' ? guardOfVisit : guardOfCall)(agent, subject, earlier);
}

export function guardOfVariable(
  agent: Agent,
  subject: Subject,
  name: string,
  inputs: Inputs,
): Guard {
  // A tool cannot supply what its own first call needs.
  const supplies = (tool: Tool) =>
    !(subject.kind === 'call' && tool.name?.value === subject.name) &&
    variablesSetBy(tool).some(({ value }) => value === name);
  const isOfferedIn = (stage: Stage | undefined) => toolsOffered(agent, stage).some(supplies);
  const mayHaveSet = (stage: Stage) =>
    isOfferedIn(stage) || isOpaque(agent, stage) || namesSetByRun(agent, stage).includes(name);
  const isSure = (step: Step): boolean =>
    (step.exit !== undefined && namesRequiredOn(step.exit).includes(name)) ||
    (step.from !== undefined && mustExtract(step.from.stage, name)) ||
    isProvedOn(agent, step, name);
  const mayHaveIt =
    mayComeWithCall(agent, name, inputs) || (agent.stages.length === 0 && isOfferedIn(undefined));
  const withoutDefault = mayHaveIt ? 'possible' : undefined;
  return {
    isSure,
    isPossible: (step) =>
      isSure(step) ||
      (step.from !== undefined && mayHaveSet(step.from.stage)) ||
      (subject.kind === 'call' && isOfferedIn(step.to.stage)),
    atStart: defaultOf(agent, name)?.trim() ? 'sure' : withoutDefault,
    lack: `without ${quote(name)}`,
    doubt: `Only a conversation shows whether ${quote(name)} gets a value.`,
  };
}

export function defaultOf({ defaults }: Agent, name: string): string | undefined {
  return defaults.findLast((each) => each.name.value === name)?.value;
}

/** What nothing in the call sets has to come from outside. */
export function mayComeWithCall(agent: Agent, name: string, inputs: Inputs): boolean {
  return (
    settersOf(agent, name).length === 0 ||
    originsOf(agent, name, inputs).some(({ kind }) => !['default', 'edge', 'tool'].includes(kind))
  );
}

function guardOfVisit(agent: Agent, subject: Subject, { name }: Earlier): Guard {
  const guard = stageNamed(agent, name);
  // A stage's tools can be called once it is entered. A visit comes after another only on leaving it.
  const isSure = ({ from, to }: Step) =>
    guard !== undefined && (subject.kind === 'call' ? to : from)?.stage === guard;
  return { isSure, isPossible: isSure, lack: `before ${quote(titleFor(agent, name))}`, doubt: '' };
}

function guardOfCall(agent: Agent, subject: Subject, earlier: Earlier): Guard {
  // Nothing follows the success of a tool that ends the call, and no call follows itself.
  const isItself = subject.kind === 'call' && subject.name === earlier.name;
  const sitesOf = (stage: Stage | undefined) =>
    sitesIn(agent, stage, earlier).filter(({ tool }) => !isItself && !(tool && endsCall(tool)));
  const isOfferedIn = (stage: Stage | undefined) =>
    sitesOf(stage).some(({ happens }) => happens === 'choice');
  const isIn = ({ from }: Step) => from !== undefined && sitesOf(from.stage).length > 0;
  return {
    isSure: (step) => isIn(step) && step.exit?.when.kind === 'success',
    isPossible: (step) =>
      (isIn(step) && step.exit?.when.kind !== 'failure') ||
      (step.from !== undefined && isHidden(agent, step.from.stage)) ||
      (subject.kind === 'call' && isOfferedIn(step.to.stage)),
    atStart: agent.stages.length === 0 && isOfferedIn(undefined) ? 'possible' : undefined,
    lack: `before a call of ${quote(earlier.name)} has succeeded`,
    doubt: `Only a conversation shows whether ${quote(earlier.name)} is called, and succeeds.`,
  };
}

function mustExtract({ work }: Stage, name: string): boolean {
  const effect = work.kind === 'run' ? work.tool?.effect : undefined;
  const variables = effect?.kind === 'extract' ? effect.variables : [];
  return variables.some((each) => each.isRequired && each.name.value === name);
}

/** Whether the step's equations rule out that the variable is still as it started. */
function isProvedOn(agent: Agent, step: Step, name: string): boolean {
  const demands = demandsOf(agent, step).filter((demand) => namesIn(demand).includes(name));
  const domainOf = (each: string) => (each === name ? [defaultOf(agent, name)] : undefined);
  return demands.length > 0 && valuesFor(demands, domainOf) === 'none';
}
