import { existsSync, readFileSync, statSync } from 'node:fs';
import { URI } from 'vscode-uri';
import { Baselines } from '../core/api/baselines';
import {
  ConfigFinder,
  isBaselineFile,
  isConfigFile,
  type FoundConfig,
} from '../core/config/config-finder';
import { KNOWN_RULES } from '../core/features/tests/rules';
import type { DiskChanges } from './disk-changes';
import type { Documents } from './documents';
import { openUris, workspaceFiles } from './workspace-files';

/** The config and the baseline of each document. An open one counts as it stands, saved or not. */
export class Configs {
  readonly baselines: Baselines;
  private readonly finder = new ConfigFinder(
    (uri) => this.read(uri),
    KNOWN_RULES.map((rule) => rule.id),
  );
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly documents: Documents,
    disk: DiskChanges,
  ) {
    this.baselines = new Baselines(workspaceFiles({ documents }));
    documents.onChange((uri) => this.follow(uri));
    documents.onClose((uri) => this.follow(uri));
    disk.onChange((uri) => this.follow(uri));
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
    if (isConfigFile(uri) || isBaselineFile(uri)) {
      this.listeners.forEach((listener) => listener());
    }
  }

  private read(uri: URI): string | undefined {
    const opened = openUris({ documents: this.documents }).get(uri.toString());
    const text = opened === undefined ? undefined : this.documents.textOf(opened);
    return text ?? (uri.scheme === 'file' ? readFromDisk(uri.fsPath) : undefined);
  }
}

function readFromDisk(path: string): string | undefined {
  return existsSync(path) && statSync(path).isFile()
    ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))
    : undefined;
}
