import { readAgentFile, type AgentFile } from '../../dialects/agent-file';
import { isAgentFileName } from '../../dialects/detect';
import { versionOf } from '../../features/diff/agent-diff';
import type { Version } from '../../features/diff/consequences';
import { FileError, reasonOf } from '../files';

/** Where one side's files come from: a commit, or the files as they stand. */
export interface Revision {
  /** Absent for the files as they stand. */
  readonly name?: string;
  readonly read: (path: string) => Promise<string>;
}

/** A file that differs between two revisions. */
export interface ChangedFile {
  readonly path: string;
  /** Absent for a new file. */
  readonly oldPath?: string;
  readonly isDeleted: boolean;
}

interface Side {
  readonly name: string;
  /** Absent if there is no such file, or if it is unrelated JSON. */
  readonly file?: AgentFile;
  readonly failure?: FileError;
}

/** Gives nothing for JSON that holds no agent on either side. Rejects with a `FileError`. */
export async function readVersions(
  { path, isDeleted, oldPath }: ChangedFile,
  old: Revision,
  current: Revision,
): Promise<[before: Version, after: Version] | undefined> {
  const declared = [path, oldPath ?? path].some(isAgentFileName);
  const before = oldPath === undefined ? { name: path } : await readSide(oldPath, old, declared);
  const after = isDeleted ? { name: path } : await readSide(path, current, declared);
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

export function versionAt(name: string, file: AgentFile | undefined): Version {
  const version = versionOf(file);
  if ('reason' in version) {
    throw new FileError(name, version.reason);
  }
  return version;
}

function readSide(path: string, revision: Revision, declared: boolean): Promise<Side> {
  const name = revision.name === undefined ? path : `${path} at ${revision.name}`;
  return revision.read(path).then(
    (text) => {
      const file = readAgentFile(text, { declared });
      return { name, file: file.isServed ? file : undefined };
    },
    (error: unknown) => ({ name, failure: new FileError(name, reasonOf(error)) }),
  );
}
