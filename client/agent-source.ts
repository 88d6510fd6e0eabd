import type * as vscode from 'vscode';
import { soundAgentOf } from '../core/dialects/agent-file';
import type { Agent } from '../core/model/agent';
import type { Refusal } from '../core/syntax/refusal';
import { readAgentDocument } from './agent-documents';
import { afterRename, isWithin } from './file-moves';
import { fileNameOf, isSameFile, openDocumentAt, openIfPossible } from './workspace-files';

/** The agent behind a chat, a graph or a tab: its file as it is now, saved or not, open in an editor or not. */
export class AgentSource {
  #uri: vscode.Uri;
  #document: vscode.TextDocument | undefined;
  #read: { readonly version: number; readonly agent: Agent | Refusal } | undefined;

  constructor(uri: vscode.Uri) {
    this.#uri = uri;
  }

  get uri(): vscode.Uri {
    return this.#uri;
  }

  get fileName(): string {
    return fileNameOf(this.#uri);
  }

  get document(): vscode.TextDocument | undefined {
    return this.#document;
  }

  is(uri: vscode.Uri): boolean {
    return isSameFile(this.#uri, uri);
  }

  isWithin(fileOrFolder: vscode.Uri): boolean {
    return isWithin(this.#uri, fileOrFolder);
  }

  agent(): Agent | Refusal {
    const document = this.#document;
    if (!document) {
      return cannotOpen(this.#uri);
    }
    if (this.#read?.version !== document.version) {
      this.#read = { version: document.version, agent: soundAgentOf(readAgentDocument(document)) };
    }
    return this.#read.agent;
  }

  /** VS Code stops updating a document some time after its last editor closes. */
  async reopenIfClosed(): Promise<void> {
    if (this.#document && !this.#document.isClosed) {
      return;
    }
    const uri = this.#uri;
    // Opening an untitled document that is gone would make a new, empty one.
    const document = uri.scheme === 'untitled' ? openDocumentAt(uri) : await openIfPossible(uri);
    // A rename closes the old document first, so the answer may be about a name that is gone.
    if (uri === this.#uri) {
      this.#document = document;
      this.#read = undefined;
    }
  }

  /** Whether the file has moved, alone or with a folder above it. */
  async followRename(event: vscode.FileRenameEvent): Promise<boolean> {
    const renamed = afterRename(this.#uri, event);
    if (renamed) {
      this.#uri = renamed;
      this.#document = undefined;
      await this.reopenIfClosed();
    }
    return renamed !== undefined;
  }
}

export function cannotOpen(uri: vscode.Uri): Refusal {
  return { reason: `${fileNameOf(uri)} cannot be opened. It may have been moved or deleted.` };
}
