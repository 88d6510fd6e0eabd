import { CONFIG_FILE_NAME } from '../../config/config';
import type { Agent } from '../../model/agent';
import { allTools, firstStage } from '../../model/stages';
import { CONTACT_VARIABLES, systemVariableMeantBy } from '../../model/system-variables';
import type { Tool } from '../../model/tool';
import { isOpaque } from '../../symbols/variables/effects';
import {
  fileOrigins,
  isInput,
  isPlatformVariable,
  knownVariables,
} from '../../symbols/variables/origins';
import { spanOfUse, type VariableUse } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
import { groupedBy } from '../../syntax/grouped';
import { nearestName } from '../../syntax/nearest-name';
import { compareSpans } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import { END_CALL } from '../example-parts';
import { asGuess } from '../fixes';
import type { Fix, GraphRule, Report, RuleContext } from '../rule';
import { consequenceAt } from './describe';
import { intendedSourceOf, isEvident, type IntendedSource } from './intended-source';
import { isUnderMisspelledKey } from './other-mistakes';
import { adviceOnSource, fixesAtSource } from './source-advice';
import { isTypoAway, likelyTypoOf, rightSpelling, usualSpelling } from './spelling';
import { otherUses, relyingUses, useGroups, type UseGroup } from './use-groups';
import { changeNameTo, giveDefault } from './variable-fixes';

const MAX_OTHER_USES = 50;

const example = {
  general_prompt: 'You take bookings for {{restaurant}}.',
  general_tools: [END_CALL],
};

export const undeclaredVariable: GraphRule = {
  id: 'undeclared-variable',
  severity: 'info',
  reason:
    'Nothing in the file sets this variable, so it has to come with the call. That is common, and ' +
    'only an info. Once the config lists the `inputs` that calls bring, any other name is a ' +
    "warning. A tool's arguments are sent to the tool and not stored, so they set no variable: " +
    'reading one in a later state is a warning. Each variable is reported once.',
  bad: example,
  good: { ...example, default_dynamic_variables: { restaurant: 'the Juniper Room' } },

  checkGraph: (context) =>
    [...undeclaredGroups(context).values()].flatMap((groups) => report(context, groups)),
};

type Declarations = Pick<RuleContext, 'agent' | 'config'>;

/** The variables that must come with the call, and their uses. What looks like a slip is left out. */
export function undeclaredInputs(context: Declarations): Map<string, VariableUse[]> {
  const { agent } = context;
  const all = [...undeclaredGroups(context)].map(([name, groups]): [string, VariableUse[]] => [
    name,
    groups.flatMap(({ uses }) => uses),
  ]);
  return new Map(
    all.filter(
      ([name, uses]) =>
        (fileOrigins(agent).has(name) || likelyTypoOf(agent, name) === undefined) &&
        systemVariableMeantBy(name) === undefined &&
        usualSpelling(agent, name) === undefined &&
        !isEvident(sourceOf(agent, name, uses)) &&
        !isArgumentReadLater(agent, uses),
    ),
  );
}

function undeclaredGroups(context: Declarations): Map<string, UseGroup[]> {
  const undeclared = useGroups(context.agent).filter(({ name }) => isUndeclared(context, name));
  return groupedBy(undeclared, ({ name }) => name);
}

/** One finding for a variable, at its first use. */
function report(context: RuleContext, groups: readonly UseGroup[]): Report[] {
  const { agent, config } = context;
  const relying = groups.flatMap((group) => relyingUses(agent, group));
  const [use] = relying.sort((first, second) => compareSpans(spanOfUse(first), spanOfUse(second)));
  if (!use) {
    return [];
  }
  const uses = [use, ...groups.flatMap((group) => group.uses).filter((each) => each !== use)];
  const isSure = config.inputs !== undefined || isArgumentReadLater(agent, uses);
  return [
    {
      span: spanOfUse(use),
      severity: isSure && !hasOpaqueStage(agent) ? 'warning' : undefined,
      ...(uses.length > 1 && { related: otherUses(uses, MAX_OTHER_USES) }),
      ...explain(context, use, uses),
    },
  ];
}

function explain(
  context: RuleContext,
  use: VariableUse,
  uses: readonly VariableUse[],
): Pick<Report, 'message' | 'fixes'> {
  const { agent } = context;
  const { name } = use;
  const usual = usualSpelling(agent, name);
  if (usual !== undefined) {
    return {
      message: `${quote(name)} is spelled ${quote(usual)} elsewhere, and a call that brings one does not fill the other. Use one spelling.`,
      fixes: () => [changeNameTo(context, uses, usual)],
    };
  }
  const source = sourceOf(agent, name, uses);
  if (source) {
    return {
      message: `Nothing in this file sets ${quote(name)}. ${adviceOnSource(agent, source)}`,
      fixes: () => [
        ...fixesAtSource(context, source, name, uses),
        asGuess(giveDefault(context, name)),
      ],
    };
  }
  return {
    message: `${whatIsWrong(context, use)} ${adviceOn(context, name)}`,
    fixes: () => fixesFor(context, name, uses),
  };
}

