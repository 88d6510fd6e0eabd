import type { AgentDiff } from '../../core/features/diff/agent-diff';
import { sectionsOf, tokenRow } from '../../core/features/diff/describe';
import type { Piece } from '../../core/features/diff/word-diff';
import { colors, nameInTable, printable, printableLines, printLine } from '../terminal';

const PAINT = { '+': colors.green, '-': colors.red, '~': colors.yellow };
const EXCERPT_INDENT = ' '.repeat(6);

export function printDiff(title: string, diff: AgentDiff): void {
  const { tokens, notes } = diff;
  printLine(colors.bold(colors.underline(printable(title))));
  notes.forEach((note) => printLine(`Note: ${printable(note)}`));
  for (const section of sectionsOf(diff)) {
    printLine(`\n${colors.bold(printable(section.title))}`);
    for (const { sign, summary, excerpts } of section.entries) {
      printLine(`  ${PAINT[sign](sign)} ${printable(summary)}`);
      for (const excerpt of excerpts) {
        printLine(
          excerpt
            .map(marked)
            .join('')
            .replace(/^(?=.)/gm, EXCERPT_INDENT),
        );
      }
    }
  }
  if (tokens.length > 0) {
    printLine(`\n${colors.bold('Tokens that the model sees, about')}`);
    printTokenRows(tokens.map(tokenRow));
  }
}

/** With the marks of `git diff --word-diff`, so that it also reads without colour. */
function marked({ kind, text }: Piece): string {
  if (kind === 'same') {
    return printableLines(text);
  }
  const shown = printableLines(text).replaceAll('\n', '↵\n');
  return kind === 'added' ? colors.green(`{+${shown}+}`) : colors.red(`[-${shown}-]`);
}

function printTokenRows(rows: readonly ReturnType<typeof tokenRow>[]): void {
  const width = rows.reduce((widest, [state]) => Math.max(widest, nameInTable(state).length), 0);
  for (const [state, from, to, difference] of rows) {
    printLine(
      `  ${nameInTable(state).padEnd(width)}  ${from.padStart(6)} → ${to.padStart(6)}  ${difference}`,
    );
  }
}
