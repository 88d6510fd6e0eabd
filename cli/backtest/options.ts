import { Option, type Command } from 'commander';
import { DEFAULT_LIMIT } from '../../core/api/backtest';
import { parseCount } from '../count-option';
import { UsageError } from '../failure';
import { addModelOptions, type ModelOptions } from '../model-options';

/** The options of `calls` that do something else with the calls than report on them. */
export interface JobOptions extends ModelOptions {
  readonly format: 'text' | 'markdown' | 'json';
  readonly agent?: string;
  readonly backtest?: boolean;
  readonly state?: string;
  readonly limit?: number;
  readonly base?: string;
  readonly saveTest?: string;
}

const ONLY_FOR_BACKTEST = {
  state: '--state',
  limit: '--limit',
  base: '--base',
  baseUrl: '--base-url',
  model: '--model',
  timeout: '--timeout',
} as const;

export function addJobOptions(command: Command): void {
  const saveTest = new Option('--save-test <call-id>', "save that call among the agent's tests");
  command
    .addOption(saveTest.conflicts('backtest'))
    .option('--backtest', "ask a model what it would do now; this sends the callers' words")
    .option('--state <name>', 'backtest only the moments in this state or node')
    .option(
      '--limit <count>',
      `ask at most this many moments (default: ${DEFAULT_LIMIT})`,
      parseCount,
    )
    .option('--base <revision>', 'ask under this git commit too, to tell what the edit did');
  addModelOptions(command).hook('preAction', () => refuseStrays(command.opts()));
}

/** Someone who forgot `--backtest` must not take the plain report for one. */
function refuseStrays(options: Readonly<Record<string, unknown>>): void {
  const stray = Object.entries(ONLY_FOR_BACKTEST).find(([key]) => options[key] !== undefined);
  if (stray && !options.backtest) {
    throw new UsageError(`${stray[1]} goes with --backtest.`);
  }
}
