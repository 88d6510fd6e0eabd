import { shorten } from './wording';

/** A longer name would widen every row of a table. */
const MAX_NAME_IN_TABLE = 80;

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

export function nameInTable(name: string): string {
  return printable(shorten(name, MAX_NAME_IN_TABLE));
}

function escape(character: string): string {
  return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
