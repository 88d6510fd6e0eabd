import * as vscode from 'vscode';
import { numberedName, whyNotNewName, type NameKind } from '../../core/edits/new-names';
import type { Stage } from '../../core/model/agent';
import { firstStage } from '../../core/model/stages';
import { touches, type Span } from '../../core/syntax/span';
import { shorten } from '../../core/syntax/wording';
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
  return (await vscode.window.showQuickPick(choices, { title, placeHolder }))?.value;
}

/** A choice that shows a name from the file, with the start of its prose below it. */
export function choiceOf<Value>(value: Value, name = '(no name)', prose = ''): Choice<Value> {
  const withoutHeadings = prose.replace(/^#+ .*/gm, '').trim();
  const detail = shorten(withoutHeadings, MAX_DETAIL_LENGTH).replace(/\s+/g, ' ');
  return { value, label: withoutIcons(name), detail: withoutIcons(detail) };
}

export function stateChoice({ agent }: Target, stage: Stage): Choice<Stage> {
  const description = stage === firstStage(agent) ? 'starting state' : undefined;
  return { ...choiceOf(stage, stage.label?.value, stage.prompt?.value), description };
}

/** Asks, unless the command's caller named a state. The one at the cursor comes first. */
export async function pickState(target: Target, title: string): Promise<Stage | undefined> {
  const { stages } = target.agent;
  if (stages.length === 0) {
    throw new CannotRefactor('This agent has no states yet. Start with "Agent JSON: Add State".');
  }
  return (
    target.stage ??
    pick(
      title,
      'Select a state',
      cursorFirst(target, stages).map((stage) => stateChoice(target, stage)),
    )
  );
}

/** For a command that only adds to a state, the cursor is answer enough. */
export async function currentState(target: Target, title: string): Promise<Stage | undefined> {
  return target.stage ?? atCursor(target, target.agent.stages) ?? pickState(target, title);
}

export async function askForName(
  { agent }: Target,
  title: string,
  kind: NameKind,
  taken: readonly (string | undefined)[],
): Promise<string | undefined> {
  const answer = await vscode.window.showInputBox({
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
