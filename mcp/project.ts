import type { History } from '../core/api/compare/compare';
import type { Revision } from '../core/api/compare/versions';
import { confinedFiles } from '../core/api/confined-files';
import type { Files } from '../core/api/files';
import type { RunOptions } from '../core/api/tests/run-suites';
import { SecretMask } from '../core/features/output/secret-mask';
import { diskFiles } from '../disk/files';
import { historyOf } from '../disk/git';

export type ModelFor = NonNullable<RunOptions['modelFor']>;

/** All that a tool can reach. */
export interface Project {
  readonly files: Files;
  /** What differs below a path since a git revision, or within a range of them. */
  readonly historyOf: (base: string, path: string) => Promise<History>;
  /** Knows the secrets of all that was read. */
  readonly mask: SecretMask;
}

/** An edit answers for the guarantees of every test file in the project, and so does each other tool. */
export const TEST_FOLDERS = ['.'];

/** What is below the current folder. */
export function projectHere(): Project {
  const mask = new SecretMask();
  const learnt = (text: string): string => {
    mask.learn(text);
    return text;
  };
  const read = (path: string) => diskFiles.read(path).then(learnt);
  const files = confinedFiles({ ...diskFiles, read }, '.');
  const confined = (revision: Revision): Revision => ({
    ...revision,
    read: (path) => files.admit(path).then(revision.read),
  });
  return {
    files,
    mask,
    async historyOf(base, path) {
      const { old, current, changed } = historyOf(base, [await files.admit(path)], learnt);
      return { old: confined(old), current: current && confined(current), changed };
    },
  };
}