/** Nothing where a plainer slip explains the name. */
function sourceOf(
  agent: Agent,
  name: string,
  uses: readonly VariableUse[],
): IntendedSource | undefined {
  const isExplained =
    fileOrigins(agent).has(name) ||
    toolsByArgument(agent).has(name) ||
    (likelyTypoOf(agent, name) ?? systemVariableMeantBy(name)) !== undefined;
  return isExplained ? undefined : intendedSourceOf(agent, name, uses);
}

/** A value that came with the call would be read from the start, or be sent by the tool itself. */
function isArgumentReadLater(agent: Agent, uses: readonly VariableUse[]): boolean {
  return uses.every(
    ({ name, template: { stage, tool } }) =>
      toolsByArgument(agent).has(name) &&
      !tool &&
      stage !== undefined &&
      stage !== firstStage(agent),
  );
}

function isUndeclared({ agent, config }: Declarations, name: string): boolean {
  const isSet = fileOrigins(agent)
    .get(name)
    ?.some((origin) => origin.kind !== 'default' || origin.value !== undefined);
  return (
    !isSet &&
    !isInput(name, config.inputs) &&
    !isPlatformVariable(agent, name) &&
    !CONTACT_VARIABLES.includes(name) &&
    rightSpelling(agent, name, config.inputs) === undefined &&
    !isUnderMisspelledKey(agent, name)
  );
}

function whatIsWrong({ agent, config }: RuleContext, use: VariableUse): string {
  const name = quote(use.name);
  const tool = toolsByArgument(agent).get(use.name);
  if (tool) {
    return `${name} is only an argument of the tool ${quote(tool.name?.value ?? '')}, and arguments are not stored as variables.`;
  }
  const cause = fileOrigins(agent).has(use.name)
    ? `The default of ${name} is null, which sets nothing`
    : `Nothing in this file sets ${name}`;
  return config.inputs
    ? `${cause}, and it is not a declared input, so ${consequenceAt(use)}.`
    : `${cause}, so it has to come ${outsideSources(agent)}.`;
}

/** Dialgem keeps general tools apart from the agent, and a partial update leaves them out. */
function outsideSources(agent: Agent): string {
  if (!agent.listsGeneralTools) {
    return 'with the call or from a general tool';
  }
  return hasOpaqueStage(agent)
    ? 'with the call or from a node that runs something outside the file'
    : 'with the call';
}

const hasOpaqueStage = cachedPer((agent: Agent) =>
  agent.stages.some((stage) => isOpaque(agent, stage)),
);

function adviceOn({ agent }: RuleContext, name: string): string {
  const meant = fileOrigins(agent).has(name) ? undefined : likelyTypoOf(agent, name);
  if (meant !== undefined) {
    return `Did you mean ${quote(meant)}?`;
  }
  if (toolsByArgument(agent).has(name)) {
    const first = agent.dialect.kind === 'flow' ? 'Extract it' : 'Pass it on an edge';
    return `${first}, or take it from the tool's response.`;
  }
  const system = systemVariableMeantBy(name);
  if (system !== undefined) {
    return `Did you mean ${quote(system)}, which the platform sets?`;
  }
  return `List it under "inputs" in ${CONFIG_FILE_NAME}, or give it a default.`;
}

function fixesFor(context: RuleContext, name: string, uses: readonly VariableUse[]): Fix[] {
  const { agent, config } = context;
  // `agent_name` is near `agent_number`, and is no slip for it.
  const isCandidate = (other: string): boolean =>
    isPlatformVariable(agent, other) || CONTACT_VARIABLES.includes(other)
      ? isTypoAway(name, other)
      : !isUndeclared(context, other);
  const candidates = knownVariables(agent, config.inputs).filter(isCandidate);
  const system = systemVariableMeantBy(name);
  const typo = likelyTypoOf(agent, name) ?? system;
  const nearest = typo !== undefined && typo === system ? system : nearestName(name, candidates);
  if (nearest === undefined) {
    return [giveDefault(context, name)];
  }
  const fixes = [changeNameTo(context, uses, nearest), giveDefault(context, name)];
  return nearest === typo ? fixes : fixes.reverse();
}

const toolsByArgument = cachedPer((agent: Agent) => {
  const entries = allTools(agent).flatMap((tool) =>
    (tool.parameters?.properties ?? []).map(({ name }): [string, Tool] => [name.value, tool]),
  );
  return new Map(entries.reverse());
});
