import { format } from 'prettier';

/** Prints a table as docs/performance.md has it. The first `labels` columns hold words. */
export async function printTable(title, columns, rows, labels = 1) {
  const rule = columns.map((_, index) => (index < labels ? ':--' : '--:'));
  const lines = [columns, rule, ...rows].map((cells) => `| ${cells.map(written).join(' | ')} |`);
  console.log(await format(`## ${title}\n\n${lines.join('\n')}`, { parser: 'markdown' }));
}

export function ratio(first, second) {
  return `${(first / second).toFixed(2)}x`;
}

/** The cell for a target, which says whether `value` keeps to it. */
export function target(value, most, unit = 'x') {
  return `${most}${unit}, ${value <= most ? 'met' : '**missed**'}`;
}

function written(cell) {
  if (typeof cell !== 'number') {
    return cell;
  }
  return cell < 20 ? cell.toFixed(1) : Math.round(cell).toLocaleString('en');
}
