import type { URI } from 'vscode-uri';
import {
  configOf,
  configPlacesOf,
  NO_CONFIG,
  unreadableConfig,
  type ConfigFile,
  type FoundConfig,
} from '../config/config-finder';
import { readConfig } from '../config/read-config';
import { KNOWN_RULES } from '../features/tests/rules';
import { Lines } from '../syntax/lines';
import type { Failure } from './failure';
import { reasonOf, type ReadableFiles } from './files';

/** The configs of one job, in which each is read once. */
export class Configs {
  /** By each place that was looked at. */
  private readonly met = new Map<string, ConfigFile | undefined>();

  constructor(private readonly files: ReadableFiles) {}

  async of(path: string): Promise<FoundConfig> {
    const file = this.files.uriOf(path);
    for (const uri of configPlacesOf(file)) {
      if (!this.met.has(uri.toString())) {
        this.met.set(uri.toString(), await this.read(uri));
      }
      const source = this.met.get(uri.toString());
      if (source) {
        return configOf(file, source);
      }
    }
    return NO_CONFIG;
  }

  /** Each mistake once, however many files share its config. */
  failures(): Failure[] {
    const sources = [...this.met.values()].filter((source) => source !== undefined);
    return sources.flatMap(({ uri, text, problems }) => {
      const lines = new Lines(text);
      return problems.map(({ span, message }) => ({
        path: this.files.pathOf(uri),
        place: lines.placeOf(span.start),
        reason: message,
      }));
    });
  }

  private async read(uri: URI): Promise<ConfigFile | undefined> {
    const path = this.files.pathOf(uri);
    if ((await this.files.kindOf(path)) !== 'file') {
      return undefined;
    }
    const ruleIds = KNOWN_RULES.map((rule) => rule.id);
    return this.files.read(path).then(
      (text) => ({ uri, text, ...readConfig(text, ruleIds) }),
      (error: unknown) => unreadableConfig(uri, reasonOf(error)),
    );
  }
}
