import type { Command } from 'commander';
import { readAgentFile, whyNothingToCheck } from '../../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../../core/dialects/detect';
import { checkFileFully } from '../../core/rules/check-file';
import { EXIT_FAILED, EXIT_USAGE, UsageError } from '../failure';
import { findFiles, readText, type FoundFile } from '../files';
import { formatOption } from '../format-option';
import { reportAsJson, reportAsText, type CheckedFile } from '../reporters/findings';
import { printProblem } from '../terminal';

const REPORTERS = { text: reportAsText, json: reportAsJson };

interface Options {
  readonly format: keyof typeof REPORTERS;
}

export function register(program: Command): void {
  program
    .command('check')
    .description('report what is wrong with agent files')
    .argument('[paths...]', 'files, or folders to search', ['.'])
    .addOption(formatOption(Object.keys(REPORTERS)))
    .action(run);
}

async function run(paths: string[], { format }: Options): Promise<void> {
  const checked: CheckedFile[] = [];
  let someUnreadable = false;
  for (const found of findFiles(paths, '*.json')) {
    try {
      checked.push(...(await check(found)));
    } catch (error) {
      if (!(error instanceof UsageError)) {
        throw error;
      }
      if (found.isNamed || isAgentFileName(found.path)) {
        printProblem(error.message);
        someUnreadable = true;
      }
    }
  }
  REPORTERS[format](checked);
  if (someUnreadable) {
    process.exitCode = EXIT_USAGE;
  } else if (
    checked.some(({ findings }) => findings.some(({ severity }) => severity === 'error'))
  ) {
    process.exitCode = EXIT_FAILED;
  }
}

async function check({ path, isNamed }: FoundFile): Promise<CheckedFile[]> {
  const text = readText(path);
  const declared = isAgentFileName(path);
  if (!isNamed && !declared && !mayHoldAgent(text)) {
    return [];
  }
  const file = readAgentFile(text, { declared });
  const reason = whyNothingToCheck(file);
  if (reason) {
    throw new UsageError(`${path}: ${reason}`);
  }
  return [{ path, text, findings: await checkFileFully(file) }];
}
