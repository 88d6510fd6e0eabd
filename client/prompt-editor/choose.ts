import * as vscode from 'vscode';
import { placeOfGeneralPrompt } from '../../core/edits/prompts';
import { anchorOf, type Anchor } from '../../core/features/prompts/anchor';
import type { Stage } from '../../core/model/agent';
import { stageAt } from '../../core/model/stages';
import { touches } from '../../core/syntax/span';
import { choiceOf, pick, stateChoice } from '../refactors/questions';
import { withTarget, type Target } from '../refactors/target';
import type { Followers } from './followers';

export interface Chosen {
  readonly file: vscode.Uri;
  readonly anchor: Anchor;
  /** The tab from which it was chosen. */
  readonly from: vscode.Uri;
}

export interface Question {
  readonly title: string;
  /** Whether the general prompt is an answer in an agent with states. */
  readonly offersGeneral: boolean;
}

/**
 * A command that takes a URI and a state, both optional. The URI may be that of a prompt tab or a
 * model view. The state is a name, an index, or null for the general prompt.
 */
export function commandOnPrompt(
  followers: Followers,
  question: Question,
  run: (chosen: Chosen) => Promise<void>,
): (uri?: unknown, state?: unknown) => Promise<void> {
  return async (uri, state) => {
    const tab = uri instanceof vscode.Uri ? uri : activeDocument();
    const follower = tab && typeof uri !== 'string' ? await followers.current(tab) : undefined;
    const isAnswer = question.offersGeneral || follower?.anchor.state !== undefined;
    if (follower && isAnswer && typeof state !== 'string') {
      await run({ file: follower.source.uri, anchor: follower.anchor, from: follower.uri });
      return;
    }
    await withTarget(follower?.source.uri ?? uri, state, async (target) => {
      const chosen = givenState(target, state) ?? (await askForState(target, question));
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

function givenState({ agent, stage }: Target, given: unknown): Stage | 'general' | undefined {
  if (given === null || agent.stages.length === 0) {
    return 'general';
  }
  return typeof given === 'number' ? agent.stages[given] : stage;
}

/** The cursor is answer enough, if it is in a state or in the general prompt. */
async function askForState(
  target: Target,
  { title, offersGeneral }: Question,
): Promise<Stage | 'general' | undefined> {
  const { agent, cursor = -1 } = target;
  const generalPrompt = placeOfGeneralPrompt(agent);
  if (offersGeneral && generalPrompt && touches(generalPrompt, cursor)) {
    return 'general';
  }
  const general = choiceOf('general' as const, 'General prompt', agent.generalPrompt?.value);
  return (
    stageAt(agent, cursor) ??
    pick<Stage | 'general'>(title, offersGeneral ? 'Select a prompt' : 'Select a state', [
      ...(offersGeneral ? [general] : []),
      ...agent.stages.map((stage) => stateChoice(target, stage)),
    ])
  );
}
