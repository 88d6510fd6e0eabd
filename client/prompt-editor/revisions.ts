import * as vscode from 'vscode';
import { fingerprint } from '../../core/compose/function-name';
import { differences } from '../../core/features/prompts/differences';
import { mergePrompt, namesLost } from '../../core/features/prompts/merge';
import { shownText } from '../../core/features/prompts/shown-prompt';
import type { Agent } from '../../core/model/agent';
import { rangeIn } from '../editors';
import { openDocumentAt } from '../workspace-files';
import type { Follower } from './follower';

/** A prompt as the editor knows a file. It sees a conflict if both time and size have changed. */
export interface Revision {
  readonly text: string;
  readonly mtime: number;
  readonly size: number;
}

/** By the URI of each tab, the revision that its text is based on. */
const STORAGE_KEY = 'agentJson.tabRevisions.v1';

/** Below the size at which the editor asks before it opens a file. */
const MAX_SIZE = 2 ** 20;

/**
 * What each tab has seen of its prompt, kept across a reload of the window. A change that an
 * unsaved tab has taken in leaves time and size alone, so the editor lets that tab be saved.
 */
export class Revisions {
  private readonly bases: Map<string, Revision>;
  /** The latest agent that had the base's text, which tells a rename from a change of wording. */
  private readonly agents = new WeakMap<Follower, Agent>();

  constructor(private readonly storage: vscode.Memento) {
    this.bases = new Map(Object.entries(storage.get<Record<string, Revision>>(STORAGE_KEY, {})));
  }

  /** Whether the prompt has changed since the tab last caught up with it. */
  isBehind(follower: Follower): boolean {
    return this.baseOf(follower)?.text !== promptIn(follower);
  }

  /** While the prompt cannot be reached, this has its last known text. */
  current(follower: Follower): Revision {
    const base = this.baseOf(follower);
    const text = promptIn(follower);
    if (base?.text === text) {
      return this.keep(follower, base);
    }
    const tab = openDocumentAt(follower.uri);
    if (!base || !tab?.isDirty) {
      return this.renew(follower, text);
    }
    const draft = shownText(tab.getText());
    return this.merged(follower, base, draft) === draft
      ? this.keep(follower, { ...base, text })
      : successorOf(base, text);
  }

  /** Makes the file's changes in an unsaved tab too, unless they conflict with the tab's own. */
  async mergeIntoTab(follower: Follower): Promise<void> {
    const base = this.baseOf(follower);
    const text = promptIn(follower);
    const tab = openDocumentAt(follower.uri);
    if (!base || base.text === text || !tab?.isDirty) {
      return;
    }
    const merged = this.merged(follower, base, shownText(tab.getText()));
    if (merged !== undefined && (await replaceText(tab, merged))) {
      this.keep(follower, { ...base, text });
    }
  }

  /** Starts a revision that the editor takes for a change on disk. */
  renew(follower: Follower, text: string): Revision {
    return this.keep(follower, successorOf(this.baseOf(follower), text));
  }

  forget({ uri }: Follower): void {
    this.bases.delete(uri.toString());
    this.store();
  }

  private baseOf({ uri }: Follower): Revision | undefined {
    return this.bases.get(uri.toString());
  }

  private merged(follower: Follower, base: Revision, draft: string): string | undefined {
    const [before, after] = [this.agents.get(follower), follower.source.agent()];
    const formerNames = before && !('reason' in after) ? namesLost(before, after) : [];
    return mergePrompt({ base: base.text, file: promptIn(follower), draft }, formerNames);
  }

  private keep(follower: Follower, revision: Revision): Revision {
    const agent = follower.source.agent();
    if (!('reason' in agent)) {
      this.agents.set(follower, agent);
    }
    if (revision !== this.baseOf(follower)) {
      this.bases.set(follower.uri.toString(), revision);
      this.store();
    }
    return revision;
  }

  private store(): void {
    void this.storage.update(STORAGE_KEY, Object.fromEntries(this.bases));
  }
}

export function promptIn({ anchor }: Follower): string {
  return shownText(anchor.prompt);
}

/** `Monday` is as long as `Friday`, so a checksum stands in for the size. */
function successorOf(base: Revision | undefined, text: string): Revision {
  const checksum = Number.parseInt(fingerprint(text), 36) % MAX_SIZE;
  return {
    text,
    mtime: Math.max(Date.now(), (base?.mtime ?? 0) + 1),
    size: checksum === base?.size ? checksum + 1 : checksum,
  };
}

/** Small edits keep the cursor in place. The editor refuses them if a key was pressed meanwhile. */
function replaceText(tab: vscode.TextDocument, text: string): Thenable<boolean> {
  const written = tab.eol === vscode.EndOfLine.CRLF ? text.replaceAll('\n', '\r\n') : text;
  const edit = new vscode.WorkspaceEdit();
  for (const each of differences(tab.getText(), written)) {
    edit.replace(tab.uri, rangeIn(tab, each.span), each.text);
  }
  return edit.size === 0 ? Promise.resolve(true) : vscode.workspace.applyEdit(edit);
}
