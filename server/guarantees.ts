import { isDeepStrictEqual } from 'node:util';
import { URI } from 'vscode-uri';
import { guaranteesAmong, GuaranteeFinder } from '../core/api/guarantee-finder';
import type { Guarantee } from '../core/model/guarantee';
import { isTestFileName, TEST_FILE_SUFFIX, testFileNameFor } from '../core/testfiles/file-names';
import type { DiskChanges } from './disk-changes';
import { fileAt, findWorkspaceFiles, workspaceFiles, type Workspace } from './workspace-files';

interface Known {
  readonly guarantees: readonly Guarantee[];
  /** The files that they come from, and the one in which they would be expected. */
  readonly uris: readonly string[];
  readonly stamp: string;
}

/** The pause in typing a test file after which its agent is checked again. */
const SETTLE_MS = 200;

/** The guarantees of each open agent. A test file counts as it stands, saved or not. */
export class Guarantees {
  private readonly known = new Map<string, Known>();
  private readonly listeners: (() => void)[] = [];
  /** The test files that the workspace's folders are known to hold. */
  private readonly inWorkspace = new Set<string>();
  private search: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Workspace,
    disk: DiskChanges,
  ) {
    server.documents.onChange((uri) => this.follow(uri));
    server.documents.onClose((uri) => {
      this.known.delete(uri);
      this.follow(uri);
    });
    disk.onChange((uri) => {
      if (isTestFileName(uri) && !/\/(node_modules|\.[^/]+)\//.test(this.belowFolders(uri))) {
        this.inWorkspace.add(uri);
        this.follow(uri);
      }
    });
  }

  /** A keystroke in the agent reads no file. */
  async of(agentUri: string): Promise<readonly Guarantee[]> {
    // No finding waits for the search of a large workspace.
    this.search ??= this.searchWorkspace();
    const known = this.known.get(agentUri);
    const isFresh = known !== undefined && known.stamp === (await this.stampOf(known.uris));
    return isFresh ? known.guarantees : this.find(agentUri);
  }

  /** Fires when an open agent's guarantees have changed. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  private async find(agentUri: string): Promise<readonly Guarantee[]> {
    const { server } = this;
    const open = server.documents.uris().filter((uri) => isTestFileName(URI.parse(uri).path));
    const finder = new GuaranteeFinder(workspaceFiles(server), [...open, ...this.inWorkspace]);
    const tests = await finder.testsOf(agentUri);
    const uris = [testFileNameFor(agentUri), ...tests.map(({ path }) => path)];
    const found = { guarantees: guaranteesAmong(tests), uris, stamp: await this.stampOf(uris) };
    if (server.documents.textOf(agentUri) !== undefined) {
      this.remember(agentUri, found);
    }
    return found.guarantees;
  }

  /** Any request may be the first to see a change, and the findings must follow all the same. */
  private remember(agentUri: string, found: Known): void {
    const before = this.known.get(agentUri);
    this.known.set(agentUri, found);
    if (before && !isDeepStrictEqual(before.guarantees, found.guarantees)) {
      this.listeners.forEach((listener) => listener());
    }
  }

  private async stampOf(uris: readonly string[]): Promise<string> {
    const files = await Promise.all(uris.map((uri) => fileAt(this.server, URI.parse(uri))));
    return files.map(({ stamp }) => stamp).join('\n');
  }

  private async searchWorkspace(): Promise<void> {
    const found = await findWorkspaceFiles(this.server, `*${TEST_FILE_SUFFIX}`).catch(() => []);
    for (const { uri } of found) {
      this.inWorkspace.add(uri);
      this.follow(uri);
    }
  }

  private belowFolders(uri: string): string {
    const folder = this.server.folders.find((each) => uri.startsWith(each));
    return folder === undefined ? '' : uri.slice(folder.length);
  }

  private follow(uri: string): void {
    if (isTestFileName(URI.parse(uri).path)) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), SETTLE_MS).unref();
    }
  }

  private refresh(): void {
    this.known.forEach((_known, uri) => void this.find(uri));
  }
}
