import { existsSync } from 'node:fs';
import { readAgentFile, type AgentFile } from '../../core/dialects/agent-file';
import { isAgentFileName } from '../../core/dialects/detect';
import { versionOf } from '../../core/features/diff/agent-diff';
import type { Version } from '../../core/features/diff/consequences';
import { UsageError } from '../failure';
import { decodeText, FileError, readAgentFileAt, readText } from '../files';
import {
  contentAt,
  filesChangedIn,
  holdsPath,
  rangeOf,
  type ChangedFile,
  type Commit,
  type Range,
} from './git';

/** Two versions of one agent. Reading them may throw a `FileError`. */
export interface Comparison {
  readonly title: string;
  /** The new version's path, which also decides the config. */
  readonly path: string;
  /** Gives nothing for JSON that holds no agent on either side. */
  readonly read: () => readonly [before: Version, after: Version] | undefined;
}

export function comparisonOfFiles(paths: readonly string[]): Comparison {
  const [oldPath, path] = paths;
  if (oldPath === undefined || path === undefined || paths.length > 2) {
    throw new UsageError('Give two files, OLD and NEW, or a commit with --base.');
  }
  return {
    title: `${oldPath} → ${path}`,
    path,
    read: () => [
      versionAt(oldPath, readAgentFileAt(oldPath)),
      versionAt(path, readAgentFileAt(path)),
    ],
  };
}

export function comparisonsWith(revisions: string, paths: readonly string[]): Comparison[] {
  const range = rangeOf(revisions);
  const commits = [range.old, range.current].filter((commit) => commit !== undefined);
  // A path that is gone is no mistake if a commit had it.
  const mistyped = paths.find(
    (path) => !existsSync(path) && !commits.some((commit) => holdsPath(commit, path)),
  );
  if (mistyped !== undefined) {
    throw new FileError(mistyped, 'There is no such file or folder.');
  }
  return filesChangedIn(range, paths.length > 0 ? paths : ['.']).map((file) => ({
    title: titleOf(file),
    path: file.path,
    read: () => readBoth(file, range),
  }));
}

function titleOf({ path, isDeleted, oldPath }: ChangedFile): string {
  if (isDeleted) {
    return `${path} (deleted)`;
  }
  return oldPath === undefined ? `${path} (new)` : path;
}

/** A file in a commit or on disk. */
interface Side {
  readonly name: string;
  /** Absent if there is no such file, or if it is unrelated JSON. */
  readonly file?: AgentFile;
  readonly failure?: FileError;
}

function readBoth(
  { path, isDeleted, oldPath }: ChangedFile,
  range: Range,
): ReturnType<Comparison['read']> {
  const declared = [path, oldPath ?? path].some(isAgentFileName);
  const before = oldPath === undefined ? { name: path } : readSide(oldPath, range.old, declared);
  const after = isDeleted ? { name: path } : readSide(path, range.current, declared);
  // Unrelated JSON may be too large, or in another encoding.
  if (!declared && !before.file && !after.file) {
    return undefined;
  }
  const failure = before.failure ?? after.failure;
  if (failure) {
    throw failure;
  }
  return [versionAt(before.name, before.file), versionAt(after.name, after.file)];
}

function readSide(path: string, commit: Commit | undefined, declared: boolean): Side {
  const name = commit ? `${path} at ${commit.name}` : path;
  try {
    const text = commit ? decodeText(name, () => contentAt(commit, path)) : readText(path);
    const file = readAgentFile(text, { declared });
    return { name, file: file.isServed ? file : undefined };
  } catch (error) {
    if (error instanceof FileError) {
      return { name, failure: error };
    }
    throw error;
  }
}

function versionAt(name: string, file: AgentFile | undefined): Version {
  const version = versionOf(file);
  if ('reason' in version) {
    throw new FileError(name, version.reason);
  }
  return version;
}
