import * as vscode from 'vscode';
import type { Path } from '../../core/edits/paths';
import { wordsOf } from '../../core/features/output/stage-words';
import { SELECT_BLANKS_COMMAND } from '../../server/protocol/refactors';
import { cursorInside, showDocument } from '../editors';
import type { LanguageServer } from '../language-server';
import { applyRefactor, selectBlanks } from './apply';
import { DIALOGUES } from './dialogues';
import { reportOutcome } from './outcome';
import { pickStage } from './questions';
import { withTarget, type Target } from './target';

/** Each command takes an optional URI and a stage's name or id, and asks for whatever else it needs. */
export function register(context: vscode.ExtensionContext, server: LanguageServer): void {
  const add = (id: string, run: (target: Target) => Promise<void>): void => {
    const command = (uri?: unknown, subject?: unknown): Promise<void> =>
      withTarget(uri, subject, run);
    context.subscriptions.push(vscode.commands.registerCommand(id, command));
  };

  for (const [id, dialogue] of Object.entries(DIALOGUES)) {
    add(id, async (target) => {
      const refactor = await dialogue(target);
      if (refactor) {
        await applyRefactor(target, refactor);
      }
      if (refactor?.outcome) {
        await reportOutcome(target, refactor.outcome);
      }
    });
  }
  for (const id of ['agentJson.renameState', 'agentJson.renameNode']) {
    add(id, (target) => renameStage(target, server));
  }
  context.subscriptions.push(
    vscode.commands.registerCommand(
      SELECT_BLANKS_COMMAND,
      async (uri: string, focus: readonly Path[]) =>
        selectBlanks(await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)), focus),
    ),
  );
}

/** The editor's own rename box, since only that can ask about doubtful mentions. */
async function renameStage(target: Target, server: LanguageServer): Promise<void> {
  const stage = await pickStage(target, `Rename ${wordsOf(target.agent).Stage}`);
  const name = stage?.label ?? stage?.key;
  if (!name) {
    return;
  }
  await server.start();
  const editor = await showDocument(target.document);
  editor.selection = cursorInside(target.document, name.span);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  await vscode.commands.executeCommand('editor.action.rename');
}
