import { FileError, reasonOf, type Files } from '../files';

export interface Rewrite {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/** One lock guards an agent and its tests, by whichever link the agent was reached. */
export async function withAgentLock<Result>(
  files: Files,
  path: string,
  work: () => Promise<Result>,
): Promise<Result> {
  // A file that cannot be read says why at once. Its lock would first wait its turn.
  await files.read(path);
  return files.withLock(files.pathOf(await files.realUriOf(path)), work);
}

/**
 * Writes all of the files, or none and rejects with a `FileError`. The caller holds the lock of
 * `agentPath`. The others' are taken here, since a run that records takes only its recording's.
 */
export function writeTogether(
  files: Files,
  agentPath: string,
  rewrites: readonly Rewrite[],
): Promise<void> {
  const others = rewrites.map(({ path }) => path).filter((path) => path !== agentPath);
  return withLocks(files, [...new Set(others)].sort(), async () => {
    for (const { path, before } of rewrites) {
      if ((await files.read(path)) !== before) {
        throw new FileError(path, 'It changed in the meantime, so nothing was written. Try again.');
      }
    }
    await writeOrPutBack(files, rewrites);
  });
}

function withLocks(
  files: Files,
  [first, ...rest]: readonly string[],
  work: () => Promise<void>,
): Promise<void> {
  return first === undefined ? work() : files.withLock(first, () => withLocks(files, rest, work));
}

async function writeOrPutBack(files: Files, rewrites: readonly Rewrite[]): Promise<void> {
  for (const [index, { path, after }] of rewrites.entries()) {
    try {
      await files.write(path, after);
    } catch (error) {
      const outcome = await putBack(files, rewrites.slice(0, index));
      throw new FileError(path, `${reasonOf(error)} ${outcome}`);
    }
  }
}

async function putBack(files: Files, written: readonly Rewrite[]): Promise<string> {
  const stuck: string[] = [];
  for (const { path, before } of written) {
    await files.write(path, before).catch(() => stuck.push(path));
  }
  return stuck.length > 0
    ? `The change was made in ${stuck.join(', ')}, and could not be undone.`
    : 'No file was changed.';
}
