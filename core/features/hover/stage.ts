import type { Agent, Exit, Stage } from '../../model/agent';
import { movesInto, reachableStages } from '../../model/routes';
import { destinationOf, firstStage, labelOf, toolsIn } from '../../model/stages';
import { namesPassedOn } from '../../symbols/variables/effects';
import { counted, formatCount } from '../../syntax/wording';
import { costOfStage } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { described, excerpt, nameList, paragraphs, section, type Markup } from '../output/markup';

export function stageHover(agent: Agent, stage: Stage, count: CountTokens, markup: Markup): string {
  const { prompts, total } = costOfStage(agent, stage, count);
  const title = [
    `${markup.strong('State')} ${markup.code(labelOf(stage))}`,
    ...noteOn(agent, stage),
    `${counted(prompts.state, 'token')}, about ${formatCount(total)} in all`,
  ];
  return paragraphs(
    title.join(' · '),
    excerpt(stage.prompt?.value, markup),
    toolLines(agent, stage, markup),
    section(
      'Ways in',
      movesInto(agent, stage),
      ({ from, exit }) => edgeLine(`from ${markup.code(labelOf(from))}`, exit, markup),
      markup,
    ),
    section('Ways out', stage.exits, (exit) => wayOut(agent, exit, markup), markup),
  );
}

function noteOn(agent: Agent, stage: Stage): string[] {
  const start = firstStage(agent);
  if (stage === start) {
    return ['calls start here'];
  }
  return !start || reachableStages(agent).has(stage) ? [] : ['no call reaches it'];
}

function wayOut(agent: Agent, exit: Exit, markup: Markup): string {
  const note = destinationOf(agent, exit) ? '' : ' (no such state)';
  return edgeLine(`to ${markup.code(exit.destination?.value ?? '')}${note}`, exit, markup);
}

function edgeLine(end: string, exit: Exit, markup: Markup): string {
  const passed = namesPassedOn(exit);
  const lead = passed.length > 0 ? `${end} with ${nameList(passed, markup)}` : end;
  return described(lead, exit.description?.value, markup);
}

function toolLines(agent: Agent, stage: Stage, markup: Markup): string {
  const own = new Set(stage.tools);
  const groups = [
    { title: 'Tools', tools: stage.tools },
    { title: 'General tools', tools: toolsIn(agent, stage).filter((tool) => !own.has(tool)) },
  ];
  return groups
    .map(({ title, tools }) => ({ title, names: tools.flatMap((tool) => tool.name?.value ?? []) }))
    .filter(({ names }) => names.length > 0)
    .map(({ title, names }) => `${markup.strong(`${title}:`)} ${nameList(names, markup)}`)
    .join(' · ');
}
