import {
  describeShare,
  KINDS,
  nounFor,
  shareOf,
  type AgentCoverage,
} from '../../core/api/tests/coverage';
import type { LocatedFailure, TestResult } from '../../core/api/tests/results';
import { describePath, type Status } from '../../core/scenarios/result';
import { counted, formatCount } from '../../core/syntax/wording';
import { colors, printable, printLine } from '../terminal';
import { linesOfGuarantee, summaryOfGuarantees } from './guarantee-lines';
import {
  conversationOf,
  describePassRate,
  describePlace,
  describeVerdict,
  resultsByFile,
  type Report,
} from './report';

const PAINT: Readonly<Record<Status, (text: string) => string>> = {
  passed: colors.green,
  stale: colors.yellow,
  failed: colors.red,
  error: colors.red,
};
const STATUSES: readonly Status[] = ['passed', 'stale', 'failed', 'error'];
const INDENT = ' '.repeat(10);
const MAX_MISSED = 10;

export function reportAsText(report: Report): void {
  const byFile = resultsByFile(report);
  for (const file of new Set([...byFile.keys(), ...report.guarantees.map((each) => each.file)])) {
    printLine(colors.bold(printable(file)));
    const guarantees = report.guarantees.filter((each) => each.file === file);
    guarantees.flatMap(linesOfGuarantee).forEach((line) => printLine(line));
    byFile.get(file)?.forEach(printResult);
    printLine();
  }
  printSummary(report);
}

export function printSummary({ results, guarantees, coverage, mode }: Report): void {
  coverage.forEach(printCoverage);
  if (guarantees.length > 0) {
    printLine(summaryOfGuarantees(guarantees));
  }
  if (results.length === 0) {
    return;
  }
  const counts = STATUSES.flatMap((status) => {
    const count = results.filter((result) => result.status === status).length;
    const words = status === 'error' ? counted(count, status) : `${formatCount(count)} ${status}`;
    return count > 0 ? PAINT[status](words) : [];
  });
  const scenarios = counted(results.filter(({ suite }) => suite).length, 'scenario');
  printLine(`${mode === 'replay' ? 'Replayed' : 'Ran'} ${scenarios}: ${counts.join(', ')}.`);
  const notes = results.flatMap((result) => result.notes).length;
  if (notes > 0) {
    printLine(colors.yellow(`${counted(notes, 'note')}, on which --strict would fail.`));
  }
  if (mode === 'replay') {
    printLine(colors.dim('A replay proves the wiring, not what a model will choose.'));
  }
}

function printResult(result: TestResult): void {
  const { file, name, status, failures, notes, verdicts, route } = result;
  const rate = describePassRate(result);
  printLine(`  ${PAINT[status](status.padEnd(6))}  ${printable(name)}${rate ? `: ${rate}` : ''}`);
  const hasRoute = status !== 'passed' && status !== 'stale' && route.length > 0;
  const lines = [
    ...failures.flatMap((failure) => linesOfFailure(file, failure)),
    ...(hasRoute ? [`Route: ${printable(describePath(route))}`] : []),
    ...conversationOf(result).map((line) => colors.dim(line)),
    ...notes.map(({ message }) => colors.yellow(`Note: ${printable(message)}`)),
    ...verdicts
      .filter(({ passed }) => passed)
      .map((verdict) => colors.dim(printable(describeVerdict(verdict)))),
  ];
  lines.forEach((line) => printLine(INDENT + line));
}

function linesOfFailure(file: string, failure: LocatedFailure): string[] {
  const { message, region, expected, actual } = failure;
  const comparison =
    expected === undefined || actual === undefined
      ? []
      : [
          `  expected  ${colors.green(printable(expected))}`,
          `  actual    ${colors.red(printable(actual))}`,
        ];
  const place = colors.dim(`  at ${printable(describePlace(file, region))}`);
  return [printable(message), ...comparison, place];
}

function printCoverage(agent: AgentCoverage): void {
  printLine(colors.bold(`Coverage of ${printable(agent.path)}`));
  for (const kind of KINDS) {
    const missed = agent[kind].filter(({ count }) => count === 0);
    const names = missed.slice(0, MAX_MISSED).map(({ label }) => label);
    if (missed.length > MAX_MISSED) {
      names.push(`and ${formatCount(missed.length - MAX_MISSED)} more`);
    }
    const gaps = names.length > 0 ? `, not covered: ${printable(names.join(', '))}` : '';
    printLine(`  ${nounFor(kind, agent).padEnd(6)}  ${describeShare(shareOf(agent[kind]))}${gaps}`);
  }
  printLine();
}
