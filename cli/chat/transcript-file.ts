import { statSync } from 'node:fs';
import { reasonOf } from '../../core/api/files';
import type { Run } from '../../core/runtime/log/run';
import { transcriptOf } from '../../core/runtime/transcripts/transcript';
import { UsageError } from '../failure';
import { files } from '../files';

/**
 * Gives a function that replaces the file with a run's transcript. Called before the first request
 * and after each turn, it finds a bad path early and leaves a whole file however the chat ends.
 */
export function transcriptWriter(
  path: string | undefined,
  inputs: readonly (string | undefined)[],
): (run: Run) => Promise<void> {
  return async (run) => {
    if (path === undefined) {
      return;
    }
    try {
      checkTarget(path, inputs);
      await files.write(path, `${JSON.stringify(transcriptOf(run), null, 2)}\n`);
    } catch (error) {
      throw new UsageError(`${path}: The transcript was not written. ${reasonOf(error)}`);
    }
  };
}

function checkTarget(path: string, inputs: readonly (string | undefined)[]): void {
  const find = (each: string) => statSync(each, { bigint: true, throwIfNoEntry: false });
  const target = find(path);
  if (!target) {
    return;
  }
  const read = inputs.flatMap((input) => (input && find(input)) || []);
  if (read.some(({ dev, ino }) => dev === target.dev && ino === target.ino)) {
    throw new Error('It would replace a file that the chat reads.');
  }
}
