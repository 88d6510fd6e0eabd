import type { ConfigFile } from '../core/config/config-finder';
import { checkFile, type CheckResult } from '../core/rules/check-file';
import type { Finding } from '../core/rules/rule';
import { counterIfLoaded, loadCounter } from '../core/tokens/load-counter';
import type { Configs } from './configs';
import type { Documents } from './documents';
import type { ServedDocument } from './served-document';

export interface Check extends CheckResult {
  readonly configFile: ConfigFile | undefined;
}

/** The findings of each document, worked out once for each version of it and of its config. */
export class Checks {
  /** By URI. The check of an older version is what the next one starts from. */
  private readonly latest = new Map<string, { document: ServedDocument; check: Check }>();

  constructor(
    private readonly configs: Configs,
    private readonly documents: Documents,
  ) {
    documents.onClose((uri) => this.latest.delete(uri));
  }

  /** What can be had without waiting for the tokenizer. An ignored document has no findings. */
  of(document: ServedDocument): Check {
    const { config, isIgnored, source } = this.configs.of(document.fileUri);
    const latest = this.latest.get(document.uri);
    const known = latest?.document === document ? latest.check : undefined;
    if (known && known.configFile === source && (known.isComplete || !counterIfLoaded())) {
      return known;
    }
    const result = isIgnored
      ? { findings: [], isComplete: true }
      : checkFile(document.file, config, latest?.check);
    const check = { ...result, configFile: source };
    // A request may still be at work on a document that has been closed.
    if (this.documents.get(document.uri) === document) {
      this.latest.set(document.uri, { document, check });
    }
    return check;
  }

  async fullyOf(document: ServedDocument): Promise<Finding[]> {
    if (!this.of(document).isComplete) {
      await loadCounter();
    }
    return this.of(document).findings;
  }
}
