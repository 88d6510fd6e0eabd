import { createColors } from 'picocolors';
import { printable, printableLines } from '../core/syntax/printable';
import { shorten } from '../core/syntax/wording';

export { printable, printableLines };

/** A longer name would widen every row of a table. */
const MAX_NAME_IN_TABLE = 80;

/** Colours for stdout. They do nothing unless it is a terminal. */
export const colors = createColors(process.stdout.isTTY && process.stdout.hasColors());

export function printLine(line = ''): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  printLine(printableLines(JSON.stringify(value, null, 2)));
}

/** Always one line, so that no name in it can pass for another message or a command to CI. */
export function printProblem(message: string): void {
  process.stderr.write(`agent-json: ${printable(message)}\n`);
}

export function nameInTable(name: string): string {
  return printable(shorten(name, MAX_NAME_IN_TABLE));
}
