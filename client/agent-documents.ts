import type * as vscode from 'vscode';
import { readAgentFile, type AgentFile } from '../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../core/dialects/detect';
import { LANGUAGE_ID } from '../server/protocol/initialization';

/** A look without parsing. Whatever fails it is surely not ours. */
export function mayBeAgentDocument(document: vscode.TextDocument): boolean {
  return (
    isDeclared(document) || (document.languageId === 'json' && mayHoldAgent(document.getText()))
  );
}

/** The document as it is now, saved or not. */
export function readAgentDocument(document: vscode.TextDocument): AgentFile {
  const known = readings.get(document);
  if (known?.version === document.version && known.languageId === document.languageId) {
    return known.file;
  }
  const { version, languageId } = document;
  const options = { declared: isDeclared(document), previous: known?.file };
  const file = readAgentFile(document.getText(), options);
  readings.set(document, { version, languageId, file });
  return file;
}

/** The version that was last read, from which the next one is read at the cost of its edit. */
const readings = new WeakMap<
  vscode.TextDocument,
  { readonly version: number; readonly languageId: string; readonly file: AgentFile }
>();

function isDeclared({ languageId, uri }: vscode.TextDocument): boolean {
  return languageId === LANGUAGE_ID || (languageId === 'json' && isAgentFileName(uri.path));
}
