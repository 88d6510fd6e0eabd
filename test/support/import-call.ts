import { readCallLogs } from '../../core/runtime/transcripts/call-log';
import { followLog } from '../../core/runtime/transcripts/import-call';

/** The events of the one call in a log's text. Nothing if it holds no call. */
export function importCall(text, agent) {
  const [log] = readCallLogs(JSON.parse(text));
  return log && followLog(log, agent);
}
