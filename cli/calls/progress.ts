import type { ReadProgress } from '../../core/api/calls/read-calls';
import { counted } from '../../core/syntax/wording';
import { showStatus } from '../terminal';

/** Fewer are read before anyone could see a count. */
const CALLS_PER_STEP = 200;

/** Counts the calls on stderr while `read` runs. */
export async function withProgress<Result>(
  read: (onProgress: (progress: ReadProgress) => void) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(({ calls }) => {
      if (calls > 0 && calls % CALLS_PER_STEP === 0) {
        showStatus(`Read ${counted(calls, 'call')}`);
      }
    });
  } finally {
    showStatus('');
  }
}
