import * as vscode from 'vscode';
import { mayBeAgentDocument, readAgentDocument } from '../agent-documents';

/** Menus test `resource in agentJson.detectedFiles`, since these files have the language `json`. */
const CONTEXT_KEY = 'agentJson.detectedFiles';

/** Tells menus which of the visible JSON files hold an agent. */
export function register(context: vscode.ExtensionContext): void {
  const update = (): void => {
    const uris = vscode.window.visibleTextEditors
      .map(({ document }) => document)
      .filter(isDetected)
      .map(({ uri }) => uri);
    void vscode.commands.executeCommand('setContext', CONTEXT_KEY, uris);
  };
  context.subscriptions.push(
    vscode.window.onDidChangeVisibleTextEditors(update),
    // This one also fires when a document's language changes.
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.workspace.onDidSaveTextDocument(update),
  );
  update();
}

function isDetected(document: vscode.TextDocument): boolean {
  return (
    document.languageId === 'json' &&
    mayBeAgentDocument(document) &&
    readAgentDocument(document).isServed
  );
}
