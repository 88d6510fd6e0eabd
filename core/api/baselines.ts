import { Utils, type URI } from 'vscode-uri';
import { BASELINE_FILE_NAME, CONFIG_FILE_NAME } from '../config/config';
import { pathFrom } from '../config/config-finder';
import { EMPTY_BASELINE, type FileRecord } from '../features/baseline/baseline';
import type { Subject } from '../features/baseline/entries';
import { recordsLike } from '../features/baseline/match';
import { readBaseline, type BaselineContent } from '../features/baseline/read-baseline';
import type { Finding } from '../rules/rule';
import { emptySpanAt } from '../syntax/span';
import { reasonOf, type ReadableFiles } from './files';
import { nearestFile, placeForNew } from './nearest-file';

export interface BaselineFile extends BaselineContent {
  readonly uri: URI;
  /** Absent for a baseline that is yet to be written. */
  readonly text?: string;
}

/** Finds the baseline of a file. It reads each time, and parses only a text that has changed. */
export class Baselines {
  private readonly known = new Map<string, BaselineFile>();

  constructor(private readonly files: ReadableFiles) {}

  /** The nearest one, so that a config which is added later leaves it in force. */
  async of(file: URI): Promise<BaselineFile | undefined> {
    const uri = await nearestFile(this.files, file, BASELINE_FILE_NAME);
    return uri && this.read(uri);
  }

  /** The same or, failing that, a new one beside the config or at one of the project's `roots`. */
  async toWrite(file: URI, roots: readonly URI[]): Promise<BaselineFile> {
    const existing = await this.of(file);
    if (existing) {
      return existing;
    }
    const config = await nearestFile(this.files, file, CONFIG_FILE_NAME);
    const uri = placeForNew(file, BASELINE_FILE_NAME, config ? [Utils.dirname(config)] : roots);
    return { ...EMPTY_BASELINE, uri, problems: [] };
  }

  /** The file's own record, or that of a file which is gone and had most of the same findings. */
  async recordOf(
    baseline: BaselineFile,
    uri: URI,
    file: Subject,
    findings: readonly Finding[],
  ): Promise<FileRecord | undefined> {
    const path = pathFrom(baseline.uri, uri);
    const own = baseline.files.find((record) => record.path === path);
    if (own || findings.length === 0) {
      return own;
    }
    return recordsLike(file, findings, await this.orphansOf(baseline))[0];
  }

  /** The records of files that are gone. */
  async orphansOf(baseline: BaselineFile): Promise<FileRecord[]> {
    const { files } = this;
    const onDisk = baseline.files.filter(({ piped }) => !piped);
    const kinds = await Promise.all(
      onDisk.map((record) => files.kindOf(files.pathOf(uriOfRecord(baseline, record)))),
    );
    return onDisk.filter((_, index) => kinds[index] === undefined);
  }

  private async read(uri: URI): Promise<BaselineFile> {
    const key = uri.toString();
    try {
      const text = await this.files.read(this.files.pathOf(uri));
      const known = this.known.get(key);
      const baseline = known?.text === text ? known : { uri, text, ...readBaseline(text) };
      this.known.set(key, baseline);
      return baseline;
    } catch (error) {
      const problem = { span: emptySpanAt(0), message: reasonOf(error), isBeyondSchema: true };
      return { ...EMPTY_BASELINE, uri, text: '', problems: [problem] };
    }
  }
}

export function uriOfRecord(baseline: BaselineFile, { path }: FileRecord): URI {
  return Utils.joinPath(Utils.dirname(baseline.uri), path);
}
