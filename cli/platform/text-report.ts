import { describeKind, NO_AGENTS, type AgentRow } from '../../core/api/platform/list-agents';
import type { Pull } from '../../core/api/platform/pull';
import { describePulled } from '../../core/api/platform/read-remote';
import { counted, formatCount } from '../../core/syntax/wording';
import { colors, nameInTable, printable, printLine } from '../terminal';

export function printAgentList(rows: readonly AgentRow[]): void {
  if (rows.length === 0) {
    printLine(NO_AGENTS);
    return;
  }
  const isMarked = ({ kind }: AgentRow): boolean => kind === 'multi-prompt';
  const widthOf = (cell: (row: AgentRow) => string): number =>
    rows.reduce((widest, row) => Math.max(widest, cell(row).length), 0);
  const idWidth = widthOf(({ id }) => printable(id));
  const kindWidth = widthOf(describeKind);
  // The name comes last, since its characters may be of any width.
  const line = (id: string, kind: string, name: string): string =>
    `${id.padEnd(idWidth)}  ${kind.padEnd(kindWidth)}  ${name}`.trimEnd();

  printLine(colors.bold(line('Id', 'Kind', 'Name')));
  for (const row of rows) {
    const text = line(printable(row.id), describeKind(row), nameInTable(row.name));
    printLine(isMarked(row) ? colors.yellow(text) : text);
  }
  const marked = formatCount(rows.filter(isMarked).length);
  const unknown = rows.filter(({ kind }) => kind === 'unknown').length;
  const doubt = unknown > 0 ? `, ${formatCount(unknown)} of unknown kind` : '';
  printLine(`\n${counted(rows.length, 'agent')}, ${marked} multi-prompt${doubt}.`);
}

export function printPull(pull: Pull): void {
  if (pull.outcome === 'written' || pull.outcome === 'unchanged') {
    const verb = pull.outcome === 'written' ? 'Wrote' : 'Unchanged:';
    printLine(printable(`${verb} ${pull.path}  ${describePulled(pull.agent)}`));
  }
}
