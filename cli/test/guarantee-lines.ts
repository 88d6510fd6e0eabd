import { hasFailed, type GuaranteeResult } from '../../core/api/tests/guarantees';
import { counted, formatCount } from '../../core/syntax/wording';
import { colors, printable } from '../terminal';
import { describePlace } from './report';

type Status = GuaranteeResult['status'];

const PAINT: Readonly<Record<Status, (text: string) => string>> = {
  proved: colors.green,
  watched: colors.cyan,
  broken: colors.red,
  error: colors.red,
};
const STATUSES: readonly Status[] = ['proved', 'watched', 'broken', 'error'];
const INDENT = ' '.repeat(10);

export function linesOfGuarantee(result: GuaranteeResult): string[] {
  const { file, name, status, message, region } = result;
  const details = hasFailed(result)
    ? [printable(message), colors.dim(`  at ${printable(describePlace(file, region))}`)]
    : [message].filter(Boolean).map((line) => colors.dim(printable(line)));
  const title = `  ${PAINT[status](status.padEnd(7))} ${printable(name)}`;
  return [title, ...details.map((line) => INDENT + line)];
}

export function summaryOfGuarantees(results: readonly GuaranteeResult[]): string {
  const counts = STATUSES.flatMap((status) => {
    const count = results.filter((result) => result.status === status).length;
    const words = status === 'error' ? counted(count, status) : `${formatCount(count)} ${status}`;
    return count > 0 ? PAINT[status](words) : [];
  });
  return `Checked ${counted(results.length, 'guarantee')}: ${counts.join(', ')}.`;
}
