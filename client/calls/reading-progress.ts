import type { ReadOptions } from '../../core/api/calls/read-calls';
import { counted, formatCount } from '../../core/syntax/wording';
import type { Job } from '../progress';

const REPORT_EVERY_MS = 100;

/** Logs are read faster than a notification can be redrawn. */
export function readingOptions({ signal, report }: Job): ReadOptions {
  let reportedAt = 0;
  return {
    signal,
    onProgress({ calls, filesDone, files }) {
      if (Date.now() - reportedAt >= REPORT_EVERY_MS) {
        reportedAt = Date.now();
        const ofFiles = `${formatCount(filesDone)} of ${counted(files, 'file')}`;
        report(`${counted(calls, 'call')}, ${ofFiles}`, filesDone / Math.max(1, files));
      }
    },
  };
}
