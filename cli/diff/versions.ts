import { existsSync } from 'node:fs';
import { readAgentFile, type AgentFile } from '../../core/dialects/agent-file';
import { isAgentFileName } from '../../core/dialects/detect';
import { versionOf } from '../../core/features/diff/agent-diff';
import type { Version } from '../../core/features/diff/consequences';
import { UsageError } from '../failure';
import { decodeText, FileError, readAgentFileAt } from '../files';
import { filesChangedSince, type ChangedFile } from './git';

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

export function comparisonsWith(revision: string, paths: readonly string[]): Comparison[] {
  const changed = filesChangedSince(revision, paths.length > 0 ? paths : ['.']);
  // A path that is gone is no mistake if the commit had it.
  const mistyped = paths.find(
    (path) => !existsSync(path) && filesChangedSince(revision, [path]).length === 0,
  );
  if (mistyped !== undefined) {
    throw new FileError(mistyped, 'There is no such file or folder.');
  }
  return changed.map((file) => ({
    title: titleOf(file),
    path: file.path,
    read: () => readBoth(file, revision),
  }));
}

function titleOf({ path, isDeleted, readOld }: ChangedFile): string {
  if (isDeleted) {
    return `${path} (deleted)`;
  }
  return readOld ? path : `${path} (new)`;
}

function readBoth(
  { path, isDeleted, readOld }: ChangedFile,
  revision: string,
): ReturnType<Comparison['read']> {
  const oldName = `${path} at ${revision}`;
  const declared = isAgentFileName(path);
  const readIfOurs = (read: () => AgentFile | undefined): AgentFile | undefined => {
    try {
      const file = read();
      return file?.isServed ? file : undefined;
    } catch (error) {
      // Unrelated JSON may be too large, or in another encoding.
      if (declared) {
        throw error;
      }
      return undefined;
    }
  };
  const before = readIfOurs(
    () => readOld && readAgentFile(decodeText(oldName, readOld), { declared }),
  );
  const after = readIfOurs(() => (isDeleted ? undefined : readAgentFileAt(path)));
  return (before ?? after) && [versionAt(oldName, before), versionAt(path, after)];
}

function versionAt(name: string, file: AgentFile | undefined): Version {
  const version = versionOf(file);
  if ('reason' in version) {
    throw new FileError(name, version.reason);
  }
  return version;
}
