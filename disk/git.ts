import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { History } from '../core/api/compare/compare';
import type { ChangedFile, Revision } from '../core/api/compare/versions';
import { FileError } from '../core/api/files';
import { MAX_LENGTH } from '../core/syntax/json-tree';
import { attempt } from './errors';
import { decodeText } from './reading';

/** Git is missing, or cannot give what was asked for. The message is a sentence for people. */
export class GitError extends Error {}

/** Sees each text that is read from a commit, and gives it back. */
type OnRead = (text: string) => string;

/** What `--base` names: two commits, or one and the working tree. */
interface Range {
  readonly old: Commit;
  /** Absent for the working tree. */
  readonly current?: Commit;
}

interface Commit {
  readonly id: string;
  /** As the person wrote it. */
  readonly name: string;
}

const RANGE = /^(?<from>.*?)(?<dots>\.{2,3})(?<to>.*)$/s;
/** One entry of `--name-status -z`. Only a rename has two paths. */
const STATUS_ENTRY = /(?:R\d+\0(?<oldPath>[^\0]+)|(?<status>[A-Z])\d*)\0(?<path>[^\0]+)\0/g;

/** The JSON files below `paths` that differ in what `--base` names. */
export function historyOf(revisions: string, paths: readonly string[], onRead: OnRead): History {
  const range = rangeOf(revisions);
  const commits = [range.old, range.current].filter((commit) => commit !== undefined);
  // A path that is gone is no mistake if a commit had it.
  const mistyped = paths.find(
    (path) => !existsSync(path) && !commits.some((commit) => holdsPath(commit, path)),
  );
  if (mistyped !== undefined) {
    throw new FileError(mistyped, 'There is no such file or folder.');
  }
  return {
    old: revisionOf(range.old, onRead),
    current: range.current && revisionOf(range.current, onRead),
    changed: filesChangedIn(range, paths.length > 0 ? paths : ['.']),
  };
}

/**
 * As in git, `A..B` is from A to B, `A...B` is from where the two parted to B, and an end that is
 * left out is HEAD. `A...` and `A...HEAD` are the branch's own work, so they end at the working tree.
 */
function rangeOf(revisions: string): Range {
  const { from = '', dots, to = '' } = RANGE.exec(revisions)?.groups ?? {};
  if (dots === undefined) {
    return { old: commitOf(revisions) };
  }
  const [start, end] = [commitOf(from || 'HEAD'), commitOf(to || 'HEAD')];
  if (dots === '..') {
    return { old: start, current: end };
  }
  return { old: partingOf(start, end), current: end.name === 'HEAD' ? undefined : end };
}

function filesChangedIn({ old, current }: Range, paths: readonly string[]): ChangedFile[] {
  const top = resolve(gitText('rev-parse', '--show-cdup'));
  const fromHere = (path: string): string => relative('.', resolve(top, path));
  const commits = current ? [old.id, current.id] : [old.id];
  const options = ['--name-status', '-z', '--find-renames', '--no-relative'];
  const statuses = git('diff', ...options, ...commits, '--', ...paths).toString();
  const tracked = [...statuses.matchAll(STATUS_ENTRY)].map(({ groups = {} }): ChangedFile => {
    const { status, path = '', oldPath = path } = groups;
    return {
      path: fromHere(path),
      oldPath: status === 'A' ? undefined : fromHere(oldPath),
      isDeleted: status === 'D',
    };
  });
  const untracked = (current ? [] : untrackedFiles(paths)).map((path): ChangedFile => ({
    path: fromHere(path),
    isDeleted: false,
  }));
  return [...tracked, ...untracked].filter(({ path, oldPath = path }) =>
    [path, oldPath].some((each) => each.toLowerCase().endsWith('.json')),
  );
}

function revisionOf({ id, name }: Commit, onRead: OnRead): Revision {
  const textAt = (path: string): string =>
    decodeText(git('cat-file', 'blob', `${id}:./${path.replaceAll(sep, '/')}`));
  return {
    name,
    read: (path) => attempt('open', path, () => textAt(path)).then(onRead),
  };
}

/** Whether the commit has a file or a folder at the path. */
function holdsPath({ id }: Commit, path: string): boolean {
  return gitText('ls-tree', '--name-only', id, '--', path) !== '';
}

function untrackedFiles(paths: readonly string[]): string[] {
  const options = ['-z', '--others', '--exclude-standard', '--full-name'];
  return git('ls-files', ...options, '--', ...paths)
    .toString()
    .split('\0');
}

function commitOf(name: string): Commit {
  // Outside a repository, git's own reason is the true one.
  git('rev-parse', '--git-dir');
  try {
    return { id: gitText('rev-parse', '--verify', '--end-of-options', `${name}^{commit}`), name };
  } catch {
    throw new GitError(`Git knows no commit "${name}". In CI, fetch the history first.`);
  }
}

function partingOf(start: Commit, end: Commit): Commit {
  try {
    return { id: gitText('merge-base', start.id, end.id), name: `${start.name}...${end.name}` };
  } catch {
    throw new GitError(
      `Git knows no commit that "${start.name}" and "${end.name}" share. In CI, fetch the history first.`,
    );
  }
}

function gitText(...args: string[]): string {
  return git(...args)
    .toString()
    .trim();
}

function git(...args: string[]): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', ['--literal-pathspecs', ...args], {
    maxBuffer: 4 * MAX_LENGTH,
  });
  if (error || status !== 0) {
    throw new GitError(`--base needs git, which failed: ${error?.message ?? firstLineOf(stderr)}`);
  }
  return stdout;
}

/** Git may follow its reason with pages of usage. */
function firstLineOf(output: Buffer): string {
  return output.toString().trim().split(/\r?\n/, 1).join('');
}
