import { existsSync, readFileSync, statSync } from 'node:fs';
import {
  DidChangeWatchedFilesNotification,
  type ClientCapabilities,
  type Connection,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { Baselines } from '../core/api/baselines';
import { BASELINE_FILE_NAME, CONFIG_FILE_NAME } from '../core/config/config';
import {
  ConfigFinder,
  isBaselineFile,
  isConfigFile,
  type FoundConfig,
} from '../core/config/config-finder';
import { KNOWN_RULES } from '../core/features/tests/rules';
import type { Documents } from './documents';
import { workspaceFiles } from './workspace-files';

/** The config and the baseline of each document. An open one counts as it stands, saved or not. */
export class Configs {
  readonly baselines: Baselines;
  private readonly finder = new ConfigFinder(
    (uri) => this.read(uri),
    KNOWN_RULES.map((rule) => rule.id),
  );
  /** Clients differ in what they escape, so this leads from our spelling of a URI to theirs. */
  private readonly opened = new Map<string, string>();
  private readonly listeners: (() => void)[] = [];

  constructor(
    connection: Connection,
    private readonly documents: Documents,
    client: ClientCapabilities,
  ) {
    this.baselines = new Baselines(workspaceFiles({ documents }));
    documents.onChange((uri) => this.follow(uri));
    documents.onClose((uri) => this.follow(uri));
    connection.onDidChangeWatchedFiles(({ changes }) => {
      changes.forEach(({ uri }) => this.follow(uri));
    });
    if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      connection.onInitialized(() => {
        const watchers = [CONFIG_FILE_NAME, BASELINE_FILE_NAME].map((name) => ({
          globPattern: `**/${name}`,
        }));
        // Without a watcher, a change on disk still shows at the next keystroke.
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers })
          .catch(() => undefined);
      });
    }
  }

  of(uri: string): FoundConfig {
    return this.finder.find(URI.parse(uri));
  }

  /** Fires when any document's config or baseline may have changed. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  private follow(written: string): void {
    const uri = URI.parse(written);
    if (!isConfigFile(uri) && !isBaselineFile(uri)) {
      return;
    }
    if (this.documents.textOf(written) !== undefined) {
      this.opened.set(uri.toString(), written);
    }
    this.listeners.forEach((listener) => listener());
  }

  private read(uri: URI): string | undefined {
    const opened = this.opened.get(uri.toString());
    const text = opened === undefined ? undefined : this.documents.textOf(opened);
    return text ?? (uri.scheme === 'file' ? readFromDisk(uri.fsPath) : undefined);
  }
}

function readFromDisk(path: string): string | undefined {
  return existsSync(path) && statSync(path).isFile()
    ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))
    : undefined;
}
