import * as vscode from 'vscode';
import { showDocument } from '../editors';
import { asPlainText } from '../foreign-text';
import { fileNameOf } from '../workspace-files';
import type { Target } from './target';

/** Says what a refactor has just done. The file gets the focus, so that the Undo key works too. */
export async function reportOutcome(target: Target, outcome: string): Promise<void> {
  const { version } = target.document;
  await showDocument(target.document);
  void vscode.window
    .showInformationMessage(asPlainText(outcome), 'Undo')
    .then((choice) => (choice ? undo(target, version) : undefined));
}

async function undo({ document, text }: Target, version: number): Promise<void> {
  if (document.getText() === text) {
    return;
  }
  await showDocument(document);
  if (document.isClosed || document.version !== version) {
    // The last step in the editor's history is another one by now.
    const name = asPlainText(fileNameOf(document.uri));
    void vscode.window.showWarningMessage(
      `Nothing was undone, as ${name} has been edited or closed since. Use Undo in its editor to go back step by step.`,
    );
    return;
  }
  await vscode.commands.executeCommand('undo');
}
