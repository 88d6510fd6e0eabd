import type { Agent } from '../../model/agent';
import { PlatformError, type ListedCall, type Platform } from '../../remote/platforms/platform';
import { phoneReplacer } from '../../scenarios/drafts/privacy/phone-stand-ins';
import { toExactValue, writeJson } from '../../syntax/exact-json';
import { counted, formatCount, quote } from '../../syntax/wording';
import { FileError, openFolder, readIfPresent, type Files } from '../files';
import { nameForId } from './file-names';
import { checkedId } from './read-remote';
import { twoAtOnce, type OnProgress } from './two-at-once';

export interface CallSearch {
  /** The calls are kept beside this file. */
  readonly agentPath: string;
  /** Its own phone numbers stay in the logs: they are no secret, and a route may depend on one. */
  readonly agent: Agent;
  readonly agentId: string;
  /** In milliseconds since 1970. */
  readonly since: number;
}

export interface FetchedCalls {
  readonly folder: string;
  /** The logs of the time that was asked for. */
  readonly paths: readonly string[];
  /** Whether the folder also has logs from before that time. */
  readonly holdsOthers: boolean;
  /** How many of the logs were there already. */
  readonly known: number;
  /** Calls that have not ended. They are not saved, so that the next run gets them whole. */
  readonly ongoing: number;
  /** What kept a call, or all the rest, from being fetched. */
  readonly failures: readonly string[];
}

/** Hidden, so that searches for agents and tests pass it by. */
const CALLS_FOLDER = '.agent-json/calls';
const LOG_SUFFIX = '.json';
const IGNORE_ALL = '*';

/**
 * Saves each call whole, in a file of its own, so the folder itself is the record of what is done.
 * Rejects with a `FileError`, or with a `PlatformError` if there is not one call to show.
 */
export async function fetchCalls(
  files: Files,
  platform: Platform,
  search: CallSearch,
  onProgress?: OnProgress,
): Promise<FetchedCalls> {
  const { agentPath, agentId, since } = search;
  const way = `${CALLS_FOLDER}/${platform.vendor.id}-${await nameForId(checkedId(agentId))}`;
  const download = new Download(files, files.resolve(files.resolve(agentPath, '..'), way), search);
  try {
    let total: number | undefined;
    for await (const page of platform.listCalls(agentId, since)) {
      total ??= page.total;
      await download.add(page.calls, (done) => onProgress?.({ done, total }));
    }
  } catch (error) {
    if (!(error instanceof PlatformError) || download.paths.length === 0) {
      throw error;
    }
    download.failures.push(`Not all calls were fetched. ${error.message}`);
  }
  if (download.isEmpty) {
    await explainNoCalls(platform, agentId);
  }
  const { folder, paths, holdsOthers, known, ongoing, failures } = download;
  return { folder, paths: paths.toSorted(), holdsOthers, known, ongoing, failures };
}

/** `Fetched 12 calls. 30 were there already.` */
export function describeFetch({ paths, known, ongoing, failures }: FetchedCalls): string {
  const sentences = [
    `Fetched ${counted(paths.length - known, 'call')}.`,
    known > 0 && `${formatCount(known)} ${known === 1 ? 'was' : 'were'} there already.`,
    ongoing > 0 && `${formatCount(ongoing)} ${ongoing === 1 ? 'has' : 'have'} not ended yet.`,
    failures.length > 0 && 'Fetch again for the rest.',
  ];
  return sentences.filter(Boolean).join(' ');
}

class Download {
  readonly paths: string[] = [];
  readonly failures: string[] = [];
  known = 0;
  ongoing = 0;
  private readonly seen = new Set<string>();
  private readonly replacePhones: (json: string) => string;
  private saved: ReadonlySet<string> | undefined;

  constructor(
    private readonly files: Files,
    readonly folder: string,
    private readonly search: CallSearch,
  ) {
    this.replacePhones = phoneReplacer(writeJson(toExactValue(search.agent.root)));
  }

  get isEmpty(): boolean {
    return this.seen.size === 0;
  }

  get holdsOthers(): boolean {
    return (this.saved?.size ?? 0) > this.known;
  }

  async add(calls: readonly ListedCall[], onDone: (count: number) => void): Promise<void> {
    const before = this.seen.size;
    const fresh = calls
      .filter((call) => isSought(call, this.search))
      .filter(({ id }) => !this.seen.has(id) && this.seen.add(id));
    if (fresh.length === 0) {
      return;
    }
    this.saved ??= await openIgnoredFolder(this.files, this.folder);
    const outcomes = await twoAtOnce(
      fresh,
      (call) => this.save(call),
      ({ done }) => onDone(before + done),
    );
    for (const { item, result } of outcomes) {
      if (result instanceof PlatformError) {
        this.failures.push(`The call ${quote(item.id)} was not fetched. ${result.message}`);
      }
    }
  }

  private async save(call: ListedCall): Promise<void> {
    const name = `${await nameForId(call.id)}${LOG_SUFFIX}`;
    const path = this.files.resolve(this.folder, name);
    if (this.saved?.has(name)) {
      this.known++;
    } else if (call.hasEnded) {
      await this.files.write(path, `${this.replacePhones(writeJson(await call.read()))}\n`);
    } else {
      this.ongoing++;
      return;
    }
    this.paths.push(path);
  }
}

/** A filter that the platform passes over must not put other calls on the disk and in the report. */
function isSought(call: ListedCall, { agentId, since }: CallSearch): boolean {
  return (call.agentId ?? agentId) === agentId && (call.startedAt ?? since) >= since;
}

async function openIgnoredFolder(files: Files, folder: string): Promise<Set<string>> {
  const names = await openFolder(files, folder);
  await ignoreInGit(files, files.resolve(folder, '.gitignore'));
  return new Set(names.filter((name) => name.endsWith(LOG_SUFFIX)));
}

async function ignoreInGit(files: Files, path: string): Promise<void> {
  const rules = await readIfPresent(files, path);
  if (rules === undefined) {
    await files.write(path, `${IGNORE_ALL}\n`);
  } else if (rules.trim() !== IGNORE_ALL) {
    const reason = `It has been changed, so git might take callers' words. Delete it, and fetch again.`;
    throw new FileError(path, reason);
  }
}

/** A platform lists no calls for a mistyped id either, and that must not pass for a quiet day. */
async function explainNoCalls(platform: Platform, id: string): Promise<void> {
  const { isChat } = await platform.readAgent({ id });
  if (isChat) {
    throw new PlatformError('request', `${quote(id)} is a chat agent, which has no calls.`);
  }
}
