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
  return readAgentFile(document.getText(), { declared: isDeclared(document) });
}

function isDeclared({ languageId, uri }: vscode.TextDocument): boolean {
  return languageId === LANGUAGE_ID || (languageId === 'json' && isAgentFileName(uri.path));
}
