import * as vscode from 'vscode';
import { outerDifference } from '../../core/features/prompts/differences';
import { promptEdits } from '../../core/features/prompts/prompt-edits';
import type { TextEdit } from '../../core/syntax/text-edit';
import { asPlainText } from '../notifications';
import type { Follower } from './follower';

/** Writes a tab's text into its agent. It throws where it cannot, and the tab then stays unsaved. */
export async function savePrompt(follower: Follower, draft: string): Promise<void> {
  const { document, fileName } = follower.source;
  const owner = follower.owner();
  const edits = 'reason' in owner ? owner : promptEdits(document?.getText() ?? '', owner, draft);
  if ('reason' in edits) {
    throw new Error(asPlainText(`${edits.reason} Your text stays in this tab.`));
  }
  if (!document || edits.length === 0) {
    return;
  }
  const hadOtherChanges = document.isDirty || document.isUntitled;
  const workspaceEdit = new vscode.WorkspaceEdit();
  workspaceEdit.set(document.uri, toEditorEdits(document, edits));
  if (!(await vscode.workspace.applyEdit(workspaceEdit))) {
    throw new Error(asPlainText(`${fileName} did not accept the change. Is it read-only?`));
  }
  // If this fails, the editor says why, and the text is safe in the file's unsaved document.
  if (!hadOtherChanges) {
    await saveUnformatted(document);
  }
}

async function saveUnformatted(document: vscode.TextDocument): Promise<void> {
  const isActive = (): boolean => document === vscode.window.activeTextEditor?.document;
  if (isActive()) {
    await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
    return;
  }
  // That command serves only the active editor. Elsewhere formatting runs, and is taken back here.
  const text = document.getText();
  const listener = vscode.workspace.onWillSaveTextDocument((event) => {
    // If the file has become active meanwhile, what has changed may be someone's typing.
    if (event.document === document && !isActive()) {
      const undo = outerDifference(document.getText(), text);
      event.waitUntil(Promise.resolve(toEditorEdits(document, undo)));
    }
  });
  try {
    await document.save();
  } finally {
    listener.dispose();
  }
}

function toEditorEdits(
  document: vscode.TextDocument,
  edits: readonly TextEdit[],
): vscode.TextEdit[] {
  return edits.map(({ span, text }) => {
    const range = new vscode.Range(document.positionAt(span.start), document.positionAt(span.end));
    return vscode.TextEdit.replace(range, text);
  });
}
