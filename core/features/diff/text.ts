import { nameInTable, printable, printableLines } from '../../syntax/printable';
import type { Paint } from '../output/paint';
import type { AgentDiff } from './agent-diff';
import { sectionsOf, tokenRow, type Entry } from './describe';
import type { Piece } from './word-diff';

const COLOURS = { '+': 'green', '-': 'red', '~': 'yellow' } as const;
const EXCERPT_INDENT = ' '.repeat(6);

export function diffAsText(title: string, diff: AgentDiff, paint: Paint): string {
  const { tokens, notes } = diff;
  const heading = (text: string): string => `\n${paint.bold(printable(text))}`;
  return [
    paint.bold(paint.underline(printable(title))),
    ...notes.map((note) => `Note: ${printable(note)}`),
    ...sectionsOf(diff).flatMap((section) => [
      heading(section.title),
      ...section.entries.flatMap((entry) => entryLines(entry, paint)),
    ]),
    ...(tokens.length > 0 ? [heading('Tokens that the model sees, about')] : []),
    ...tokenLines(tokens.map(tokenRow)),
  ].join('\n');
}

function entryLines({ sign, summary, excerpts }: Entry, paint: Paint): string[] {
  return [
    `  ${paint[COLOURS[sign]](sign)} ${printable(summary)}`,
    ...excerpts.map((excerpt) =>
      excerpt
        .map((piece) => marked(piece, paint))
        .join('')
        .replace(/^(?=.)/gm, EXCERPT_INDENT),
    ),
  ];
}

/** With the marks of `git diff --word-diff`, so that it also reads without colour. */
function marked({ kind, text }: Piece, paint: Paint): string {
  if (kind === 'same') {
    return printableLines(text);
  }
  const shown = printableLines(text).replaceAll('\n', '↵\n');
  return kind === 'added' ? paint.green(`{+${shown}+}`) : paint.red(`[-${shown}-]`);
}

function tokenLines(rows: readonly ReturnType<typeof tokenRow>[]): string[] {
  const width = rows.reduce((widest, [state]) => Math.max(widest, nameInTable(state).length), 0);
  return rows.map(
    ([state, from, to, difference]) =>
      `  ${nameInTable(state).padEnd(width)}  ${from.padStart(6)} → ${to.padStart(6)}  ${difference}`,
  );
}
