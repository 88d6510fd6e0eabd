import { InvalidArgumentError, Option, type Command } from 'commander';
import { baselineNotes } from '../../core/api/check/baseline-notes';
import { checkPaths, type CheckOptions } from '../../core/api/check/check-paths';
import { declareInputs } from '../../core/api/check/declare-inputs';
import { checkJson } from '../../core/api/check/json';
import { countOf, withoutMilderThan, type Outcome } from '../../core/api/check/outcome';
import { checkSarif } from '../../core/api/check/sarif';
import { describeFailure } from '../../core/api/failure';
import {
  BASELINE_FILE_NAME,
  CONFIG_FILE_NAME,
  SEVERITIES,
  type Severity,
} from '../../core/config/config';
import { counted } from '../../core/syntax/wording';
import { name, version } from '../../package.json';
import { EXIT_FAILED, EXIT_USAGE, UsageError } from '../failure';
import { formatOption } from '../format-option';
import { reportAsGithub } from '../reporters/github';
import { repositoryUri } from '../reporters/repository-path';
import { reportAsText } from '../reporters/text';
import { filesWithStdin, STDIN } from '../stdin';
import { isOutputTerminal, printJson, printProblem } from '../terminal';

const REPORTERS = {
  json: (outcome: Outcome) => printJson(checkJson(outcome)),
  github: reportAsGithub,
  sarif: (outcome: Outcome) =>
    printJson(checkSarif(outcome, { name, version, uriOf: repositoryUri })),
};

interface Options {
  readonly format: 'text' | keyof typeof REPORTERS;
  readonly fix?: boolean;
  readonly maxWarnings?: number;
  readonly minSeverity?: Severity;
  readonly declareInputs?: boolean;
  readonly baseline: boolean;
  readonly writeBaseline?: boolean;
  readonly pruneBaseline?: boolean;
  readonly stdinFilename?: string;
}

export function register(program: Command): void {
  program
    .command('check')
    .description('report what is wrong with agent files')
    .argument('[paths...]', `files, folders to search, or ${STDIN} for stdin`, ['.'])
    .option('--fix', 'apply the fixes that leave nothing to choose')
    .option('--max-warnings <count>', 'fail if there are more warnings than this', parseCount)
    .addOption(
      new Option(
        '--min-severity <level>',
        'print nothing milder (default: info for text on a terminal, else hint)',
      ).choices(SEVERITIES),
    )
    .option('--declare-inputs', "list each agent's inputs in the config")
    .addOption(
      new Option(
        '--write-baseline',
        `accept all findings but errors, in ${BASELINE_FILE_NAME}`,
      ).conflicts(['pruneBaseline', 'baseline']),
    )
    .addOption(
      new Option('--prune-baseline', 'drop the findings that are gone from the baseline').conflicts(
        'baseline',
      ),
    )
    .option('--no-baseline', 'report the accepted findings too')
    .option(
      '--stdin-filename <path>',
      'the path that stdin has in reports, the config and the baseline',
    )
    .addOption(formatOption(['text', ...Object.keys(REPORTERS)]))
    .addHelpText('after', `\nEach file takes its settings from the nearest ${CONFIG_FILE_NAME}.`)
    .action(check);
}

function parseCount(written: string): number {
  if (!/^\d+$/.test(written)) {
    throw new InvalidArgumentError('Give a whole number, such as 0.');
  }
  return Number(written);
}

async function check(given: string[], options: Options): Promise<void> {
  const { format, fix, maxWarnings = Infinity } = options;
  const piped = pipedPath(given, options);
  const files = filesWithStdin(piped);
  const paths = given.map((path) => (path === STDIN ? (piped ?? path) : path));
  const declared = options.declareInputs
    ? await declareInputs(files, (await checkPaths(files, paths, { baseline: 'ignore' })).files)
    : [];
  const outcome = await checkPaths(files, paths, { fix, piped, baseline: baselineMode(options) });
  const warnings = countOf('warning', outcome.files);
  if (outcome.failures.length > 0) {
    process.exitCode = EXIT_USAGE;
  } else if (countOf('error', outcome.files) > 0 || warnings > maxWarnings) {
    process.exitCode = EXIT_FAILED;
  }

  if (format === 'text') {
    reportAsText(outcome, options.minSeverity ?? (isOutputTerminal ? 'info' : 'hint'));
  } else {
    REPORTERS[format](withoutMilderThan(options.minSeverity ?? 'hint', outcome));
  }
  const { failures, baselines = [] } = outcome;
  const notes = [
    ...failures,
    ...outcome.notes,
    ...declared,
    ...baselines.flatMap(baselineNotes),
  ].map(describeFailure);
  if (warnings > maxWarnings) {
    notes.push(`Found ${counted(warnings, 'warning')}, and --max-warnings allows ${maxWarnings}.`);
  }
  notes.forEach(printProblem);
}

/** The path that stdin goes by, if it is read. */
function pipedPath(paths: readonly string[], { stdinFilename, fix }: Options): string | undefined {
  const readsStdin = paths.includes(STDIN);
  if (!readsStdin && stdinFilename !== undefined) {
    throw new UsageError(`--stdin-filename needs ${STDIN} among the paths.`);
  }
  if (readsStdin && fix) {
    throw new UsageError(
      '--fix cannot write to stdin. Mend the source that the agent is built from.',
    );
  }
  return readsStdin ? (stdinFilename ?? STDIN) : undefined;
}

function baselineMode(options: Options): CheckOptions['baseline'] {
  if (options.writeBaseline) {
    return 'write';
  }
  if (options.pruneBaseline) {
    return 'prune';
  }
  return options.baseline ? 'apply' : 'ignore';
}
