import { resolve } from 'node:path';
import { URI } from 'vscode-uri';
import type { Config } from '../../core/config/config';
import { isConfigFile } from '../../core/config/config-finder';
import { readAgentFile, whyNothingToCheck, type AgentFile } from '../../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../../core/dialects/detect';
import { fixAll, type FixedFile } from '../../core/features/fix-all';
import { checkFileFully } from '../../core/rules/check-file';
import { isTestFileName } from '../../core/testfiles/file-names';
import {
  describeFileError,
  findFiles,
  readText,
  replaceFile,
  FileError,
  type FoundFile,
} from '../files';
import { checkTests } from './check-tests';
import { Configs } from './configs';
import type { CheckedFile, Failure, Outcome } from './outcome';

/** Checks the files, and those in the folders. Whatever goes wrong with one, the others go on. */
export async function checkPaths(paths: readonly string[], shouldFix: boolean): Promise<Outcome> {
  const configs = new Configs();
  const files: CheckedFile[] = [];
  const failures: Failure[] = [];
  const ignored: string[] = [];

  for (const found of findFiles(paths, '*.json')) {
    const { path } = found;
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
        const written = mayFix ? writeFixes(path, read, config, failures) : undefined;
        const file = written
          ? readAgentFile(written.text, { declared: isAgentFileName(path) })
          : read;
        const findings = await checkFileFully(file, config);
        files.push({ path, text: file.tree.text, findings, fixes: written?.titles ?? [] });
      }
    } catch (error) {
      failures.push({ path, reason: describeFileError(error) });
    }
  }
  return { files, failures: [...configs.failures(), ...failures], ignored };
}

/** Nothing for the unrelated JSON that a folder may hold. */
function readIfOurs({ path, isNamed }: FoundFile): AgentFile | undefined {
  const declared = isAgentFileName(path);
  const isExpected = isNamed || declared;
  const text = isExpected ? readText(path) : readIfPossible(path);
  if (!isExpected && !mayHoldAgent(text)) {
    return undefined;
  }
  const file = readAgentFile(text, { declared });
  const reason = whyNothingToCheck(file);
  if (reason && (isExpected || file.tree.refusal)) {
    throw new FileError(path, reason);
  }
  return reason ? undefined : file;
}

function readIfPossible(path: string): string {
  try {
    return readText(path);
  } catch {
    return '';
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
    failures.push({ path, reason: `The fixes were not written. ${describeFileError(error)}` });
    return undefined;
  }
  return fixed;
}
