import { readAgentFile } from '../../dialects/agent-file';
import { diffAgents, type AgentDiff } from '../../features/diff/agent-diff';
import { Configs } from '../configs';
import type { Failure } from '../failure';
import { FileError, type ReadableFiles } from '../files';
import { GuaranteeFinder, testPathsBelow } from '../guarantee-finder';
import type { Snapshot } from '../platform/snapshot';
import { readAgentFileAt } from '../read-agent';
import { readVersions, versionAt, type ChangedFile, type Revision } from './versions';

export interface Comparison {
  /** Only the agents about which there is something to say. */
  readonly agents: readonly ComparedAgent[];
  /** The files that could not be compared. */
  readonly failures: readonly { readonly title: string; readonly message: string }[];
  readonly configFailures: readonly Failure[];
}

export interface ComparedAgent {
  readonly title: string;
  /** The new version's path, which also decides the config. */
  readonly path: string;
  readonly diff: AgentDiff;
}

export interface History {
  readonly old: Revision;
  /** Absent for the files as they stand. */
  readonly current?: Revision;
  readonly changed: readonly ChangedFile[];
}

/** Rejects with a `FileError` unless each file holds an agent. */
export async function compareFiles(
  files: ReadableFiles,
  oldPath: string,
  path: string,
  testFolders: readonly string[] = [],
): Promise<Comparison> {
  const configs = new Configs(files);
  const { config } = await configs.of(path);
  const read = async (each: string) => versionAt(each, await readAgentFileAt(files, each));
  // A copy that was edited has no test file yet, and is held to the guarantees of its original.
  const finder = new GuaranteeFinder(files, await testPathsBelow(files, testFolders));
  const own = await finder.of(path);
  const guarantees = own.length > 0 ? own : await finder.of(oldPath);
  const diff = await diffAgents(await read(oldPath), await read(path), config, guarantees);
  return {
    agents: [{ title: `${oldPath} → ${path}`, path, diff }].filter(hasNews),
    failures: [],
    configFailures: configs.failures(),
  };
}

/** The file is the old side, so what was added in the dashboard shows as added. */
export async function compareWithSnapshot(
  files: ReadableFiles,
  path: string,
  { name, text, notes }: Snapshot,
): Promise<Comparison> {
  const configs = new Configs(files);
  const diff = await diffAgents(
    versionAt(path, await readAgentFileAt(files, path)),
    versionAt(name, readAgentFile(text)),
    (await configs.of(path)).config,
    await new GuaranteeFinder(files).of(path),
  );
  const compared = {
    title: `${path} → ${name}`,
    path,
    diff: { ...diff, notes: [...diff.notes, ...notes] },
  };
  return { agents: [compared].filter(hasNews), failures: [], configFailures: configs.failures() };
}

/**
 * Compares the agents among the changed files. Whatever is wrong with one, the others go on.
 * Guarantees are sought beside each agent and below `testFolders`.
 */
export async function compareRevisions(
  files: ReadableFiles,
  { old, current = { read: files.read }, changed }: History,
  testFolders: readonly string[] = [],
): Promise<Comparison> {
  const configs = new Configs(files);
  const finder = new GuaranteeFinder(files, await testPathsBelow(files, testFolders));
  const agents: ComparedAgent[] = [];
  const failures: Comparison['failures'][number][] = [];
  for (const file of changed) {
    const title = titleOf(file);
    try {
      const { config, isIgnored } = await configs.of(file.path);
      const versions = isIgnored ? undefined : await readVersions(file, old, current);
      if (versions) {
        const diff = await diffAgents(...versions, config, await finder.of(file.path));
        agents.push({ title, path: file.path, diff });
      }
    } catch (error) {
      if (!(error instanceof FileError)) {
        throw error;
      }
      failures.push({ title, message: error.message });
    }
  }
  return { agents: agents.filter(hasNews), failures, configFailures: configs.failures() };
}

function hasNews({ diff }: ComparedAgent): boolean {
  return diff.changes.length + diff.notes.length > 0;
}

function titleOf({ path, isDeleted, oldPath }: ChangedFile): string {
  if (isDeleted) {
    return `${path} (deleted)`;
  }
  return oldPath === undefined ? `${path} (new)` : path;
}
