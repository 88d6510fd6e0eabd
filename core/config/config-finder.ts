import { Utils, type URI } from 'vscode-uri';
import { emptySpanAt } from '../syntax/span';
import { BASELINE_FILE_NAME, CONFIG_FILE_NAME, DEFAULT_CONFIG, type Config } from './config';
import { matchesGlobs } from './globs';
import { readConfig, type ConfigContent, type Override } from './read-config';

/** A file's text, or nothing if there is no such file. Throws if it is there but unreadable. */
export type ReadFile = (uri: URI) => string | undefined;

export interface ConfigFile extends ConfigContent {
  readonly uri: URI;
  readonly text: string;
}

export interface FoundConfig {
  readonly config: Config;
  readonly isIgnored: boolean;
  /** The same object for as long as the config file's text stays the same. */
  readonly source?: ConfigFile;
}

export const NO_CONFIG: FoundConfig = { config: DEFAULT_CONFIG, isIgnored: false };

/**
 * Finds the config of a file. It asks the reader each time, so that it is never out of date, and
 * parses a config again only when its text has changed. URIs make all systems' paths alike.
 */
export class ConfigFinder {
  private readonly known = new Map<string, ConfigFile>();

  constructor(
    private readonly readFile: ReadFile,
    private readonly ruleIds: readonly string[],
  ) {}

  find(file: URI): FoundConfig {
    for (const uri of configPlacesOf(file)) {
      const source = this.load(uri);
      if (source) {
        return configOf(file, source);
      }
    }
    return NO_CONFIG;
  }

  private load(uri: URI): ConfigFile | undefined {
    let text: string | undefined;
    try {
      text = this.readFile(uri);
    } catch (error) {
      return unreadableConfig(uri, error);
    }
    if (text === undefined) {
      return undefined;
    }
    const key = uri.toString();
    if (this.known.get(key)?.text !== text) {
      this.known.set(key, { uri, text, ...readConfig(text, this.ruleIds) });
    }
    return this.known.get(key);
  }
}

export function isConfigFile(uri: URI): boolean {
  return Utils.basename(uri) === CONFIG_FILE_NAME;
}

export function isBaselineFile(uri: URI): boolean {
  return Utils.basename(uri) === BASELINE_FILE_NAME;
}

/** Where a file's config may be, the nearest first. That counts alone: none is merged into it. */
export function configPlacesOf(file: URI): URI[] {
  return placesAbove(file, CONFIG_FILE_NAME);
}

/** That name in the file's folder and in each above it, the nearest first. */
export function placesAbove(file: URI, name: string): URI[] {
  const steps = file.path.split('/').slice(0, -1);
  return steps
    .map((_, index) => [...steps.slice(0, index + 1), name].join('/'))
    .map((path) => file.with({ path }))
    .reverse();
}

/** The way to a file from the folder of one of those places. */
export function pathFrom(place: URI, file: URI): string {
  return file.path.slice(place.path.lastIndexOf('/') + 1);
}

/** What a config in one of those places says of the file. */
export function configOf(file: URI, source: ConfigFile): FoundConfig {
  const path = pathFrom(source.uri, file);
  const overrides = source.overrides.filter(({ files }) => matchesGlobs(files, path));
  return {
    config: overrides.reduce(withOverride, source.base),
    isIgnored: matchesGlobs(source.ignore, path),
    source,
  };
}

function withOverride(config: Config, { inputs, billingTokens, rules }: Override): Config {
  return {
    inputs: inputs ? [...new Set([...(config.inputs ?? []), ...inputs])] : config.inputs,
    billingTokens: billingTokens ?? config.billingTokens,
    rules: { ...config.rules, ...rules },
  };
}

export function unreadableConfig(uri: URI, error: unknown): ConfigFile {
  const message = error instanceof Error ? error.message : String(error);
  const problems = [{ span: emptySpanAt(0), message, isBeyondSchema: true }];
  return { uri, text: '', base: DEFAULT_CONFIG, ignore: [], overrides: [], problems };
}
