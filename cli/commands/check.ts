import { basename, dirname, resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { CONFIG_FILE_NAME } from '../../core/config/config';
import { counted } from '../../core/syntax/wording';
import { checkPaths } from '../check/check-paths';
import { countOf, describeFailure, type Outcome } from '../check/outcome';
import { EXIT_FAILED, EXIT_USAGE } from '../failure';
import { isFolder } from '../find-files';
import { formatOption } from '../format-option';
import { reportAsGithub } from '../reporters/github';
import { reportAsJson } from '../reporters/json';
import { reportAsSarif } from '../reporters/sarif';
import { reportAsText } from '../reporters/text';
import { printProblem } from '../terminal';

const REPORTERS = {
  text: reportAsText,
  json: reportAsJson,
  github: reportAsGithub,
  sarif: reportAsSarif,
};

interface Options {
  readonly format: keyof typeof REPORTERS;
  readonly fix?: boolean;
  readonly maxWarnings?: number;
}

export function register(program: Command): void {
  program
    .command('check')
    .description('report what is wrong with agent files')
    .argument('[paths...]', 'files, or folders to search', ['.'])
    .option('--fix', 'apply the fixes that leave nothing to choose')
    .option('--max-warnings <count>', 'fail if there are more warnings than this', parseCount)
    .addOption(formatOption(Object.keys(REPORTERS)))
    .addHelpText('after', `\nEach file takes its settings from the nearest ${CONFIG_FILE_NAME}.`)
    .action(check);
}

function parseCount(written: string): number {
  if (!/^\d+$/.test(written)) {
    throw new InvalidArgumentError('Give a whole number, such as 0.');
  }
  return Number(written);
}

async function check(paths: string[], options: Options): Promise<void> {
  const { format, fix = false, maxWarnings = Infinity } = options;
  const outcome = await checkPaths(paths, fix);
  const warnings = countOf('warning', outcome.files);
  if (outcome.failures.length > 0) {
    process.exitCode = EXIT_USAGE;
  } else if (countOf('error', outcome.files) > 0 || warnings > maxWarnings) {
    process.exitCode = EXIT_FAILED;
  }

  REPORTERS[format](outcome);
  const notes = [
    ...[...outcome.failures, ...outcome.notes].map(describeFailure),
    ...whatWasLeftOut(paths, outcome),
  ];
  if (warnings > maxWarnings) {
    notes.push(`Found ${counted(warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  }
  notes.forEach(printProblem);
}

/** Silence about a path that gave nothing to check would look like a pass. */
function whatWasLeftOut(paths: readonly string[], outcome: Outcome): string[] {
  const { files, failures, notes, ignored } = outcome;
  const attempted = withFolders([...files, ...failures, ...notes].map(({ path }) => path));
  const skipped = withFolders(ignored);
  return paths.flatMap((path) => {
    if (attempted.has(resolve(path)) || basename(path) === CONFIG_FILE_NAME) {
      return [];
    }
    if (!isFolder(path)) {
      return `${path}: Not checked, since ${CONFIG_FILE_NAME} ignores it.`;
    }
    const exception = skipped.has(resolve(path))
      ? `, outside what ${CONFIG_FILE_NAME} ignores`
      : '';
    return `${path}: No agent files were found in this folder${exception}.`;
  });
}

/** The paths, and every folder above them. */
function withFolders(paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    for (let each = resolve(path); !all.has(each); each = dirname(each)) {
      all.add(each);
    }
  }
  return all;
}
