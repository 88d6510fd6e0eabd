import { setTimeout as delay } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import * as vscode from 'vscode';
import { isTestFileName, TEST_FILE_SUFFIX, testFileNameFor } from '../../core/testfiles/file-names';
import { isSameFile, openIfPossible, readText } from '../workspace-files';
import { testDocumentOf, type TestDocument } from './test-document';

const PATTERN = `**/*${TEST_FILE_SUFFIX}`;

/** Keystrokes and new folders come in bursts, and one look covers a burst. */
const PAUSE_MS = 200;

/** In a virtual workspace that has no search, a search never ends. */
const SEARCH_PATIENCE_MS = 5000;

/** The test files of all workspace folders and of open editors, kept up to date. */
export class Discovery implements vscode.Disposable {
  readonly #documents = new Map<string, TestDocument>();
  readonly #turns = new Map<string, LimitFunction>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  readonly #listeners: vscode.Disposable[] = [];
  #folderWatcher: vscode.FileSystemWatcher | undefined;

  /** `onChange` gets no document for a file that is gone. */
  constructor(private readonly onChange: (uri: vscode.Uri, document?: TestDocument) => void) {
    const { workspace } = vscode;
    const watcher = workspace.createFileSystemWatcher(PATTERN);
    const notice = (uri: vscode.Uri): void => {
      if (isTestFileName(uri.path)) {
        void this.read(uri);
      }
    };
    this.#listeners.push(
      watcher,
      watcher.onDidCreate(notice),
      watcher.onDidChange(notice),
      watcher.onDidDelete(notice),
      workspace.onDidOpenTextDocument(({ uri }) => notice(uri)),
      workspace.onDidCloseTextDocument(({ uri }) => notice(uri)),
      workspace.onDidChangeTextDocument(({ document }) => this.#noticeEdit(document.uri)),
      workspace.onDidChangeWorkspaceFolders(() => void this.scan()),
    );
  }

  /** The files that test an agent, searched for anew. */
  async testsOf(agentUri: vscode.Uri): Promise<TestDocument[]> {
    const usual = agentUri.with({ path: testFileNameFor(agentUri.path) });
    // Outside the workspace, only an open file is listed.
    if (!isListed(usual)) {
      await openIfPossible(usual);
    }
    await this.read(usual);
    await Promise.race([this.scan(), delay(SEARCH_PATIENCE_MS)]);
    return [...this.#documents.values()].filter((each) => isSameFile(agentUri, each.agentUri));
  }

  async scan(): Promise<void> {
    const inView = [...this.#documents.values(), ...vscode.workspace.textDocuments]
      .map(({ uri }) => uri)
      .filter((uri) => isTestFileName(uri.path));
    const readAll = (uris: readonly vscode.Uri[]) => Promise.all(uris.map((uri) => this.read(uri)));
    await readAll(inView);
    await readAll(await vscode.workspace.findFiles(PATTERN, '**/node_modules/**'));
  }

  /** Reads of one file take turns, so that an older text never replaces a newer one. */
  async read(uri: vscode.Uri): Promise<TestDocument | undefined> {
    const key = uri.toString();
    const inTurn = this.#turns.get(key) ?? pLimit(1);
    this.#turns.set(key, inTurn);
    await inTurn(() => this.#update(uri));
    return this.#documents.get(key);
  }

  dispose(): void {
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#listeners.forEach((listener) => void listener.dispose());
  }

  async #update(uri: vscode.Uri): Promise<void> {
    const key = uri.toString();
    const text = isListed(uri) ? await readText(uri).catch(() => undefined) : undefined;
    if (text === this.#documents.get(key)?.file.tree.text) {
      return;
    }
    if (text === undefined) {
      this.#documents.delete(key);
    } else {
      this.#documents.set(key, testDocumentOf(uri, text));
      this.#watchFolders();
    }
    this.onChange(uri, this.#documents.get(key));
  }

  #noticeEdit(uri: vscode.Uri): void {
    if (isTestFileName(uri.path)) {
      this.#afterPause(uri.toString(), () => this.read(uri));
    }
  }

  /** A folder that is made, moved or deleted may be reported alone, without the files in it. */
  #watchFolders(): void {
    if (this.#folderWatcher) {
      return;
    }
    const scanSoon = (): void => this.#afterPause('folders', () => this.scan());
    this.#folderWatcher = vscode.workspace.createFileSystemWatcher('**', false, true);
    this.#listeners.push(
      this.#folderWatcher,
      this.#folderWatcher.onDidCreate(async (uri) => {
        if (isListed(uri) && (await isFolder(uri))) {
          scanSoon();
        }
      }),
      this.#folderWatcher.onDidDelete((uri) => {
        const prefix = `${uri.toString()}/`;
        if ([...this.#documents.keys()].some((key) => key.startsWith(prefix))) {
          scanSoon();
        }
      }),
    );
  }

  #afterPause(key: string, action: () => Promise<unknown>): void {
    clearTimeout(this.#timers.get(key));
    this.#timers.set(
      key,
      setTimeout(() => void action(), PAUSE_MS),
    );
  }
}

async function isFolder(uri: vscode.Uri): Promise<boolean> {
  const stat = await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
  return stat?.type === vscode.FileType.Directory;
}

/** Not a package's own tests, nor a version of a file that a diff shows. */
function isListed(uri: vscode.Uri): boolean {
  if (vscode.workspace.getWorkspaceFolder(uri)) {
    return !vscode.workspace.asRelativePath(uri).split('/').includes('node_modules');
  }
  const isOpen = vscode.workspace.textDocuments.some((each) => isSameFile(uri, each.uri));
  return uri.scheme === 'file' && isOpen;
}
