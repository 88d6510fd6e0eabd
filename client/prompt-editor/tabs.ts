import * as vscode from 'vscode';
import { PROMPT_LANGUAGE_ID } from '../../server/protocol/prompts';
import { groupOf } from '../editors';

export function hasTab(uri: vscode.Uri): boolean {
  return groupOf(uri) !== undefined;
}

/** Shows a tab where it is already, or else beside its neighbour. */
export async function showBeside(
  uri: vscode.Uri,
  neighbour: vscode.Uri,
  options: vscode.TextDocumentShowOptions,
): Promise<void> {
  const own = groupOf(neighbour) ?? vscode.window.tabGroups.activeTabGroup;
  const next = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn > own.viewColumn);
  const beside = next?.viewColumn ?? vscode.ViewColumn.Beside;
  const { document } = await vscode.window.showTextDocument(uri, {
    viewColumn: groupOf(uri)?.viewColumn ?? beside,
    preview: false,
    ...options,
  });
  // `files.associations` may claim every `.md`, and with it bring back formatting on save.
  if (document.languageId !== PROMPT_LANGUAGE_ID) {
    await vscode.languages.setTextDocumentLanguage(document, PROMPT_LANGUAGE_ID);
  }
}
