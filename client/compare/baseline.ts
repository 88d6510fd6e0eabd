import type * as vscode from 'vscode';
import type { Refusal } from '../../core/syntax/refusal';
import { cannotOpen, type AgentSource } from '../agent-source';
import { textAtHead, watchGit } from './git';

/** The older side of a comparison. */
export interface Baseline {
  /** Absent for HEAD. */
  readonly file?: AgentSource;
  readonly read: () => Promise<string | Refusal>;
  /** For changes that no document's event tells of. */
  readonly watch?: (listener: () => void) => vscode.Disposable;
}

export function headOf(source: AgentSource): Baseline {
  // Git is not run again for each edit.
  let known: { uri: vscode.Uri; text: Promise<string | Refusal> } | undefined;
  return {
    read() {
      const { uri } = source;
      known = known?.uri === uri ? known : { uri, text: textAtHead(uri) };
      return known.text;
    },
    watch: (listener) =>
      watchGit(() => {
        known = undefined;
        listener();
      }),
  };
}

export function otherFile(file: AgentSource): Baseline {
  return {
    file,
    async read() {
      await file.reopenIfClosed();
      return file.document?.getText() ?? cannotOpen(file.uri);
    },
  };
}
