import * as vscode from 'vscode';
import { Lines } from '../../core/syntax/lines';
import type { Span } from '../../core/syntax/span';

/** Finds spans of a text that need not be open in the editor. */
export function locatorFor(uri: vscode.Uri, text: string): Locator {
  const lines = new Lines(text);
  const positionOf = (offset: number): vscode.Position => {
    const { line, column } = lines.placeOf(offset);
    return new vscode.Position(line - 1, column - 1);
  };
  return ({ start, end }) =>
    new vscode.Location(uri, new vscode.Range(positionOf(start), positionOf(end)));
}

export type Locator = (span: Span) => vscode.Location;
