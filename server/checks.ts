import type { ConfigFile } from '../core/config/config-finder';
import { checkFile, type CheckResult } from '../core/rules/check-file';
import type { Finding } from '../core/rules/rule';
import { counterIfLoaded, loadCounter } from '../core/tokens/load-counter';
import type { Configs } from './configs';
import type { ServedDocument } from './served-document';

export interface Check extends CheckResult {
  readonly configFile: ConfigFile | undefined;
}

/** The findings of each document, worked out once for each version of it and of its config. */
export class Checks {
  private readonly latest = new WeakMap<ServedDocument, Check>();

  constructor(private readonly configs: Configs) {}

  /** What can be had without waiting for the tokenizer. An ignored document has no findings. */
  of(document: ServedDocument): Check {
    const { config, isIgnored, source } = this.configs.of(document.fileUri);
    const known = this.latest.get(document);
    if (known && known.configFile === source && (known.isComplete || !counterIfLoaded())) {
      return known;
    }
    const result = isIgnored
      ? { findings: [], isComplete: true }
      : checkFile(document.file, config);
    const check = { ...result, configFile: source };
    this.latest.set(document, check);
    return check;
  }

  async fullyOf(document: ServedDocument): Promise<Finding[]> {
    if (!this.of(document).isComplete) {
      await loadCounter();
    }
    return this.of(document).findings;
  }
}
