import * as vscode from 'vscode';
import { PROMPT_LANGUAGE_ID } from '../../server/protocol/prompts';

export function hasTab(uri: vscode.Uri): boolean {
  return groupOf(uri) !== undefined;
}

export function openDocumentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(
    (document) => !document.isClosed && document.uri.toString() === uri.toString(),
  );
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

function groupOf(uri: vscode.Uri): vscode.TabGroup | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const shows = ({ input }: vscode.Tab): boolean =>
    (input instanceof vscode.TabInputText && input.uri.toString() === uri.toString()) ||
    (input instanceof vscode.TabInputTextDiff && input.modified.toString() === uri.toString());
  return [activeTabGroup, ...all].find(({ tabs }) => tabs.some(shows));
}
