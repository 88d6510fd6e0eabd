import type { Command, Option } from 'commander';
import { UsageError } from './failure';

/**
 * Adds a flag, and the options that mean nothing without it. Those are refused alone, since
 * someone who forgot the flag must not take the plain result for the one that they asked for.
 */
export function addMode(command: Command, flag: Option, options: readonly Option[]): void {
  command.addOption(flag);
  for (const option of options) {
    command.addOption(option.helpGroup(`With --${flag.name()}:`));
  }
  const isGiven = (option: Option) => command.getOptionValue(option.attributeName()) !== undefined;
  command.hook('preAction', () => {
    const stray = options.find(isGiven);
    if (stray && !isGiven(flag)) {
      throw new UsageError(`--${stray.name()} needs --${flag.name()}.`);
    }
  });
}
