import type { URI } from 'vscode-uri';
import { pathFrom } from '../../config/config-finder';
import { readAgentFile } from '../../dialects/agent-file';
import { printBaseline, type FileRecord } from '../../features/baseline/baseline';
import { candidatesIn, isFullyChecked, sift } from '../../features/baseline/match';
import { Lines } from '../../syntax/lines';
import { isTestFileName } from '../../testfiles/file-names';
import { Baselines, uriOfRecord, type BaselineFile } from '../baselines';
import type { Failure } from '../failure';
import { reasonOf, type Files } from '../files';
import { holds } from '../find-files';
import type { BaselineUse, CheckedFile, Outcome } from './outcome';

export interface BaselineOptions {
  /** `write` accepts all findings but errors, and `prune` drops the entries that are not needed. */
  readonly baseline?: 'apply' | 'ignore' | 'write' | 'prune';
  /** The path whose text comes from stdin. */
  readonly piped?: string;
}

/** One baseline, and what a run has found out about it. */
interface Ledger {
  readonly baseline: BaselineFile;
  /** The records that the run has looked into, and those that would take their place. */
  readonly replaced: Set<FileRecord>;
  readonly fresh: FileRecord[];
  hidden: number;
  stale: number;
}

/** The outcome without the findings that are accepted. Only `paths` are touched in a baseline. */
export function applyBaselines(
  files: Files,
  paths: readonly string[],
  outcome: Outcome,
  options: BaselineOptions,
): Promise<Outcome> {
  return options.baseline === 'ignore'
    ? Promise.resolve(outcome)
    : new BaselineRun(files, paths, options).run(outcome);
}

class BaselineRun {
  private readonly baselines: Baselines;
  private readonly ledgers = new Map<string, Ledger>();
  private readonly failures: Failure[] = [];
  private readonly scope: readonly URI[];

  constructor(
    private readonly files: Files,
    paths: readonly string[],
    private readonly options: BaselineOptions,
  ) {
    this.baselines = new Baselines(files);
    this.scope = paths.map(files.uriOf);
  }

  async run(outcome: Outcome): Promise<Outcome> {
    const files: CheckedFile[] = [];
    for (const checked of outcome.files) {
      files.push(await this.sift(checked));
    }
    const baselines: BaselineUse[] = [];
    for (const ledger of this.ledgers.values()) {
      await this.dropOrphans(ledger);
      // The wrong part of a config, or a file that cannot be read, changes what is found.
      baselines.push(await this.close(ledger, outcome.failures.length === 0));
    }
    return { ...outcome, files, baselines, failures: [...outcome.failures, ...this.failures] };
  }

  private async sift(checked: CheckedFile): Promise<CheckedFile> {
    const { path, text, findings } = checked;
    const uri = this.files.uriOf(path);
    const ledger = await this.ledgerOf(uri);
    if (!ledger || ledger.baseline.problems.length > 0) {
      return checked;
    }
    const { tree, agent } = readAgentFile(text);
    const file = { tree, agent: isTestFileName(path) ? undefined : agent };
    const record = await this.baselines.recordOf(ledger.baseline, uri, file, findings);
    const acceptsAll = this.options.baseline === 'write' && isFullyChecked(file);
    const entries = acceptsAll
      ? candidatesIn(file, findings).map(({ entry }) => entry)
      : (record?.findings ?? []);
    const { reported, hidden, stale } = sift(file, findings, entries);
    ledger.hidden += hidden.length;
    ledger.stale += stale.length;
    if (isFullyChecked(file)) {
      ledger.fresh.push({
        path: pathFrom(ledger.baseline.uri, uri),
        ...(path === this.options.piped && { piped: true }),
        findings: hidden,
      });
      if (record) {
        ledger.replaced.add(record);
      }
    }
    return { ...checked, findings: reported };
  }

  private async ledgerOf(uri: URI): Promise<Ledger | undefined> {
    const baseline = await (this.options.baseline === 'write'
      ? this.baselines.toWrite(uri, [this.files.uriOf('.')])
      : this.baselines.of(uri));
    if (!baseline) {
      return undefined;
    }
    const key = baseline.uri.toString();
    const blank: Ledger = { baseline, replaced: new Set(), fresh: [], hidden: 0, stale: 0 };
    this.ledgers.set(key, this.ledgers.get(key) ?? blank);
    return this.ledgers.get(key);
  }

  /** A file that is gone may have moved anywhere, so only a run over its old place drops it. */
  private async dropOrphans(ledger: Ledger): Promise<void> {
    const { baseline, replaced } = ledger;
    for (const record of await this.baselines.orphansOf(baseline)) {
      const uri = uriOfRecord(baseline, record);
      if (!replaced.has(record) && this.scope.some((root) => holds(root, uri))) {
        replaced.add(record);
        ledger.stale += record.findings.length;
      }
    }
  }

  private async close(ledger: Ledger, isSure: boolean): Promise<BaselineUse> {
    const { baseline, hidden, stale } = ledger;
    const path = this.files.pathOf(baseline.uri);
    const [problem] = baseline.problems;
    const isAsked = this.options.baseline === 'write' || this.options.baseline === 'prune';
    let isWritten = false;
    if (problem) {
      const place = new Lines(baseline.text ?? '').placeOf(problem.span.start);
      const reason = `${problem.message} Until it is mended or deleted, the baseline hides nothing and is not written.`;
      this.failures.push({ path, place, reason });
    } else if (isAsked && !isSure) {
      const reason = 'Not written, since a file or a config could not be read in full.';
      this.failures.push({ path, reason });
    } else if (isAsked) {
      isWritten = await this.write(path, ledger);
    }
    return { path, hidden, stale, isWritten };
  }

  private async write(path: string, { baseline, replaced, fresh }: Ledger): Promise<boolean> {
    const kept = baseline.files.filter((record) => !replaced.has(record));
    const text = printBaseline({ files: [...kept, ...fresh] }, baseline.text);
    try {
      if (text !== baseline.text) {
        await this.files.write(path, text);
      }
      return true;
    } catch (error) {
      this.failures.push({ path, reason: reasonOf(error) });
      return false;
    }
  }
}
