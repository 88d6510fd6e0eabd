import { stringify } from 'lossless-json';
import { createColors } from 'picocolors';
import { SecretMask } from '../core/features/output/secret-mask';
import { nameInTable, printable, printableLines } from '../core/syntax/printable';

export { nameInTable, printable, printableLines };

export const isOutputTerminal = process.stdout.isTTY;
export const isProgressTerminal = process.stderr.isTTY;

/** For a line editor, which shows only its prompt and what the person types. */
export const promptStream: NodeJS.WritableStream = process.stderr;

/** Colours for stdout. They do nothing unless it is a terminal. */
export const colors = createColors(isOutputTerminal && process.stdout.hasColors());

/** Learns from each file that is read. All reports pass through it, by the functions below. */
export const secrets = new SecretMask();

export function onOutputError(listener: (error: NodeJS.ErrnoException) => void): void {
  process.stdout.on('error', listener);
  // A note that nobody can read changes no result, and there is nowhere left to say so.
  process.stderr.on('error', () => undefined);
}

export function print(text: string): void {
  process.stdout.write(secrets.apply(text));
}

/** For a file's whole text, which a mask would break. */
export function printUnmasked(text: string): void {
  process.stdout.write(text);
}

export function printToStderr(text: string): void {
  process.stderr.write(secrets.apply(text));
}

export function printLine(line = ''): void {
  print(`${line}\n`);
}

export function printLines(lines: readonly string[]): void {
  lines.forEach((line) => printLine(line));
}

/** Each string is masked by itself, so that the JSON stays valid. */
export function printJson(value: unknown, stream: 'stdout' | 'stderr' = 'stdout'): void {
  const masked = (_key: string, each: unknown): unknown =>
    typeof each === 'string' ? secrets.apply(each) : each;
  process[stream].write(`${printableLines(stringify(value, masked, 2) ?? 'null')}\n`);
}

/** Always one line, so that no name in it can pass for another message or a command to CI. */
export function printProblem(message: string): void {
  printToStderr(`agent-json: ${printable(message)}\n`);
}

/** One line on stderr, in place of the last. A log gets nothing. */
export function showStatus(line: string): void {
  if (isProgressTerminal) {
    printToStderr(`\r${printable(line)}\u001B[K`);
  }
}
