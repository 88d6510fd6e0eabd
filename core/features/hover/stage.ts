import type { Agent, Exit, Stage } from '../../model/agent';
import { componentEnteredBy, stagesWithin, startOfComponent } from '../../model/components';
import { movesInto, reachableStages } from '../../model/routes';
import type { Component } from '../../model/stage';
import { destinationOf, firstStage, toolRunBy, toolsIn } from '../../model/stages';
import { variablesSetBy } from '../../model/tool';
import { namesPassedOn } from '../../symbols/variables/effects';
import { counted, formatCount } from '../../syntax/wording';
import { costOfStage } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { conditionInWords, destinationTitle } from '../navigation/exit-words';
import {
  described,
  excerpt,
  nameList,
  paragraphs,
  safeStart,
  section,
  type Markup,
} from '../output/markup';
import { wordsOf } from '../output/stage-words';

export function stageHover(agent: Agent, stage: Stage, count: CountTokens, markup: Markup): string {
  const { type, component, global, prompt } = stage;
  const title = [
    `${markup.strong(wordsOf(agent).Stage)} ${markup.code(stage.title)}`,
    type && markup.text(safeStart(type.value)),
    component && `in ${markup.code(titleOf(component))}`,
    noteOn(agent, stage),
    stage.work.kind === 'talk' && tokensOf(agent, stage, count),
  ];
  return paragraphs(
    title.filter(Boolean).join(' · '),
    excerpt(prompt?.value, markup),
    global && described(markup.strong('Global'), global.condition?.value, markup),
    workLine(agent, stage, markup),
    section(
      'Ways in',
      movesInto(agent, stage),
      ({ from, exit }) => edgeLine(`from ${markup.code(from.title)}`, exit, markup),
      markup,
    ),
    section('Ways out', stage.exits, (exit) => wayOut(agent, exit, markup), markup),
  );
}

export function componentHover(agent: Agent, component: Component, markup: Markup): string {
  const titles = stagesWithin(agent, component).map(({ title }) => title);
  const start = startOfComponent(agent, component);
  const title = [
    `${markup.strong('Component')} ${markup.code(titleOf(component))}`,
    start ? `starts at ${markup.code(start.title)}` : 'has no start, so calls skip it',
  ];
  return paragraphs(title.join(' · '), namesLine('Nodes', titles, markup));
}

function titleOf({ label, id }: Component): string {
  return label?.value ?? id;
}

function tokensOf(agent: Agent, stage: Stage, count: CountTokens): string {
  const { prompts, total } = costOfStage(agent, stage, count);
  return `${counted(prompts.state, 'token')}, about ${formatCount(total)} in all`;
}

function noteOn(agent: Agent, stage: Stage): string | undefined {
  const start = firstStage(agent);
  if (stage === start) {
    return 'calls start here';
  }
  return !start || reachableStages(agent).has(stage) ? undefined : 'no call reaches it';
}

function wayOut(agent: Agent, exit: Exit, markup: Markup): string {
  const title = destinationTitle(agent, exit);
  if (title === undefined) {
    return edgeLine(exit.goesBack ? 'back' : 'not connected', exit, markup);
  }
  const note = destinationOf(agent, exit) ? '' : ` (no such ${agent.dialect.stageNoun})`;
  return edgeLine(`to ${markup.code(title)}${note}`, exit, markup);
}

function edgeLine(end: string, exit: Exit, markup: Markup): string {
  const passed = namesPassedOn(exit);
  const lead = passed.length > 0 ? `${end} with ${nameList(passed, markup)}` : end;
  const condition = conditionInWords(exit);
  return exit.when.kind === 'equation' && condition
    ? `${lead}: ${markup.code(safeStart(condition))}`
    : described(lead, condition, markup);
}

/** What the stage runs and sets, and what the model may call in it. */
function workLine(agent: Agent, stage: Stage, markup: Markup): string {
  const run = toolRunBy(agent, stage);
  const entered = componentEnteredBy(agent, stage);
  const general = new Set(agent.generalTools);
  const callable = toolsIn(agent, stage);
  const groups = {
    Runs: [run?.name, entered?.label],
    Sets: run ? variablesSetBy(run) : [],
    Tools: callable.filter((tool) => !general.has(tool)).map(({ name }) => name),
    'General tools': callable.filter((tool) => general.has(tool)).map(({ name }) => name),
  };
  return Object.entries(groups)
    .map(([title, strings]) => {
      const names = strings.flatMap((string) => string?.value ?? []);
      return namesLine(title, names, markup);
    })
    .filter(Boolean)
    .join(' · ');
}

function namesLine(title: string, names: readonly string[], markup: Markup): string | undefined {
  return names.length > 0 ? `${markup.strong(`${title}:`)} ${nameList(names, markup)}` : undefined;
}
