import { resolve } from 'node:path';
import { URI } from 'vscode-uri';
import type { Config } from '../../core/config/config';
import { isConfigFile } from '../../core/config/config-finder';
import { readAgentFile, whyNothingToCheck, type AgentFile } from '../../core/dialects/agent-file';
import { isAgentFileName } from '../../core/dialects/detect';
import { fixAll, type FixedFile } from '../../core/features/fixes/fix-all';
import { checkFileFully } from '../../core/rules/check-file';
import { isTestFileName } from '../../core/testfiles/file-names';
import { describeFileError, FileError, mayHoldAgentAt, readText, replaceFile } from '../files';
import { findFiles, type FoundFile } from '../find-files';
import { checkTests } from './check-tests';
import { Configs } from './configs';
import type { CheckedFile, Failure, Outcome } from './outcome';

const NOT_FIXED = 'Not fixed, since a link leads to it out of the folder. Name it to fix it.';

/** A file in a folder that could not be read, and that nothing declares to be an agent. */
class Unread extends FileError {}

/** Checks the files, and those in the folders. Whatever goes wrong with one, the others go on. */
export async function checkPaths(paths: readonly string[], shouldFix: boolean): Promise<Outcome> {
  const configs = new Configs();
  const files: CheckedFile[] = [];
  const failures: Failure[] = [];
  const notes: Failure[] = [];
  const ignored: string[] = [];

  for (const found of findFiles(paths, '.json')) {
    const { path, isOutside } = found;
    const uri = URI.file(resolve(path));
    const { config, isIgnored, source } = configs.of(uri);
    // A hook that passes every changed file also passes the config, which has just been read.
    if (isConfigFile(uri) && source?.uri.path === uri.path) {
      continue;
    }
    if (isIgnored) {
      ignored.push(path);
      continue;
    }
    try {
      if (isTestFileName(path)) {
        files.push(checkTests(path, config, configs));
        continue;
      }
      const read = readIfOurs(found);
      if (read) {
        // The wrong part of a config may be the very one that protects this file.
        const mayFix = shouldFix && !source?.problems.length;
        if (mayFix && isOutside && fixAll(read, config).titles.length > 0) {
          notes.push({ path, reason: NOT_FIXED });
        }
        const written = mayFix && !isOutside ? writeFixes(path, read, config, failures) : undefined;
        const file = written
          ? readAgentFile(written.text, { declared: isAgentFileName(path) })
          : read;
        const findings = await checkFileFully(file, config);
        files.push({ path, text: file.tree.text, findings, fixes: written?.titles ?? [] });
      }
    } catch (error) {
      const reason = describeFileError(error);
      if (error instanceof Unread) {
        notes.push({ path, reason: `Not checked, though it may hold an agent. ${reason}` });
      } else {
        failures.push({ path, reason });
      }
    }
  }
  return { files, failures: [...configs.failures(), ...failures], notes, ignored };
}

/** Nothing for the unrelated JSON that a folder may hold. */
function readIfOurs({ path, isNamed }: FoundFile): AgentFile | undefined {
  const declared = isAgentFileName(path);
  const isExpected = isNamed || declared;
  const text = isExpected ? readText(path) : readIfPromising(path);
  if (text === undefined) {
    return undefined;
  }
  const file = readAgentFile(text, { declared });
  const reason = whyNothingToCheck(file);
  if (reason && (isExpected || file.tree.refusal)) {
    throw new FileError(path, reason);
  }
  return reason ? undefined : file;
}

function readIfPromising(path: string): string | undefined {
  try {
    return mayHoldAgentAt(path) ? readText(path) : undefined;
  } catch (error) {
    throw new Unread(path, describeFileError(error));
  }
}

/** Gives nothing if the file stays as it was. */
function writeFixes(
  path: string,
  file: AgentFile,
  config: Config,
  failures: Failure[],
): FixedFile | undefined {
  const fixed = fixAll(file, config);
  if (fixed.titles.length === 0) {
    return undefined;
  }
  try {
    replaceFile(path, fixed.text);
  } catch (error) {
    failures.push({
      path,
      reason: `The fixes were not written. ${describeFileError(error, 'write')}`,
    });
    return undefined;
  }
  return fixed;
}
