import { spawnSync } from 'node:child_process';
import { relative, resolve } from 'node:path';
import { MAX_LENGTH } from '../../core/syntax/json-tree';
import { UsageError } from '../failure';

/** A JSON file that differs between a commit and the working tree. */
export interface ChangedFile {
  /** From the current folder. */
  readonly path: string;
  readonly isDeleted: boolean;
  /** Gives its content at the commit. Absent for a new file. */
  readonly readOld?: () => Uint8Array;
}

/** One entry of `--name-status -z`. Only a rename has two paths. */
const STATUS_ENTRY = /(?:R\d+\0(?<oldPath>[^\0]+)|(?<status>[A-Z])\d*)\0(?<path>[^\0]+)\0/g;

export function filesChangedSince(revision: string, paths: readonly string[]): ChangedFile[] {
  const top = resolve(git('rev-parse', '--show-cdup').toString().trim());
  const commit = commitOf(revision);
  const fromHere = (path: string): string => relative('.', resolve(top, path));

  const statuses = git(
    'diff',
    '--name-status',
    '-z',
    '--find-renames',
    '--no-relative',
    commit,
    '--',
    ...paths,
  );
  const tracked = [...statuses.toString().matchAll(STATUS_ENTRY)].map(({ groups = {} }) => {
    const { status, path = '', oldPath = path } = groups;
    const readOld = (): Uint8Array => git('cat-file', 'blob', `${commit}:${oldPath}`);
    return {
      path: fromHere(path),
      isDeleted: status === 'D',
      readOld: status === 'A' ? undefined : readOld,
    };
  });
  const untracked = git(
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    '--full-name',
    '--',
    ...paths,
  )
    .toString()
    .split('\0')
    .map((path) => ({ path: fromHere(path), isDeleted: false }));
  return [...tracked, ...untracked].filter(({ path }) => path.toLowerCase().endsWith('.json'));
}

/** As in git, `main...` and `main...HEAD` mean the commit at which the two parted. */
function commitOf(revision: string): string {
  const [base = '', branch] = revision.split('...');
  const lookUp =
    branch === undefined
      ? ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`]
      : ['merge-base', '--end-of-options', base, branch || 'HEAD'];
  try {
    return git(...lookUp)
      .toString()
      .trim();
  } catch {
    throw new UsageError(`Git knows no commit "${revision}". In CI, fetch the history first.`);
  }
}

function git(...args: string[]): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', ['--literal-pathspecs', ...args], {
    maxBuffer: 4 * MAX_LENGTH,
  });
  if (error || status !== 0) {
    throw new UsageError(
      `--base needs git, which failed: ${error?.message ?? firstLineOf(stderr)}`,
    );
  }
  return stdout;
}

/** Git may follow its reason with pages of usage. */
function firstLineOf(output: Buffer): string {
  return output.toString().trim().split(/\r?\n/, 1).join('');
}
