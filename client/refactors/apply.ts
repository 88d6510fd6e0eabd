import * as vscode from 'vscode';
import { toEdits } from '../../core/edits/to-edits';
import { stringAtPath, type Path } from '../../core/edits/paths';
import { WOULD_OVERWRITE } from '../../core/features/refactors/obstacles';
import type { Refactor } from '../../core/features/refactors/refactors';
import { contentSpan } from '../../core/syntax/json-string';
import { readAgentDocument } from '../agent-documents';
import { rangeIn, showDocument } from '../editors';
import { CannotRefactor, type Target } from './target';

/** One edit, so one undo. */
export async function applyRefactor(
  { document, text, agent }: Target,
  refactor: Refactor,
): Promise<void> {
  if (document.getText() !== text) {
    throw new CannotRefactor('The file changed in the meantime. Run the command again.');
  }
  const edits = toEdits(text, agent.node, refactor.changes);
  if (edits.length === 0) {
    throw new CannotRefactor(WOULD_OVERWRITE);
  }
  const workspaceEdit = new vscode.WorkspaceEdit();
  for (const { span, text: newText } of edits) {
    workspaceEdit.replace(document.uri, rangeIn(document, span), newText);
  }
  if (!(await vscode.workspace.applyEdit(workspaceEdit))) {
    throw new CannotRefactor('The editor did not accept the change. Is the file read-only?');
  }
  await selectBlanks(document, refactor.focus ?? []);
}

/** A name that is written in several places gets a cursor in each. */
export async function selectBlanks(
  document: vscode.TextDocument,
  focus: readonly Path[],
): Promise<void> {
  const agent = focus.length > 0 ? readAgentDocument(document).agent : undefined;
  const selections = focus
    .flatMap((path) => (agent && stringAtPath(agent, path)) ?? [])
    .map((string) => rangeIn(document, contentSpan(string)))
    .map(({ start, end }) => new vscode.Selection(start, end));
  const [first] = selections;
  if (first) {
    const editor = await showDocument(document);
    editor.selections = selections;
    editor.revealRange(first, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
