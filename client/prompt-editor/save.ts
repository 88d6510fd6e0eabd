import * as vscode from 'vscode';
import { promptEdits } from '../../core/features/prompts/prompt-edits';
import { rangeIn } from '../editors';
import { asPlainText } from '../foreign-text';
import type { Follower } from './follower';
import { saveUnformatted } from './save-unformatted';

/** Writes a tab's text into its agent. It throws where it cannot, and the tab then stays unsaved. */
export async function savePrompt(follower: Follower, draft: string): Promise<void> {
  const { document, fileName } = follower.source;
  const owner = follower.owner();
  const edits = 'reason' in owner ? owner : promptEdits(document?.getText() ?? '', owner, draft);
  if ('reason' in edits) {
    throw new Error(refusalToSave(edits.reason));
  }
  if (!document || edits.length === 0) {
    return;
  }
  const hadOtherChanges = document.isDirty || document.isUntitled;
  const workspaceEdit = new vscode.WorkspaceEdit();
  for (const { span, text } of edits) {
    workspaceEdit.replace(document.uri, rangeIn(document, span), text);
  }
  if (!(await vscode.workspace.applyEdit(workspaceEdit))) {
    throw new Error(asPlainText(`${fileName} did not accept the change. Is it read-only?`));
  }
  // If this fails, the editor says why, and the text is safe in the file's unsaved document.
  if (!hadOtherChanges) {
    await saveUnformatted(document);
  }
}

export function refusalToSave(reason: string): string {
  return asPlainText(`${reason} Your text stays in this tab.`);
}
