import { InvalidArgumentError, type Command } from 'commander';
import { checkPaths } from '../../core/api/check/check-paths';
import { checkJson } from '../../core/api/check/json';
import { countOf, type Outcome } from '../../core/api/check/outcome';
import { checkSarif } from '../../core/api/check/sarif';
import { describeFailure } from '../../core/api/failure';
import { CONFIG_FILE_NAME } from '../../core/config/config';
import { counted } from '../../core/syntax/wording';
import { name, version } from '../../package.json';
import { EXIT_FAILED, EXIT_USAGE } from '../failure';
import { files } from '../files';
import { formatOption } from '../format-option';
import { reportAsGithub } from '../reporters/github';
import { repositoryUri } from '../reporters/repository-path';
import { reportAsText } from '../reporters/text';
import { printJson, printProblem } from '../terminal';

const REPORTERS = {
  text: reportAsText,
  json: (outcome: Outcome) => printJson(checkJson(outcome)),
  github: reportAsGithub,
  sarif: (outcome: Outcome) =>
    printJson(checkSarif(outcome, { name, version, uriOf: repositoryUri })),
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
  const { format, fix, maxWarnings = Infinity } = options;
  const outcome = await checkPaths(files, paths, { fix });
  const warnings = countOf('warning', outcome.files);
  if (outcome.failures.length > 0) {
    process.exitCode = EXIT_USAGE;
  } else if (countOf('error', outcome.files) > 0 || warnings > maxWarnings) {
    process.exitCode = EXIT_FAILED;
  }

  REPORTERS[format](outcome);
  const notes = [...outcome.failures, ...outcome.notes].map(describeFailure);
  if (warnings > maxWarnings) {
    notes.push(`Found ${counted(warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  }
  notes.forEach(printProblem);
}
