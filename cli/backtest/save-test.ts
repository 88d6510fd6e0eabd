import { saveLogAsTest } from '../../core/api/call-tests';
import { findCall } from '../../core/api/calls/read-calls';
import { quote } from '../../core/syntax/wording';
import { withProgress } from '../calls/progress';
import { EXIT_FAILED, UsageError } from '../failure';
import { files } from '../files';
import { printable, printJson, printLine, printProblem } from '../terminal';
import type { JobOptions } from './options';

export async function saveTest(
  agentPath: string,
  logPaths: readonly string[],
  { saveTest: id = '', format }: JobOptions,
): Promise<void> {
  const found = await withProgress((onProgress) => findCall(files, logPaths, id, { onProgress }));
  if (!found) {
    throw new UsageError(
      `No call with the id ${quote(id)} could be read in ${logPaths.join(', ')}. Without --save-test, the report gives the ids and what was skipped.`,
    );
  }
  const saved = await saveLogAsTest(files, agentPath, found.log);
  if (!saved || 'reason' in saved) {
    printProblem(`The call ${quote(id)} was not saved. ${saved?.reason ?? ''}`);
    process.exitCode ??= EXIT_FAILED;
    return;
  }
  const { name, destination, privacy = '' } = saved;
  const notes = [...saved.notes, privacy];
  if (format === 'json') {
    printJson({ call: id, file: destination.path, name, notes });
  } else {
    printLine(printable(`Saved ${quote(name)} in ${destination.path}.`));
    notes.forEach((note) => printLine(printable(note)));
  }
}
