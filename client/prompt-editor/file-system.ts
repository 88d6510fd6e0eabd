import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { shownText } from '../../core/features/prompts/shown-prompt';
import { PROMPT_SCHEME } from '../../server/protocol/prompts';
import type { Follower } from './follower';
import type { Followers } from './followers';
import { promptIn, type Revisions } from './revisions';
import { savePrompt } from './save';
import { hasTab } from './tabs';
import { originOf } from './uris';

/** Each prompt as a file. The editor then reloads a clean tab, and refuses to save a stale one. */
export class PromptFileSystem implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  /** Two saves into one file would undo each other, and a merge would take a save for news. */
  private readonly inTurn = pLimit(1);
  /** As a save ends, the editor calls its tab clean, even if someone has typed on meanwhile. */
  private readonly endingSave = new Set<string>();

  readonly onDidChangeFile = this.changed.event;

  constructor(
    private readonly followers: Followers,
    private readonly revisions: Revisions,
  ) {}

  /** Brings a change of the follower's prompt to its tab, whether or not that has unsaved text. */
  announce(follower: Follower): void {
    if (follower.uri.scheme !== PROMPT_SCHEME) {
      return;
    }
    if (this.revisions.isBehind(follower)) {
      this.fireChange(follower);
      void this.inTurn(() => this.revisions.mergeIntoTab(follower));
    }
    this.revisions.current(follower);
  }

  /** The file may have changed too recently for the tab to know. */
  async prepareSave(uri: vscode.Uri): Promise<void> {
    const follower = await this.followers.current(uri);
    if (follower && this.revisions.isBehind(follower)) {
      await this.inTurn(() => this.revisions.mergeIntoTab(follower));
    }
  }

  finishSave(uri: vscode.Uri): void {
    this.endingSave.delete(uri.toString());
  }

  /** Undo can take a tab back past a merge, to a text that the editor holds to be the saved one. */
  reloadIfOutdated(tab: vscode.TextDocument): void {
    const follower = this.followers.get(tab.uri);
    const isClean = !tab.isDirty && !this.endingSave.has(tab.uri.toString());
    if (follower && isClean && shownText(tab.getText()) !== promptIn(follower)) {
      this.revisions.renew(follower, promptIn(follower));
      this.fireChange(follower);
    }
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    if (!originOf(uri) && /^\/([^/]*\.json)?$/.test(uri.path)) {
      return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    }
    const { mtime, size } = this.revisions.current(await this.followerOf(uri));
    return { type: vscode.FileType.File, ctime: 0, mtime, size };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from(this.revisions.current(await this.followerOf(uri)).text);
  }

  writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    return this.inTurn(async () => {
      const follower = await this.followerOf(uri);
      const draft = new TextDecoder().decode(content);
      await savePrompt(follower, draft);
      await follower.refresh();
      this.revisions.renew(follower, shownText(draft));
      this.endingSave.add(uri.toString());
    });
  }

  /** Only a change of title, for which the new URI has its follower already. */
  rename(_oldUri: vscode.Uri, newUri: vscode.Uri): void {
    if (!this.followers.get(newUri)) {
      throw vscode.FileSystemError.NoPermissions('Rename the state or node in its agent file.');
    }
  }

  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  readDirectory(): [] {
    return [];
  }

  createDirectory(uri: vscode.Uri): never {
    throw vscode.FileSystemError.NoPermissions(uri);
  }

  /** Before a rename, the editor clears the new URI. Nothing is stored there. */
  delete(uri: vscode.Uri): void {
    if (hasTab(uri)) {
      throw vscode.FileSystemError.NoPermissions(uri);
    }
  }

  private async followerOf(uri: vscode.Uri): Promise<Follower> {
    const follower = await this.followers.current(uri);
    if (!follower) {
      throw vscode.FileSystemError.FileNotFound(uri);
    }
    return follower;
  }

  private fireChange({ uri }: Follower): void {
    this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }
}
