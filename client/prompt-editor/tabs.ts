import * as vscode from 'vscode';
import { PROMPT_LANGUAGE_ID } from '../../server/protocol/prompts';
import { groupOf } from '../editors';

export function hasTab(uri: vscode.Uri): boolean {
  return groupOf(uri) !== undefined;
}

/** Where a tab is already, or else beside its neighbour. */
export function columnBeside(uri: vscode.Uri, neighbour: vscode.Uri): vscode.ViewColumn {
  const own = groupOf(neighbour) ?? vscode.window.tabGroups.activeTabGroup;
  const next = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn > own.viewColumn);
  return (groupOf(uri) ?? next)?.viewColumn ?? vscode.ViewColumn.Beside;
}

export async function showBeside(
  uri: vscode.Uri,
  neighbour: vscode.Uri,
  options: vscode.TextDocumentShowOptions,
): Promise<void> {
  const { document } = await vscode.window.showTextDocument(uri, {
    viewColumn: columnBeside(uri, neighbour),
    preview: false,
    ...options,
  });
  // `files.associations` may claim every `.md`, and with it bring back formatting on save.
  if (document.languageId !== PROMPT_LANGUAGE_ID) {
    await vscode.languages.setTextDocumentLanguage(document, PROMPT_LANGUAGE_ID);
  }
}
