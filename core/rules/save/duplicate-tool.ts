import type { Agent, State } from '../../model/agent';
import { transitionName } from '../../model/states';
import type { Tool } from '../../model/tool';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { END_CALL, retellAgent } from '../example-parts';
import { repeatsIn } from '../repeats';
import type { AgentRule, Report } from '../rule';
import { nameSpan } from '../spans';

export const duplicateTool: AgentRule = {
  id: 'duplicate-tool',
  severity: 'error',
  reason:
    "The model calls tools by name. In Retell a name must be unique among the general tools, a state's " +
    'tools and its `transition_to_…` tools. In Dialgem it must be unique within one list, and a ' +
    "state's tool replaces a general tool of the same name.",
  bad: retellAgent({ name: 'welcome', tools: [END_CALL] }),
  good: retellAgent({ name: 'welcome' }),

  check({ agent }) {
    const reports = [
      ...repeatsWithin(agent.generalTools, 'a general tool'),
      ...agent.states.flatMap((state) => repeatsWithin(state.tools, 'a tool of this state')),
      ...(agent.dialect.stateToolsReplaceGeneralTools ? [] : clashesBetweenLists(agent)),
    ];
    // A tool can clash in several ways, or in several states, and is still one mistake.
    return [...new Map(reports.map((report) => [report.span.start, report])).values()];
  },
};

function repeatsWithin(tools: readonly Tool[], holder: string): Report[] {
  return repeatsIn(tools, (tool) => tool.name).flatMap(({ name, firstName }) =>
    clash(name, firstName, holder),
  );
}

function clashesBetweenLists(agent: Agent): Report[] {
  const general = namesOf(agent.generalTools);
  return agent.states.flatMap((state) => [
    ...state.tools.flatMap(({ name }) =>
      clash(name, name && general.get(name.value), 'a general tool'),
    ),
    ...clashesWithTransitions(state, general),
  ]);
}

function clashesWithTransitions(state: State, general: ReadonlyMap<string, JsonString>): Report[] {
  const own = namesOf(state.tools);
  return state.edges.flatMap(({ destination }) => {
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
): Report[] {
  if (!name?.value || !other) {
    return [];
  }
  return [
    {
      span: nameSpan(name),
      message: `The tool name ${quote(name.value)} is already taken by ${holder}. Rename or remove this tool.`,
      related: [{ span: nameSpan(other), message: 'The name is taken here.' }],
    },
  ];
}
