import type { Command } from 'commander';
import { reportCalls, type AgentCalls } from '../../core/api/calls/report-calls';
import { callsJson, callsMarkdown, callsText } from '../../core/api/calls/reports';
import type { CallsReport } from '../../core/calls/report';
import { quoteList } from '../../core/syntax/wording';
import { backtest } from '../backtest/backtest';
import { addJobOptions, type JobOptions } from '../backtest/options';
import { saveTest } from '../backtest/save-test';
import { withProgress } from '../calls/progress';
import { EXIT_FAILED, EXIT_USAGE, UsageError } from '../failure';
import { formatOption } from '../format-option';
import { addFetchOptions, fetchLogs, type FetchOptions } from '../platform/fetch-logs';
import { AGENT_ARGUMENT, filesWithStdin } from '../stdin';
import { colors, print, printJson, printProblem } from '../terminal';

const REPORTERS = {
  text: (calls: AgentCalls) => print(callsText(calls, colors)),
  json: (calls: AgentCalls) => printJson(callsJson(calls)),
  markdown: (calls: AgentCalls) => print(callsMarkdown(calls)),
};

interface Options extends FetchOptions, JobOptions {
  readonly agent?: string;
  readonly format: keyof typeof REPORTERS;
}

export function register(program: Command): void {
  const command = program
    .command('calls')
    .description('find what went wrong in real calls, and where in the agent')
    .argument('<agent>', AGENT_ARGUMENT)
    .argument('[logs...]', 'files and folders of call logs, as JSON or JSON Lines')
    .option('--agent <id>', "the agent's id on the platform; other agents' calls are left out")
    .addOption(formatOption(Object.keys(REPORTERS)))
    .action(calls);
  addFetchOptions(command);
  addJobOptions(command);
}

async function calls(agentPath: string, given: string[], options: Options): Promise<void> {
  if (given.length === 0 && !options.fetch) {
    throw new UsageError('Give the files or folders that hold the call logs, or --fetch.');
  }
  const logPaths = [...given, ...(await fetchLogs(agentPath, options))];
  if (options.backtest || options.saveTest !== undefined) {
    return (options.backtest ? backtest : saveTest)(agentPath, logPaths, options);
  }
  const found = await withProgress((onProgress) =>
    reportCalls(filesWithStdin(), agentPath, logPaths, {
      agentId: options.agent,
      idOption: '--agent',
      onProgress,
    }),
  );
  REPORTERS[options.format](found);
  // A time without calls is no failure.
  const failure = logPaths.length > 0 && whyIncomplete(found.report);
  if (failure) {
    printProblem(failure);
    process.exitCode = EXIT_USAGE;
  } else if (found.report.problems.length > 0) {
    process.exitCode ??= EXIT_FAILED;
  }
}

function whyIncomplete({ calls, skipped }: CallsReport): string | undefined {
  const unreadable = skipped.filter(({ cause }) => cause === 'unreadable').map(({ file }) => file);
  if (unreadable.length > 0) {
    return `Not all of ${quoteList([...new Set(unreadable)], 3)} could be read. The report says why.`;
  }
  return calls.length === 0 ? 'No call of this agent was found in the logs.' : undefined;
}
