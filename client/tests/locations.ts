import * as vscode from 'vscode';
import { regionOf, type Region } from '../../core/api/region';
import { Lines } from '../../core/syntax/lines';
import type { Span } from '../../core/syntax/span';

export type Locator = (span: Span) => vscode.Location;

/** Finds spans of a text that need not be open in the editor. */
export function locatorFor(uri: vscode.Uri, text: string): Locator {
  const lines = new Lines(text);
  return (span) => locationOf(uri, regionOf(lines, span));
}

export function locationOf(
  uri: vscode.Uri,
  { line, column, endLine, endColumn }: Region,
): vscode.Location {
  return new vscode.Location(
    uri,
    new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1),
  );
}
