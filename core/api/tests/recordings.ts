import { recordingNameFor } from '../../testfiles/file-names';
import { readRecordings } from '../../testfiles/read-recordings';
import type { Recording } from '../../testfiles/recording';
import { withRecordings, type WriteOptions } from '../../testfiles/write-recordings';
import { FileError, readIfPresent, type Files } from '../files';

/** A test file's recordings, by the names of their scenarios. Rejects with a `FileError`. */
export async function recordingsOf(
  files: Files,
  testPath: string,
): Promise<Map<string, Recording>> {
  const path = recordingNameFor(testPath);
  const recordings = readRecordings(await readIfPresent(files, path));
  if ('reason' in recordings) {
    throw new FileError(path, recordings.reason);
  }
  return new Map(recordings.map((recording) => [recording.name, recording]));
}

/** Replaces some of a test file's recordings. Rejects with a `FileError`. */
export function storeRecordings(
  files: Files,
  testPath: string,
  recordings: readonly Recording[],
  options: WriteOptions,
): Promise<void> {
  const path = recordingNameFor(testPath);
  return files.withLock(path, async () => {
    // Another run may have written the file since it was read.
    const old = await readIfPresent(files, path);
    const text = withRecordings(old, recordings, options);
    if (typeof text !== 'string') {
      throw new FileError(path, text.reason);
    }
    if (text !== old) {
      await files.write(path, text);
    }
  });
}
