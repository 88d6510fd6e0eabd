import { Option, type Command } from 'commander';
import { DEFAULT_LIMIT } from '../../core/api/backtest';
import { parseCount } from '../count-option';
import { addMode } from '../mode-options';
import { modelOptions, type ModelOptions } from '../model-options';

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

export function addJobOptions(command: Command): void {
  const saveTest = new Option('--save-test <call-id>', "save that call among the agent's tests");
  command.addOption(saveTest.conflicts('backtest'));
  const about = "ask a model what it would do now; this sends the callers' words";
  const aboutLimit = `ask at most this many moments (default: ${DEFAULT_LIMIT})`;
  addMode(command, new Option('--backtest', about), [
    new Option('--state <name>', 'only the moments in this state or node'),
    new Option('--limit <count>', aboutLimit).argParser(parseCount),
    new Option('--base <revision>', 'ask under this git commit too, to tell what the edit did'),
    ...modelOptions(),
  ]);
}
