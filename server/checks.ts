import type { ConfigFile } from '../core/config/config-finder';
import { checkFile, checkStructure, type CheckResult } from '../core/rules/check-file';
import { isLong } from '../core/rules/token-gauge';
import { counterIfLoaded } from '../core/tokens/load-counter';
import type { Configs } from './configs';
import type { Documents } from './documents';
import type { ServedDocument } from './served-document';

export interface Check extends CheckResult {
  readonly configFile: ConfigFile | undefined;
}

type Checker = typeof checkStructure;

interface Run {
  readonly document: ServedDocument;
  readonly checker: Checker;
  readonly check: Check;
}

/** The findings of each document, worked out once for each version of it and of its config. */
export class Checks {
  /** By URI. The check of an older version is what the next one starts from. */
  private readonly latest = new Map<string, Run>();

  constructor(
    private readonly configs: Configs,
    private readonly documents: Documents,
  ) {
    documents.onClose((uri) => this.latest.delete(uri));
  }

  /** What can be had without waiting for the tokenizer. An ignored document has no findings. */
  of(document: ServedDocument): Check {
    return this.run(checkFile, document);
  }

  /** For a caller that asks again once the tokenizer is loaded. A long file's errors come first. */
  firstOf(document: ServedDocument): Check {
    const errorsComeFirst = !counterIfLoaded() && document.file.agent && isLong(document.file);
    return this.run(errorsComeFirst ? checkStructure : checkFile, document);
  }

  private run(checker: Checker, document: ServedDocument): Check {
    const { config, isIgnored, source } = this.configs.of(document.fileUri);
    const latest = this.latest.get(document.uri);
    const known = latest?.document === document && latest.checker === checker && latest.check;
    if (known && known.configFile === source && (known.isComplete || !counterIfLoaded())) {
      return known;
    }
    const result = isIgnored
      ? { findings: [], isComplete: true }
      : checker(document.file, config, latest?.check);
    const check = { ...result, configFile: source };
    // A request may still be at work on a document that has been closed.
    if (this.documents.get(document.uri) === document) {
      this.latest.set(document.uri, { document, checker, check });
    }
    return check;
  }
}
