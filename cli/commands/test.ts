import * as timers from 'node:timers/promises';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { shortfalls, unmeasuredAgents } from '../../core/api/tests/coverage';
import { findSuites, whyNothingToRun } from '../../core/api/tests/find-suites';
import { hasFailed } from '../../core/api/tests/guarantees';
import { describePlace, isFailure, type Report } from '../../core/api/tests/report';
import { testsAsJson } from '../../core/api/tests/report-json';
import { resultOfFault } from '../../core/api/tests/results';
import {
  DEFAULT_CONCURRENCY,
  needsModel,
  runSuites,
  type RunOptions,
  type SuitesRun,
} from '../../core/api/tests/run-suites';
import type { Suite } from '../../core/api/tests/suite';
import { countsAsCoverage } from '../../core/scenarios/result';
import type { Mode } from '../../core/scenarios/run-scenario';
import { quote } from '../../core/syntax/wording';
import { TEST_FILE_SUFFIX } from '../../core/testfiles/file-names';
import { parseCount } from '../count-option';
import { EXIT_FAILED, EXIT_FINE, EXIT_USAGE, UsageError } from '../failure';
import { files } from '../files';
import { formatOption } from '../format-option';
import { interruptibly } from '../interruption';
import { addModelOptions, modelPortsFrom, type ModelOptions } from '../model-options';
import { printJson, printProblem } from '../terminal';
import { Progress } from '../test/progress';
import { reportAsGithub } from '../test/report-github';
import { reportAsJunit } from '../test/report-junit';
import { reportAsText } from '../test/report-text';

const REPORTERS = {
  text: reportAsText,
  json: ({ results, coverage, guarantees }: Report) =>
    printJson(testsAsJson(results, coverage, guarantees)),
  junit: reportAsJunit,
  github: reportAsGithub,
};

interface Options extends ModelOptions {
  readonly format: keyof typeof REPORTERS;
  readonly filter?: string;
  readonly repeat: number;
  readonly concurrency: number;
  readonly record?: boolean;
  readonly replay?: boolean;
  readonly strict?: boolean;
  readonly failOnStale?: boolean;
  readonly minCoverage?: number;
}

const HELP = `
Without --replay, each scenario talks to a model. A replay needs no model, key or network.
It proves that the agent's wiring still carries the recorded call, not what a model will choose.
A scenario in which a conversation flow decides everything needs neither model nor recording.`;

export function register(program: Command): void {
  addModelOptions(program.command('test'))
    .description(`prove the guarantees and run the scenarios in *${TEST_FILE_SUFFIX} files`)
    .argument('[paths...]', 'test files, their agents, or folders to search', ['.'])
    .option('--filter <text>', 'run only the scenarios whose name holds this, in any letter case')
    .option('--repeat <count>', 'run each scenario this often, for a pass rate', parseCount, 1)
    .option(
      '--concurrency <count>',
      'run this many conversations at once',
      parseCount,
      DEFAULT_CONCURRENCY,
    )
    .addOption(new Option('--record', "save the model's replies for --replay").conflicts('replay'))
    .option('--replay', 'use the recorded replies in place of a model')
    .option('--strict', 'fail on a missing required argument, or a placeholder spoken or sent')
    .option('--fail-on-stale', 'fail if the wording has changed since a recording')
    .option(
      '--min-coverage <percent>',
      "fail if less than this of an agent's states, edges or tools is covered",
      parsePercent,
    )
    .addOption(formatOption(Object.keys(REPORTERS)))
    .addHelpText('after', HELP)
    .action(test);
}

function parsePercent(written: string): number {
  const percent = Number.parseFloat(written);
  if (!/^\d+(\.\d+)?%?$/.test(written) || percent > 100) {
    throw new InvalidArgumentError('Give a number from 0 to 100.');
  }
  return percent;
}

async function test(paths: string[], options: Options): Promise<void> {
  const {
    filter,
    repeat,
    concurrency,
    strict: isStrict,
    minCoverage = 0,
    failOnStale = false,
  } = options;
  const mode = modeOf(options);
  const { suites, faults, emptyPaths, skipped } = await findSuites(files, paths, { filter, mode });
  skipped.forEach(({ path, message }) => printProblem(`${path}: ${message}`));
  const notes = emptyPaths.map((path) => `${path}: No scenarios were found.`);
  const reason = whyNothingToRun({ suites, faults }, paths, filter);
  if (reason) {
    throw new UsageError(reason);
  }

  const modelFor = mode !== 'replay' && (await needsModel(suites)) ? modelsOf(options) : undefined;
  const ran = await runWithProgress(suites, { mode, modelFor, repeat, concurrency, isStrict });
  const { coverage, guarantees } = ran;
  const allFaults = [...faults, ...ran.faults];
  const report: Report = {
    mode,
    failOnStale,
    results: [...ran.results, ...allFaults.map((fault) => resultOfFault(files, fault))],
    guarantees,
    coverage,
    shortfalls: shortfalls(coverage, minCoverage),
  };
  process.exitCode = allFaults.length > 0 ? EXIT_USAGE : exitCodeOf(report);

  REPORTERS[options.format](report);
  const unmeasured = minCoverage > 0 ? unmeasuredAgents(files, suites, coverage) : [];
  notes.push(
    ...allFaults.map(({ path, region, message }) => `${describePlace(path, region)}: ${message}`),
    ...report.shortfalls.map(({ path, message }) => `${path}: ${message}`),
    ...unmeasured.map((path) => `${path}: No scenario ran, so --min-coverage was not applied.`),
    ...ran.notes,
  );
  notes.forEach(printProblem);
}

async function runWithProgress(suites: readonly Suite[], options: RunOptions): Promise<SuitesRun> {
  const { repeat = 1 } = options;
  const progress = new Progress(suites.flatMap(({ scenarios }) => scenarios).length * repeat);
  const ran = await interruptibly((signal) =>
    runSuites(files, suites, {
      ...options,
      signal,
      beforeRun: () => timers.setImmediate(),
      onWait: ({ name }, reason) => progress.note(`${quote(name?.value ?? '')}: ${reason}`),
      afterRun: ({ result }) => progress.advance(countsAsCoverage(result)),
    }),
  );
  progress.clear();
  return ran;
}

function modeOf({ record, replay }: Options): Mode {
  if (replay) {
    return 'replay';
  }
  return record ? 'record' : 'live';
}

function modelsOf(options: Options): RunOptions['modelFor'] {
  try {
    return modelPortsFrom(options);
  } catch (error) {
    const mayHaveMeantReplay = error instanceof UsageError && !options.record && !options.baseUrl;
    throw mayHaveMeantReplay ? new UsageError(`${error.message} --replay needs no model.`) : error;
  }
}

function exitCodeOf(report: Report): number {
  const isRed =
    report.results.some((result) => isFailure(result, report)) || report.guarantees.some(hasFailed);
  return isRed || report.shortfalls.length > 0 ? EXIT_FAILED : EXIT_FINE;
}
