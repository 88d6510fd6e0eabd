import type { Paint } from '../../features/output/paint';
import { describePath } from '../../scenarios/result';
import { printable } from '../../syntax/printable';
import { counted, formatCount } from '../../syntax/wording';
import { describeShare, KINDS, nounFor, shareOf, type AgentCoverage } from './coverage';
import { hasFailed, type GuaranteeResult } from './guarantees';
import {
  conversationOf,
  describePassRate,
  describePlace,
  describeVerdict,
  resultsByFile,
  type Report,
} from './report';
import type { LocatedFailure, TestResult } from './results';

type Status = (TestResult | GuaranteeResult)['status'];

/** In the order in which a summary counts them. */
const COLOURS: Readonly<Record<Status, keyof Paint>> = {
  passed: 'green',
  stale: 'yellow',
  failed: 'red',
  proved: 'green',
  watched: 'cyan',
  broken: 'red',
  error: 'red',
};
const INDENT = ' '.repeat(10);
const MAX_MISSED = 10;

/** Each file's guarantees and scenarios. */
export function resultLines(report: Report, paint: Paint): string[] {
  const byFile = resultsByFile(report);
  const files = new Set([...byFile.keys(), ...report.guarantees.map(({ file }) => file)]);
  return [...files].flatMap((file) => [
    paint.bold(printable(file)),
    ...report.guarantees
      .filter((each) => each.file === file)
      .flatMap((each) => linesOfGuarantee(each, paint)),
    ...(byFile.get(file) ?? []).flatMap((each) => linesOfScenario(each, paint)),
    '',
  ]);
}

export function coverageLines({ coverage }: Report, paint: Paint): string[] {
  return coverage.flatMap((agent) => [
    paint.bold(`Coverage of ${printable(agent.path)}`),
    ...KINDS.map((kind) => lineOfCoverage(agent, kind)),
    '',
  ]);
}

export function summaryLines({ results, guarantees, mode }: Report, paint: Paint): string[] {
  const scenarios = counted(results.filter(({ suite }) => suite).length, 'scenario');
  const notes = results.flatMap((result) => result.notes).length;
  const isReplay = mode === 'replay';
  return [
    guarantees.length > 0 &&
      `Checked ${counted(guarantees.length, 'guarantee')}: ${tally(guarantees, paint)}.`,
    results.length > 0 &&
      `${isReplay ? 'Replayed' : 'Ran'} ${scenarios}: ${tally(results, paint)}.`,
    notes > 0 && paint.yellow(`${counted(notes, 'note')}, on which --strict would fail.`),
    results.length > 0 &&
      isReplay &&
      paint.dim('A replay proves the wiring, not what a model will choose.'),
  ].filter((line) => line !== false);
}

function tally(results: readonly { readonly status: Status }[], paint: Paint): string {
  const counts = Object.entries(COLOURS).flatMap(([status, colour]) => {
    const count = results.filter((result) => result.status === status).length;
    const words = status === 'error' ? counted(count, status) : `${formatCount(count)} ${status}`;
    return count > 0 ? paint[colour](words) : [];
  });
  return counts.join(', ');
}

function titleOf(status: Status, name: string, paint: Paint): string {
  return `  ${paint[COLOURS[status]](status.padEnd(7))} ${printable(name)}`;
}

function linesOfGuarantee(result: GuaranteeResult, paint: Paint): string[] {
  const { file, name, status, message, region } = result;
  const details = hasFailed(result)
    ? linesOfFailure(file, { message, region }, paint)
    : [message].filter(Boolean).map((line) => paint.dim(printable(line)));
  return [titleOf(status, name, paint), ...details.map((line) => INDENT + line)];
}

function linesOfScenario(result: TestResult, paint: Paint): string[] {
  const { file, name, status, failures, notes, verdicts, route } = result;
  const rate = describePassRate(result);
  const hasRoute = status !== 'passed' && status !== 'stale' && route.length > 0;
  const details = [
    ...failures.flatMap((failure) => linesOfFailure(file, failure, paint)),
    ...(hasRoute ? [`Route: ${printable(describePath(route))}`] : []),
    ...conversationOf(result).map((line) => paint.dim(line)),
    ...notes.map(({ message }) => paint.yellow(`Note: ${printable(message)}`)),
    ...verdicts
      .filter(({ passed }) => passed)
      .map((verdict) => paint.dim(printable(describeVerdict(verdict)))),
  ];
  const title = titleOf(status, rate ? `${name}: ${rate}` : name, paint);
  return [title, ...details.map((line) => INDENT + line)];
}

function linesOfFailure(file: string, failure: LocatedFailure, paint: Paint): string[] {
  const { message, region, expected, actual } = failure;
  const comparison =
    expected === undefined || actual === undefined
      ? []
      : [
          `  expected  ${paint.green(printable(expected))}`,
          `  actual    ${paint.red(printable(actual))}`,
        ];
  const place = paint.dim(`  at ${printable(describePlace(file, region))}`);
  return [printable(message), ...comparison, place];
}

function lineOfCoverage(agent: AgentCoverage, kind: (typeof KINDS)[number]): string {
  const missed = agent[kind].filter(({ count }) => count === 0);
  const names = missed.slice(0, MAX_MISSED).map(({ label }) => label);
  if (missed.length > MAX_MISSED) {
    names.push(`and ${formatCount(missed.length - MAX_MISSED)} more`);
  }
  const gaps = names.length > 0 ? `, not covered: ${printable(names.join(', '))}` : '';
  return `  ${nounFor(kind, agent).padEnd(6)}  ${describeShare(shareOf(agent[kind]))}${gaps}`;
}
