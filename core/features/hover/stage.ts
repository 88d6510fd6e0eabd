import type { Agent, Edge, State } from '../../model/agent';
import { edgesInto, reachableStates } from '../../model/routes';
import { destinationOf, firstState, toolsIn } from '../../model/stages';
import { namesPassedOn } from '../../symbols/variables/propagation';
import { counted, formatCount } from '../../syntax/wording';
import { costOfState } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { described, excerpt, nameList, paragraphs, section, type Markup } from '../output/markup';

export function stateHover(agent: Agent, state: State, count: CountTokens, markup: Markup): string {
  const { prompts, total } = costOfState(agent, state, count);
  const title = [
    `${markup.strong('State')} ${markup.code(state.name?.value ?? '')}`,
    ...noteOn(agent, state),
    `${counted(prompts.state, 'token')}, about ${formatCount(total)} in all`,
  ];
  return paragraphs(
    title.join(' · '),
    excerpt(state.prompt?.value, markup),
    toolLines(agent, state, markup),
    section(
      'Ways in',
      edgesInto(agent, state),
      ({ from, edge }) => edgeLine(`from ${markup.code(from.name?.value ?? '')}`, edge, markup),
      markup,
    ),
    section('Ways out', state.edges, (edge) => wayOut(agent, edge, markup), markup),
  );
}

function noteOn(agent: Agent, state: State): string[] {
  const start = firstState(agent);
  if (state === start) {
    return ['calls start here'];
  }
  return !start || reachableStates(agent).has(state) ? [] : ['no call reaches it'];
}

function wayOut(agent: Agent, edge: Edge, markup: Markup): string {
  const note = destinationOf(agent, edge) ? '' : ' (no such state)';
  return edgeLine(`to ${markup.code(edge.destination?.value ?? '')}${note}`, edge, markup);
}

function edgeLine(end: string, edge: Edge, markup: Markup): string {
  const passed = namesPassedOn(edge);
  const lead = passed.length > 0 ? `${end} with ${nameList(passed, markup)}` : end;
  return described(lead, edge.description?.value, markup);
}

function toolLines(agent: Agent, state: State, markup: Markup): string {
  const own = new Set(state.tools);
  const groups = [
    { title: 'Tools', tools: state.tools },
    { title: 'General tools', tools: toolsIn(agent, state).filter((tool) => !own.has(tool)) },
  ];
  return groups
    .map(({ title, tools }) => ({ title, names: tools.flatMap((tool) => tool.name?.value ?? []) }))
    .filter(({ names }) => names.length > 0)
    .map(({ title, names }) => `${markup.strong(`${title}:`)} ${nameList(names, markup)}`)
    .join(' · ');
}
