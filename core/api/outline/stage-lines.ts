import { componentName } from '../../features/graph/flow-traits';
import { conditionInWords } from '../../features/navigation/exit-words';
import { PLAIN_TEXT, safeStart } from '../../features/output/markup';
import { distinctTitle } from '../../features/output/stage-words';
import type { Agent, Exit, Stage } from '../../model/agent';
import { componentEnteredBy, startOfComponent } from '../../model/components';
import { movesInto } from '../../model/routes';
import { destinationOf, sharedToolWithKey, toolRunBy, toolsIn } from '../../model/stages';
import { variablesSetBy, type Tool } from '../../model/tool';
import { namesPassedOn } from '../../symbols/variables/effects';
import { variableUsesIn } from '../../symbols/variables/uses';
import { counted, formatCount, quote } from '../../syntax/wording';
import { costOfStage } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';

const MAX_ITEMS = 60;
const SHORT_TEXT = 120;
const LONG_TEXT = 1000;

/** `Ask [conversation; calls look_up] → Book; Goodbye` */
export function briefLine(agent: Agent, stage: Stage): string {
  const destinations = stage.exits.map((exit) => destinationName(agent, exit));
  const onward = destinations.length > 0 ? ` → ${listOf(destinations, '; ')}` : '';
  return headline(agent, stage) + onward;
}

/** With the size of the prompt, and the start of each condition. */
export function fullLines(agent: Agent, stage: Stage, count: CountTokens): string[] {
  const { prompt, global, exits } = stage;
  const size = prompt ? [counted(count(prompt.value), 'token')] : [];
  return [
    headline(agent, stage, size),
    ...(global ? [`  ← from anywhere: ${textOf(global.condition?.value, SHORT_TEXT)}`] : []),
    ...exits.map((exit) => `  ${exitLine(agent, exit, SHORT_TEXT)}`),
  ];
}

/** All that there is to know of a stage, but for its prompt. */
export function detailLines(agent: Agent, stage: Stage, count: CountTokens): string[] {
  const { id, title, prompt, global, exits } = stage;
  const tools = [...toolsIn(agent, stage), toolRunBy(agent, stage) ?? []].flat();
  const total = formatCount(costOfStage(agent, stage, count).total);
  const sources = movesInto(agent, stage).map(({ from }) => distinctTitle(agent, from));
  return [
    headline(agent, stage),
    ...(id === title ? [] : [`Id: ${id}`]),
    `Prompt: ${prompt ? counted(count(prompt.value), 'token') : 'none'}. With all else, the model sees about ${total}.`,
    ...listLine(
      'Reads',
      variableUsesIn(agent, stage).map(({ name }) => name),
    ),
    ...listLine('Reached from', sources),
    ...(global ? [`Reached from anywhere: ${textOf(global.condition?.value, LONG_TEXT)}`] : []),
    ...tools.map(toolLine),
    ...exits.map((exit) => `Edge ${quote(exit.id)} ${exitLine(agent, exit, LONG_TEXT)}`),
  ];
}

/** Nothing for no items. */
export function listLine(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${title}: ${listOf(items, ', ')}`] : [];
}

export function toolNames(tools: readonly Tool[]): string[] {
  return tools.flatMap(({ name }) => name?.value ?? []);
}

function headline(agent: Agent, stage: Stage, more: readonly string[] = []): string {
  const { type, speech, work, global, component, tools, toolReferences } = stage;
  const shared = toolReferences.map(
    ({ key }) => (sharedToolWithKey(agent, stage, key.value)?.name ?? key).value,
  );
  const names = [...shared, ...toolNames(tools)];
  const entered = componentEnteredBy(agent, stage);
  const place = component && startOfComponent(agent, component) === stage ? 'start of' : 'in';
  const traits = [
    type?.value,
    speech === 'fixed' && 'fixed words',
    global && 'global',
    component && `${place} ${componentName(component)}`,
    entered && `enters ${componentName(entered)}`,
    names.length > 0 && `${work.kind === 'run' ? 'runs' : 'tools'} ${listOf(names, ', ')}`,
    ...more,
  ].filter(Boolean);
  const name = distinctTitle(agent, stage) || '(no name)';
  return traits.length > 0 ? `${name} [${traits.join('; ')}]` : name;
}

function exitLine(agent: Agent, exit: Exit, maxLength: number): string {
  const values = namesPassedOn(exit);
  const passes = values.length > 0 ? ` [passes ${listOf(values, ', ')}]` : '';
  const condition = textOf(conditionInWords(exit), maxLength);
  return `→ ${destinationName(agent, exit)}${passes}: ${condition}`;
}

function destinationName(agent: Agent, exit: Exit): string {
  const destination = destinationOf(agent, exit);
  if (destination) {
    return distinctTitle(agent, destination);
  }
  if (exit.goesBack) {
    return '(back)';
  }
  return exit.destination ? `${exit.destination.value} (missing)` : '(not connected)';
}

function toolLine(tool: Tool): string {
  const { name, type, parameters, description } = tool;
  const takes = parameters?.properties.map((each) => each.name.value) ?? [];
  const sets = variablesSetBy(tool).map(({ value }) => value);
  const traits = [type, ...listLine('takes', takes), ...listLine('sets', sets)].filter(Boolean);
  const about = description?.value ? `: ${textOf(description.value, SHORT_TEXT)}` : '';
  return `Tool ${name?.value ?? '(no name)'} [${traits.join('; ')}]${about}`;
}

function textOf(text: string | undefined, maxLength: number): string {
  return PLAIN_TEXT.text(safeStart(text ?? '', maxLength)) || '(blank)';
}

/** Each once. */
function listOf(items: readonly string[], separator: string): string {
  const distinct = [...new Set(items)];
  const rest = distinct.length - MAX_ITEMS;
  const shown = distinct.slice(0, MAX_ITEMS);
  return [...shown, ...(rest > 0 ? [`and ${formatCount(rest)} more`] : [])].join(separator);
}
