import * as vscode from 'vscode';
import { fingerprint } from '../../core/compose/function-name';
import { shownText } from '../../core/features/prompts/shown-prompt';
import { PROMPT_SCHEME } from '../../server/protocol/prompts';
import type { Follower } from './follower';
import type { Followers } from './followers';
import { savePrompt } from './save';
import { hasTab } from './tabs';
import { originOf } from './uris';

/** Below the size at which the editor asks before it opens a file. */
const MAX_SIZE = 2 ** 20;

interface Revision {
  readonly text: string;
  readonly mtime: number;
}

/** Each prompt as a file. The editor then reloads a clean tab, and refuses to save a stale one. */
export class PromptFileSystem implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  private readonly revisions = new WeakMap<Follower, Revision>();
  private lastSave: Promise<unknown> = Promise.resolve();

  readonly onDidChangeFile = this.changed.event;

  constructor(private readonly followers: Followers) {}

  /** Tells the editor if the follower's prompt has changed. */
  announce(follower: Follower): void {
    const { uri } = follower;
    const known = this.revisions.get(follower);
    if (uri.scheme === PROMPT_SCHEME && known !== this.revisionOf(follower)) {
      this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
    }
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    if (!originOf(uri) && /^\/([^/]*\.json)?$/.test(uri.path)) {
      return { type: vscode.FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    }
    const { text, mtime } = this.revisionOf(await this.followerOf(uri));
    // The editor sees a conflict only if the size has changed too, and `Monday` is as long as
    // `Friday`. A checksum in its place also holds across a reload, and after an undo.
    const size = Number.parseInt(fingerprint(text), 36) % MAX_SIZE;
    return { type: vscode.FileType.File, ctime: 0, mtime, size };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from(this.revisionOf(await this.followerOf(uri)).text);
  }

  /** One at a time, since Save All would have two prompts of one file undo each other. */
  writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const save = this.lastSave.then(async () =>
      savePrompt(await this.followerOf(uri), new TextDecoder().decode(content)),
    );
    this.lastSave = save.catch(() => undefined);
    return save;
  }

  /** Only a change of title, for which the new URI has its follower already. */
  rename(_oldUri: vscode.Uri, newUri: vscode.Uri): void {
    if (!this.followers.get(newUri)) {
      throw vscode.FileSystemError.NoPermissions('Rename the state in its agent file.');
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

  /** While the prompt cannot be reached, this is its last known text. */
  private revisionOf(follower: Follower): Revision {
    const text = shownText(follower.anchor.prompt);
    const known = this.revisions.get(follower);
    if (known?.text === text) {
      return known;
    }
    const revision = { text, mtime: Math.max(Date.now(), (known?.mtime ?? 0) + 1) };
    this.revisions.set(follower, revision);
    return revision;
  }
}
