import { replaceString } from '../../edits/change';
import { fingerprintOf } from '../../edits/fingerprint';
import { unusedName } from '../../edits/new-names';
import { removeTool } from '../../edits/tools';
import type { Agent, Stage } from '../../model/agent';
import { allTools, sharedToolsOf, transitionName } from '../../model/stages';
import type { Tool } from '../../model/tool';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { END_CALL, retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import { repeatsIn } from '../repeats';
import type { GraphRule, Fix, RuleContext } from '../rule';
import { nameSpan } from '../spans';

interface Clash {
  readonly name: JsonString;
  readonly other: JsonString;
  /** What has the name already, in words. */
  readonly holder: string;
  readonly severity?: 'info';
}

export const duplicateTool: GraphRule = {
  id: 'duplicate-tool',
  severity: ({ kind }) => (kind === 'flow' ? 'warning' : 'error'),
  reason:
    "The model calls tools by name. In Retell a name must be unique among the general tools, a state's " +
    'tools and its `transition_to_…` tools. In Dialgem it must be unique within one list, and a ' +
    "state's tool replaces a general tool of the same name. In a flow it is an info, unless one node has both.",
  bad: retellAgent({ name: 'welcome', tools: [END_CALL] }),
  good: retellAgent({ name: 'welcome' }),

  checkGraph(context) {
    const { agent } = context;
    const clashes = [
      ...namesakesInFlow(agent),
      ...repeatsWithin(agent.generalTools, 'a general tool'),
      ...agent.stages.flatMap((stage) =>
        repeatsWithin(
          [...new Set([...sharedToolsOf(agent, stage), ...stage.tools])],
          stage.toolReferences.length > 0
            ? `a tool of ${quote(stage.title)}`
            : `a tool of this ${agent.dialect.stageNoun}`,
        ),
      ),
      ...(agent.dialect.stateToolsReplaceGeneralTools || agent.dialect.kind === 'flow'
        ? []
        : clashesBetweenLists(agent)),
    ];
    // A tool can clash in several ways, or in several states, and is still one mistake.
    const distinct = new Map(clashes.map((each) => [each.name, each]));
    return [...distinct.values()].map(({ name, other, holder, severity }) => ({
      span: nameSpan(name),
      ...(severity && { severity }),
      message: `The tool name ${quote(name.value)} is already taken by ${holder}. Rename or remove this tool.`,
      related: [{ span: nameSpan(other), message: 'The name is taken here.' }],
      fixes: () => fixesFor(context, name, other),
    }));
  },
};

function fixesFor(context: RuleContext, name: JsonString, other: JsonString): Fix[] {
  const { agent } = context;
  const [tool, otherTool] = [name, other].map((each) =>
    allTools(agent).find((candidate) => candidate.name === each),
  );
  if (tool && fingerprintOf(tool.node) === fingerprintOf(otherTool?.node)) {
    return [fixBy(context, 'Remove this copy of the tool', removeTool(agent, tool))];
  }
  const newName = unusedName(agent, 'tool', name.value);
  return [fixBy(context, `Rename this tool to ${quote(newName)}`, replaceString(name, newName))];
}

/** Nodes go by ids, so these work, but prompts and call logs cannot tell them apart. */
function namesakesInFlow({ sharedTools, components }: Agent): Clash[] {
  const inComponents = new Set(components.flatMap(({ tools }) => tools));
  const tools = sharedTools.filter((tool) => !inComponents.has(tool));
  return repeatsWithin(tools, 'another tool of the flow').map((each) => ({
    ...each,
    severity: 'info',
  }));
}

function repeatsWithin(tools: readonly Tool[], holder: string): Clash[] {
  return repeatsIn(tools, (tool) => tool.name).flatMap(({ name, firstName }) =>
    clash(name, firstName, holder),
  );
}

function clashesBetweenLists(agent: Agent): Clash[] {
  const general = namesOf(agent.generalTools);
  return agent.stages.flatMap((stage) => [
    ...stage.tools.flatMap(({ name }) =>
      clash(name, name && general.get(name.value), 'a general tool'),
    ),
    ...clashesWithTransitions(stage, general),
  ]);
}

function clashesWithTransitions(stage: Stage, general: ReadonlyMap<string, JsonString>): Clash[] {
  const own = namesOf(stage.tools);
  return stage.exits.flatMap(({ destination }) => {
    if (!destination) {
      return [];
    }
    const name = transitionName(destination.value);
    return clash(
      own.get(name) ?? general.get(name),
      destination,
      `the edge to ${quote(destination.value)}`,
    );
  });
}

function namesOf(tools: readonly Tool[]): Map<string, JsonString> {
  return new Map(tools.toReversed().flatMap(({ name }) => (name ? [[name.value, name]] : [])));
}

function clash(
  name: JsonString | undefined,
  other: JsonString | undefined,
  holder: string,
): Clash[] {
  return name?.value && other ? [{ name, other, holder }] : [];
}
