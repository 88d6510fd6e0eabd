import { Option } from 'commander';

/** `--format`, which is `text` unless given. */
export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'how to write the result')
    .choices(formats)
    .default('text');
}
