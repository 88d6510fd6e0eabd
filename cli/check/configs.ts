import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import type { URI } from 'vscode-uri';
import { ConfigFinder, type ConfigFile, type FoundConfig } from '../../core/config/config-finder';
import { KNOWN_RULES } from '../../core/features/tests/rules';
import { Lines } from '../../core/syntax/lines';
import { describeFileError, readText } from '../files';
import type { Failure } from './outcome';

/** Finds each file's config on disk, and remembers the ones that it has met. */
export class Configs {
  private readonly finder = new ConfigFinder(
    readIfPresent,
    KNOWN_RULES.map((rule) => rule.id),
  );
  private readonly met = new Map<string, ConfigFile>();

  of(file: URI): FoundConfig {
    const found = this.finder.find(file);
    if (found.source) {
      this.met.set(found.source.uri.fsPath, found.source);
    }
    return found;
  }

  /** Each mistake once, however many files share its config. */
  failures(): Failure[] {
    return [...this.met].flatMap(([path, { text, problems }]) => {
      const lines = new Lines(text);
      return problems.map(({ span, message }) => ({
        path: relative('.', path),
        place: lines.placeOf(span.start),
        reason: message,
      }));
    });
  }
}

function readIfPresent({ fsPath }: URI): string | undefined {
  try {
    return existsSync(fsPath) && statSync(fsPath).isFile() ? readText(fsPath) : undefined;
  } catch (error) {
    throw new Error(describeFileError(error), { cause: error });
  }
}
