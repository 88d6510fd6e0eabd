import type * as vscode from 'vscode';
import { numberedName, whyNotNewName, type NameKind } from '../../core/edits/new-names';
import { distinctTitle, wordsOf } from '../../core/features/output/stage-words';
import type { Exit, Stage } from '../../core/model/agent';
import { formulaOf } from '../../core/model/equation';
import { destinationOf, firstStage } from '../../core/model/stages';
import { touches, type Span } from '../../core/syntax/span';
import { shorten } from '../../core/syntax/wording';
import { askToPick, askToType } from '../ask';
import { asPlainText, withoutIcons } from '../foreign-text';
import { CannotRefactor, type Target } from './target';

export interface Choice<Value> extends vscode.QuickPickItem {
  readonly value: Value;
}

interface Written {
  readonly node: { readonly span: Span };
}

const MAX_DETAIL_LENGTH = 120;

export async function pick<Value>(
  title: string,
  placeHolder: string,
  choices: readonly Choice<Value>[],
): Promise<Value | undefined> {
  return (await askToPick(choices, { title, placeHolder }))?.value;
}

/** A choice that shows a name from the file, with the start of its prose below it. */
export function choiceOf<Value>(value: Value, name = '(no name)', prose = ''): Choice<Value> {
  const withoutHeadings = prose.replace(/^#+ .*/gm, '').trim();
  const detail = shorten(withoutHeadings, MAX_DETAIL_LENGTH).replace(/\s+/g, ' ');
  return { value, label: withoutIcons(name), detail: withoutIcons(detail) };
}

export function stageChoice({ agent }: Target, stage: Stage): Choice<Stage> {
  const { type, component, global, key, label } = stage;
  const traits = [
    type?.value,
    stage === firstStage(agent) ? wordsOf(agent).start : undefined,
    global && 'global',
    component && `in ${component.label?.value ?? 'a component'}`,
  ];
  const description = withoutIcons(traits.filter(Boolean).join(' · ')) || undefined;
  const name = (label ?? key) && distinctTitle(agent, stage);
  return { ...choiceOf(stage, name, stage.prompt?.value), description };
}

export function exitChoice(
  { agent }: Target,
  stage: Stage,
  exit: Exit,
): Choice<{ stage: Stage; exit: Exit }> {
  const nameOf = (end: Stage): string => distinctTitle(agent, end) || '(no name)';
  const destination = destinationOf(agent, exit);
  const nowhere = agent.dialect.kind === 'flow' ? '(nowhere)' : '(no name)';
  const written = exit.goesBack ? '(back)' : (exit.destination?.value ?? nowhere);
  const ends = `${nameOf(stage)} → ${destination ? nameOf(destination) : written}`;
  return choiceOf({ stage, exit }, ends, conditionOf(exit));
}

/** Asks, unless the command's caller named a stage. The one at the cursor comes first. */
export async function pickStage(target: Target, title: string): Promise<Stage | undefined> {
  const { stages } = target.agent;
  const words = wordsOf(target.agent);
  if (stages.length === 0) {
    throw new CannotRefactor(
      `This agent has no ${words.stage}s yet. Start with "Agent JSON: Add ${words.Stage}".`,
    );
  }
  return (
    target.stage ??
    pick(
      title,
      `Select a ${words.stage}`,
      cursorFirst(target, stages).map((stage) => stageChoice(target, stage)),
    )
  );
}

/** For a command that only adds to a stage, the cursor is answer enough. */
export async function currentStage(target: Target, title: string): Promise<Stage | undefined> {
  return target.stage ?? atCursor(target, target.agent.stages) ?? pickStage(target, title);
}

export async function askForName(
  { agent }: Target,
  title: string,
  kind: NameKind,
  taken: readonly (string | undefined)[],
): Promise<string | undefined> {
  const answer = await askToType({
    title,
    prompt: `Name of the new ${kind}`,
    value: numberedName(agent, kind),
    validateInput(name) {
      const reason = whyNotNewName(agent, kind, name.trim(), taken);
      return reason && asPlainText(reason);
    },
  });
  return answer?.trim();
}

export function atCursor<Item extends Written>(
  { cursor }: Target,
  items: readonly Item[],
): Item | undefined {
  return items.find(({ node }) => cursor !== undefined && touches(node.span, cursor));
}

export function cursorFirst<Item extends Written>(target: Target, items: readonly Item[]): Item[] {
  const first = atCursor(target, items);
  return first ? [first, ...items.filter((item) => item !== first)] : [...items];
}

function conditionOf({ when, description }: Exit): string | undefined {
  if (when.kind === 'model') {
    return description?.value;
  }
  return when.kind === 'equation' ? formulaOf(when.terms, when.join) : when.setPhrase;
}
