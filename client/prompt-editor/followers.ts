import * as vscode from 'vscode';
import { anchorByName, type Anchor } from '../../core/features/prompts/anchor';
import type { Subject } from '../../server/protocol/prompts';
import { onDidMoveFiles } from '../file-moves';
import { openDocumentAt } from '../workspace-files';
import { Follower } from './follower';
import { hasTab } from './tabs';
import { originOf } from './uris';

/** By the URI of each tab, its subject. */
const STORAGE_KEY = 'agentJson.tabs.v1';

/** The file is read again only in the pauses of typing, or when a tab asks. */
const PAUSE_MS = 150;

/** One follower for each prompt tab and model view, kept across a reload of the window. */
export class Followers {
  private readonly byUri = new Map<string, Follower>();
  private readonly changed = new vscode.EventEmitter<Follower>();
  private readonly removed = new vscode.EventEmitter<Follower>();
  private readonly timers = new Map<Follower, NodeJS.Timeout>();

  /** Fires when a follower has seen a new version of its file. */
  readonly onDidChange = this.changed.event;
  readonly onDidRemove = this.removed.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    const stored = context.workspaceState.get<Record<string, Subject>>(STORAGE_KEY, {});
    for (const [uri, { file, anchor }] of Object.entries(stored)) {
      void this.follow(vscode.Uri.parse(uri), vscode.Uri.parse(file), anchor).refresh();
    }
    // Not only JSON files, since the move of a folder is reported for the folder alone.
    const watcher = vscode.workspace.createFileSystemWatcher('**', false, true, false);
    context.subscriptions.push(
      watcher,
      watcher.onDidCreate((uri) => this.refreshSoon(uri)),
      watcher.onDidDelete((uri) => this.refreshSoon(uri)),
      this.changed,
      this.removed,
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.refreshSoon(document.uri)),
      vscode.workspace.onDidOpenTextDocument(({ uri }) => this.refreshSoon(uri)),
      vscode.workspace.onDidCloseTextDocument((document) => this.closed(document)),
      onDidMoveFiles((event) => this.followRename(event)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0) {
          this.removeUnused();
        }
      }),
    );
  }

  all(scheme: string): Follower[] {
    return [...this.byUri.values()].filter(({ uri }) => uri.scheme === scheme);
  }

  get(uri: vscode.Uri): Follower | undefined {
    return this.byUri.get(uri.toString());
  }

  /** Up to date. A tab that comes back from the editor's history gets a new one. */
  async current(uri: vscode.Uri): Promise<Follower | undefined> {
    const origin = originOf(uri);
    const follower =
      this.get(uri) ?? (origin && this.follow(uri, origin.file, anchorByName(origin.state)));
    await follower?.refresh();
    return follower;
  }

  follow(uri: vscode.Uri, file: vscode.Uri, anchor: Anchor): Follower {
    const follower = new Follower(uri, file, anchor, () => {
      if (this.get(uri) === follower) {
        this.store();
        this.changed.fire(follower);
      }
    });
    this.byUri.set(uri.toString(), follower);
    return follower;
  }

  followRename(event: vscode.FileRenameEvent): void {
    for (const follower of this.byUri.values()) {
      void follower.source
        .followRename(event)
        .then((hasMoved) => (hasMoved ? follower.refresh() : undefined));
    }
  }

  private refreshSoon(fileOrFolder: vscode.Uri): void {
    const all = [...this.byUri.values()];
    for (const follower of all.filter(({ source }) => source.isWithin(fileOrFolder))) {
      clearTimeout(this.timers.get(follower));
      const refresh = (): void => {
        this.timers.delete(follower);
        void follower.refresh();
      };
      this.timers.set(follower, setTimeout(refresh, PAUSE_MS));
    }
  }

  private closed({ uri }: vscode.TextDocument): void {
    if (this.get(uri)) {
      this.removeUnused();
    }
    this.refreshSoon(uri);
  }

  private removeUnused(): void {
    for (const [key, follower] of this.byUri) {
      if (!hasTab(follower.uri) && !openDocumentAt(follower.uri)) {
        this.byUri.delete(key);
        this.store();
        this.removed.fire(follower);
      }
    }
  }

  private store(): void {
    const subjects = [...this.byUri].map(([uri, { subject }]) => [uri, subject] as const);
    void this.context.workspaceState.update(STORAGE_KEY, Object.fromEntries(subjects));
  }
}
