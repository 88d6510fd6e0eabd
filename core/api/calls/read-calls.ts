import { Choice, fullnessOf, type Chosen, type FoundCall } from '../../calls/logs/choice';
import { readLogs, type Fault } from '../../calls/logs/read-logs';
import type { Skipped } from '../../calls/report';
import type { Agent } from '../../model/agent';
import { formatCount } from '../../syntax/wording';
import { FileError, type Files } from '../files';
import { findFiles, type FoundFile } from '../find-files';

export type { FoundCall };

export interface ReadOptions {
  /** Once it aborts, the job rejects with its reason. */
  readonly signal?: AbortSignal;
  /** Only this agent's calls count. Default: the id in the agent's file, if some call has it. */
  readonly agentId?: string;
  /** What the host calls its option for `agentId`, for advice. */
  readonly idOption?: string;
  readonly onProgress?: (progress: ReadProgress) => void;
}

export interface ReadProgress {
  /** Copies of one call count each. */
  readonly calls: number;
  readonly filesDone: number;
  readonly files: number;
}

const JSON_LINES_SUFFIXES = ['.jsonl', '.ndjson'];

/** What `keep` makes of each of the agent's calls, and what was skipped. The logs are read once. */
export async function chooseCalls<Kept>(
  files: Files,
  agent: Agent,
  paths: readonly string[],
  keep: (found: FoundCall) => Kept,
  options: ReadOptions = {},
): Promise<Chosen<Kept>> {
  const choice = new Choice<Kept>({ agent, askedId: options.agentId, idOption: options.idOption });
  const unread: Skipped[] = [];
  for await (const found of readCopies(files, paths, options)) {
    if ('log' in found) {
      choice.offer(found, () => keep(found));
    } else {
      unread.push(found);
    }
  }
  const chosen = choice.chosen();
  return { ...chosen, skipped: [...unread, ...chosen.skipped] };
}

/**
 * What was skipped, and then those calls whole, one at a time. That takes a second reading: a call's
 * fullest copy may come last, and the logs need not fit in memory.
 */
export async function* readCalls(
  files: Files,
  agent: Agent,
  paths: readonly string[],
  options: ReadOptions = {},
): AsyncGenerator<FoundCall | Skipped> {
  const { kept, skipped } = await chooseCalls(files, agent, paths, keyOfCopy, options);
  yield* skipped;
  const wanted = new Set(kept);
  for await (const found of readCopies(files, paths, { signal: options.signal })) {
    if ('log' in found && wanted.delete(keyOfCopy(found))) {
      yield found;
    }
  }
}

/** The fullest copy of one call. */
export async function findCall(
  files: Files,
  paths: readonly string[],
  id: string,
  options: ReadOptions = {},
): Promise<FoundCall | undefined> {
  const choice = new Choice<FoundCall>();
  for await (const found of readCopies(files, paths, options)) {
    if ('log' in found && found.id === id) {
      choice.offer(found, () => found);
    }
  }
  return choice.chosen().kept[0];
}

/** All that the files and folders hold, in order: every copy of every agent's calls. */
async function* readCopies(
  files: Files,
  paths: readonly string[],
  { signal, onProgress }: ReadOptions,
): AsyncGenerator<FoundCall | Skipped> {
  const logFiles = await findFiles(files, paths, '.json', ...JSON_LINES_SUFFIXES);
  let calls = 0;
  for (const [filesDone, file] of logFiles.entries()) {
    for await (const found of readFile(files, file, signal)) {
      calls += 'log' in found ? 1 : 0;
      onProgress?.({ calls, filesDone, files: logFiles.length });
      yield found;
    }
  }
  signal?.throwIfAborted();
}

async function* readFile(
  files: Files,
  { path: file, isNamed }: FoundFile,
  signal: AbortSignal | undefined,
): AsyncGenerator<FoundCall | Skipped> {
  const isJsonLines = JSON_LINES_SUFFIXES.some((end) => file.toLowerCase().endsWith(end));
  let count = 0;
  try {
    for await (const found of readLogs(chunksOf(files, file, signal), isJsonLines)) {
      count++;
      yield 'log' in found
        ? { id: found.log.callId ?? `${file}#${count}`, file, ...found }
        : skippedFor(file, found, isNamed);
    }
    if (count === 0) {
      yield { file, cause: 'unrelated', reason: 'The file lists no call.' };
    }
  } catch (error) {
    if (!(error instanceof FileError)) {
      throw error;
    }
    yield { file, cause: 'unreadable', reason: error.reason };
  }
}

async function* chunksOf(files: Files, path: string, signal?: AbortSignal): AsyncGenerator<string> {
  let isBlank = true;
  for await (const chunk of files.stream(path)) {
    signal?.throwIfAborted();
    isBlank &&= chunk.trim() === '';
    yield chunk;
  }
  if (isBlank) {
    throw new FileError(path, 'The file is empty.');
  }
}

function skippedFor(file: string, fault: Fault, isNamed: boolean): Skipped {
  const { line, lastLine, reason, isSound } = fault;
  const [first, last] = [formatCount(line), formatCount(lastLine)];
  const where = line === lastLine ? `Line ${first}` : `Lines ${first} to ${last}`;
  const cause = isSound && !isNamed ? 'unrelated' : 'unreadable';
  return { file, line, cause, reason: `${where}: ${reason}` };
}

/** Copies that agree in all of this are as good as each other. */
function keyOfCopy({ id, file, line, log }: FoundCall): string {
  return JSON.stringify([id, file, line, fullnessOf(log)]);
}
