import * as vscode from 'vscode';
import type { Span } from '../core/syntax/span';
import { isSameFile } from './workspace-files';

export function rangeIn(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

/** Just inside the quote or brace that opens `span`, where rename and hover work. */
export function cursorInside(document: vscode.TextDocument, span: Span): vscode.Selection {
  const position = document.positionAt(span.start + 1);
  return new vscode.Selection(position, position);
}

/** The group that has a tab for this URI. The active one comes first. */
export function groupOf(uri: vscode.Uri): vscode.TabGroup | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const shows = ({ input }: vscode.Tab): boolean =>
    (input instanceof vscode.TabInputText && isSameFile(uri, input.uri)) ||
    (input instanceof vscode.TabInputCustom && isSameFile(uri, input.uri)) ||
    (input instanceof vscode.TabInputTextDiff && isSameFile(uri, input.modified));
  return [activeTabGroup, ...all].find(({ tabs }) => tabs.some(shows));
}

/** Where the document is open already, so that it does not cover the view that asked. */
export async function showDocument(
  document: vscode.TextDocument,
  options?: vscode.TextDocumentShowOptions,
): Promise<vscode.TextEditor> {
  const viewColumn = groupOf(document.uri)?.viewColumn ?? vscode.ViewColumn.Beside;
  return vscode.window.showTextDocument(document, { viewColumn, ...options });
}
