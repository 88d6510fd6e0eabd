import * as vscode from 'vscode';
import { placeOfGeneralPrompt, takesPrompt, whyNoPrompt } from '../../core/edits/prompts';
import { wordsOf } from '../../core/features/output/stage-words';
import { anchorOf, type Anchor } from '../../core/features/prompts/anchor';
import type { Stage } from '../../core/model/agent';
import { touches } from '../../core/syntax/span';
import { atCursor, choiceOf, pick, stageChoice } from '../refactors/questions';
import { CannotRefactor, withTarget, type Target } from '../refactors/target';
import type { Followers } from './followers';

export interface Chosen {
  readonly file: vscode.Uri;
  readonly anchor: Anchor;
  /** The tab from which it was chosen. */
  readonly from: vscode.Uri;
}

export interface Question {
  readonly title: string;
  /** Whether a prompt is asked for, which may be the general one. Otherwise it is any stage. */
  readonly wantsPrompt: boolean;
}

/**
 * A command that takes a URI and a stage, both optional. The URI may be that of a prompt tab or a
 * model view. The stage is a name, an id, an index, or null for the general prompt.
 */
export function commandOnPrompt(
  followers: Followers,
  question: Question,
  run: (chosen: Chosen) => Promise<void>,
): (uri?: unknown, state?: unknown) => Promise<void> {
  return async (uri, state) => {
    const tab = uri instanceof vscode.Uri ? uri : activeDocument();
    const follower = tab && typeof uri !== 'string' ? await followers.current(tab) : undefined;
    const isAnswer = question.wantsPrompt || follower?.anchor.state !== undefined;
    if (follower && isAnswer && typeof state !== 'string') {
      await run({ file: follower.source.uri, anchor: follower.anchor, from: follower.uri });
      return;
    }
    await withTarget(follower?.source.uri ?? uri, state, async (target) => {
      const chosen = givenStage(target, state) ?? (await askForStage(target, question));
      if (typeof chosen === 'object' && question.wantsPrompt && !takesPrompt(chosen)) {
        throw new CannotRefactor(whyNoPrompt(chosen));
      }
      if (chosen) {
        const file = target.document.uri;
        const anchor = anchorOf({
          agent: target.agent,
          stage: chosen === 'general' ? undefined : chosen,
        });
        await run({ file, anchor, from: follower?.uri ?? file });
      }
    });
  };
}

function activeDocument(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputCustom
    ? input.uri
    : vscode.window.activeTextEditor?.document.uri;
}

function givenStage({ agent, stage }: Target, given: unknown): Stage | 'general' | undefined {
  if (given === null || agent.stages.length === 0) {
    return 'general';
  }
  return typeof given === 'number' ? agent.stages[given] : stage;
}

/** The cursor is answer enough, if it is in a stage that will do or in the general prompt. */
async function askForStage(
  target: Target,
  { title, wantsPrompt }: Question,
): Promise<Stage | 'general' | undefined> {
  const { agent, cursor = -1 } = target;
  const generalPrompt = placeOfGeneralPrompt(agent);
  if (wantsPrompt && generalPrompt && touches(generalPrompt, cursor)) {
    return 'general';
  }
  const words = wordsOf(agent);
  const general = choiceOf('general' as const, words.GeneralPrompt, agent.generalPrompt?.value);
  const stages = wantsPrompt ? agent.stages.filter(takesPrompt) : agent.stages;
  return (
    atCursor(target, stages) ??
    pick<Stage | 'general'>(title, `Select a ${wantsPrompt ? 'prompt' : words.stage}`, [
      ...(wantsPrompt ? [general] : []),
      ...stages.map((stage) => stageChoice(target, stage)),
    ])
  );
}
