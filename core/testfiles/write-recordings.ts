import { writeJson } from '../syntax/exact-json';
import { readRecordings } from './read-recordings';
import { RECORDING_VERSION, type Recording } from './recording';

export interface WriteOptions {
  /** The test file's scenarios, in its order. */
  readonly names: readonly string[];
  /** The names of recordings to drop. */
  readonly dropped?: readonly string[];
}

/** The text of a recording file with some recordings replaced, or why it must be left alone. */
export function withRecordings(
  text: string | undefined,
  fresh: readonly Recording[],
  { names, dropped = [] }: WriteOptions,
): string | { readonly reason: string } {
  const old = readRecordings(text);
  if ('reason' in old) {
    return old;
  }
  const byName = new Map([...old, ...fresh].map((recording) => [recording.name, recording]));
  dropped.forEach((name) => byName.delete(name));
  const order = new Set([...names, ...byName.keys()]);
  const scenarios = [...order].flatMap((name) => byName.get(name) ?? []);
  if (text?.trim() && writeJson(scenarios) === writeJson(old)) {
    return text;
  }
  const written = `${writeJson({ version: RECORDING_VERSION, scenarios }, 2)}\n`;
  return text?.includes('\r\n') ? written.replaceAll('\n', '\r\n') : written;
}
