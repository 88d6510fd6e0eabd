import type * as vscode from 'vscode';
import type { Snapshot } from '../../core/api/platform/snapshot';
import type { Refusal } from '../../core/syntax/refusal';
import { cannotOpen, type AgentSource } from '../agent-source';
import { textAtHead, watchGit } from './git';

/** The older side of a comparison. */
export interface Baseline {
  readonly kind: 'head' | 'file' | 'platform';
  /** What it is called, unless it is a file. */
  readonly name?: string;
  readonly file?: AgentSource;
  /** What the reader of the review should know of this side. */
  readonly notes?: readonly string[];
  readonly read: () => Promise<string | Refusal>;
  /** For changes that no document's event tells of. */
  readonly watch?: (listener: () => void) => vscode.Disposable;
}

export function headOf(source: AgentSource): Baseline {
  // Git is not run again for each edit.
  let known: { uri: vscode.Uri; text: Promise<string | Refusal> } | undefined;
  return {
    kind: 'head',
    name: 'HEAD',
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
    kind: 'file',
    file,
    async read() {
      await file.reopenIfClosed();
      return file.document?.getText() ?? cannotOpen(file.uri);
    },
  };
}

/** A reload loses the snapshot, and no request goes out unless the person asks again. */
export function onPlatform(snapshot: Snapshot | undefined): Baseline {
  if (!snapshot) {
    const reason = "The platform's version is not kept when the window reloads.";
    return { kind: 'platform', name: 'Platform', read: () => Promise.resolve({ reason }) };
  }
  const { name, text, notes } = snapshot;
  return { kind: 'platform', name, notes, read: () => Promise.resolve(text) };
}
