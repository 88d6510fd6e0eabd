import { createColors } from 'picocolors';
import { printableLines } from '../core/syntax/printable';

export { printable, printableLines } from '../core/syntax/printable';

/** Colours for stdout. They do nothing unless it is a terminal. */
export const colors = createColors(process.stdout.isTTY && process.stdout.hasColors());

export function printLine(line = ''): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  printLine(printableLines(JSON.stringify(value, null, 2)));
}

export function printProblem(message: string): void {
  process.stderr.write(`agent-json: ${printableLines(message)}\n`);
}
