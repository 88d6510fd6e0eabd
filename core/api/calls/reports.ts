import { NO_PAINT, type Paint } from '../../features/output/paint';
import { inlineCode } from '../../syntax/markdown-code';
import { printable } from '../../syntax/printable';
import { escapeMarkdown, formatCount } from '../../syntax/wording';
import { outlineOfCalls, type NameOf, type Table } from './outline';
import type { AgentCalls } from './report-calls';

export { callsJson } from './report-json';

const asGiven: NameOf = (path) => path;

export function callsText(calls: AgentCalls, paint: Paint = NO_PAINT): string {
  const { headline, problems, tables, figures, notes, skipped } = outlineOfCalls(calls, asGiven);
  const labelWidth = Math.max(...figures.map(({ label }) => label.length));
  const list = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [paint.bold(title), ...items.map((item) => `  ${printable(item)}`)] : [];
  return joinBlocks([
    [paint.bold(headline)],
    ...problems.map(({ count, kind, message, place, examples }) => [
      `${paint.yellow(count)}: ${printable(message)} ${paint.dim(`[${kind}]`)}`,
      `  ${printable(place)}`,
      `  ${paint.dim(printable(examples))}`,
    ]),
    ...tables.map((table) => textTable(table, paint)),
    figures.map(({ label, text }) => `${paint.bold(label.padEnd(labelWidth))}  ${printable(text)}`),
    list('Notes', notes),
    list('Skipped', skipped),
  ]);
}

export function callsMarkdown(calls: AgentCalls, nameOf = asGiven): string {
  const { headline, problems, tables, figures, notes, skipped } = outlineOfCalls(calls, nameOf);
  const list = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`### ${title}`, '', ...items.map((item) => `- ${item}`)] : [];
  const problemItems = problems.map(
    ({ count, kind, message, place, examples }) =>
      `**${count}**, \`${kind}\`: ${asMarkdown(message)}\n  - ${inlineCode(printable(place))}\n  - ${asMarkdown(examples)}`,
  );
  return joinBlocks([
    [`## Calls of ${asMarkdown(nameOf(calls.agentPath))}`],
    [headline],
    figures.map(({ label, text }) => `- **${label}:** ${asMarkdown(text)}`),
    list('Problems', problemItems),
    tables.length > 0 ? ['### Traffic'] : [],
    ...tables.map(markdownTable),
    list('Notes', notes.map(asMarkdown)),
    list('Skipped', skipped.map(asMarkdown)),
  ]);
}

function textTable({ head, rows }: Table, paint: Paint): string[] {
  const lines = [head, ...rows].map((row) => row.map((cell) => written(cell, printable)));
  const widths = head.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    typeof rows[0]?.[column] === 'number'
      ? cell.padStart(widths[column] ?? 0)
      : cell.padEnd(widths[column] ?? 0);
  const [title = '', ...body] = lines.map((line) => line.map(pad).join('  ').trimEnd());
  return [paint.bold(title), ...body];
}

function markdownTable({ head, rows }: Table): string[] {
  const rule = head.map((_, column) => (typeof rows[0]?.[column] === 'number' ? '--:' : '---'));
  const body = rows.map((row) => row.map((cell) => written(cell, asMarkdown)));
  return [head, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`);
}

function written(cell: string | number, escape: (text: string) => string): string {
  return typeof cell === 'number' ? formatCount(cell) : escape(cell);
}

function asMarkdown(text: string): string {
  return escapeMarkdown(printable(text));
}

function joinBlocks(blocks: readonly (readonly string[])[]): string {
  const filled = blocks.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
