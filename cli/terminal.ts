import { createColors } from 'picocolors';

/** Colours for stdout. They do nothing unless it is a terminal. */
export const colors = createColors(process.stdout.isTTY && process.stdout.hasColors());

// Control characters can rewrite the screen, and direction overrides can reorder a line.
const UNPRINTABLE = /[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Text from a file or a model as one harmless line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escape);
}

/** The same, but line breaks and tabs stay. */
export function printableLines(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNPRINTABLE, (character) =>
      '\n\t'.includes(character) ? character : escape(character),
    );
}

export function printLine(line = ''): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  printLine(printableLines(JSON.stringify(value, null, 2)));
}

export function printProblem(message: string): void {
  process.stderr.write(`agent-json: ${printableLines(message)}\n`);
}

function escape(character: string): string {
  return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
