import {
  backtestMarkdown,
  backtestText,
  describePlan,
  planBacktest,
  runBacktest,
  type Backtest,
  type PlanOptions,
} from '../../core/api/backtest';
import { FileError } from '../../core/api/files';
import { historyOf } from '../../disk/git';
import { withProgress } from '../calls/progress';
import { EXIT_FAILED, EXIT_USAGE, UsageError } from '../failure';
import { withSecretsLearnt } from '../files';
import { interruptibly } from '../interruption';
import { modelHostFrom, modelPortsFrom } from '../model-options';
import { filesWithStdin } from '../stdin';
import { print, printableLines, printJson, printProblem } from '../terminal';
import { Progress } from '../test/progress';
import type { JobOptions } from './options';

const REPORTERS = {
  text: (backtest: Backtest) => print(printableLines(backtestText(backtest))),
  markdown: (backtest: Backtest) => print(printableLines(backtestMarkdown(backtest))),
  json: (backtest: Backtest) => printJson(backtest),
};

export async function backtest(
  agentPath: string,
  logPaths: readonly string[],
  options: JobOptions,
): Promise<void> {
  const { agent: agentId, state, limit, model, format } = options;
  const base = options.base === undefined ? undefined : await versionAt(options.base, agentPath);
  const scope = { agentId, state, limit, base, isModelChosen: model !== undefined };
  const plan = await withProgress((onProgress) =>
    planBacktest(filesWithStdin(), agentPath, logPaths, {
      ...scope,
      idOption: '--agent',
      onProgress,
    }),
  );
  plan.skipped.forEach(({ file, reason }) => printProblem(`${file}: ${reason}`));
  // A time that was fetched may hold no calls, and that is no failure.
  if (plan.calls === 0 && logPaths.length > 0) {
    throw new UsageError('No call of this agent was found in the logs.');
  }
  // A flow's equations can be tried with no endpoint at all.
  const needsModel = plan.requestCount > 0;
  printProblem(describePlan(plan, needsModel ? modelHostFrom(options) : ''));
  const progress = new Progress(plan.requestCount);
  const result = await interruptibly((signal) =>
    runBacktest(plan, needsModel ? modelPortsFrom(options) : noModel, {
      signal,
      onProgress: ({ done, failed }) => progress.set(done, failed),
      onWait: (reason) => progress.note(reason),
    }),
  );
  progress.clear();
  REPORTERS[format](result);
  if (result.skipped.some(({ cause }) => cause === 'unreadable')) {
    process.exitCode = EXIT_USAGE;
  } else if (result.notCompared.some(({ reason }) => reason === 'failed' || reason === 'stopped')) {
    process.exitCode ??= EXIT_FAILED;
  }
}

async function versionAt(revision: string, path: string): Promise<PlanOptions['base']> {
  const { old, current, changed } = historyOf(revision, [path], withSecretsLearnt);
  if (current) {
    throw new UsageError('A backtest ends at the file as it stands, so give --base one commit.');
  }
  const oldPath = changed[0] ? changed[0].oldPath : path;
  if (oldPath === undefined) {
    throw new FileError(
      path,
      `The file is not in ${revision}, so there is nothing to compare it with.`,
    );
  }
  return { name: revision, text: await old.read(oldPath) };
}

function noModel(): never {
  throw new Error('No request was planned.');
}
