import type { GuaranteeResult } from '../../core/api/tests/guarantees';
import {
  contextLines,
  conversationOf,
  describePlace,
  describeVerdict,
  isFailure,
  resultsByFile,
  type Report,
} from '../../core/api/tests/report';
import { resultOfFault, type TestResult } from '../../core/api/tests/results';
import { escapeXml } from '../../core/features/output/xml-text';
import { files } from '../files';
import { printLine } from '../terminal';

export function reportAsJunit(given: Report): void {
  // A report with nothing red in it would not explain the exit code.
  const shortfalls = given.shortfalls.map((shortfall, index): TestResult => ({
    ...resultOfFault(files, shortfall),
    name: `coverage ${index + 1}`,
    status: 'failed',
  }));
  const results = [...given.guarantees.map(caseOfGuarantee), ...given.results, ...shortfalls];
  const report = { ...given, results };
  printLine('<?xml version="1.0" encoding="UTF-8"?>');
  printLine(`<testsuites${attributes({ name: 'agent-json', ...totals(report.results, report) })}>`);
  for (const [file, ofFile] of resultsByFile(report)) {
    printLine(`  <testsuite${attributes({ name: file, ...totals(ofFile, report) })}>`);
    ofFile.forEach((result) => printCase(result, report));
    printLine('  </testsuite>');
  }
  printLine('</testsuites>');
}

const GUARANTEE_STATUSES = {
  proved: 'passed',
  watched: 'passed',
  broken: 'failed',
  error: 'error',
} as const;

function caseOfGuarantee({ file, name, status, message, region }: GuaranteeResult): TestResult {
  const words = `${status}${message ? `: ${message}` : ''}`;
  return {
    ...resultOfFault(files, { path: file, message: words, region }),
    name: `guarantee: ${name}`,
    status: GUARANTEE_STATUSES[status],
  };
}

function totals(results: readonly TestResult[], report: Report): Record<string, string | number> {
  const errors = results.filter(({ status }) => status === 'error').length;
  const failures = results.filter((result) => isFailure(result, report)).length - errors;
  const time = seconds(results.reduce((sum, result) => sum + result.durationMs, 0));
  return { tests: results.length, failures, errors, time };
}

function printCase(result: TestResult, report: Report): void {
  const { file, name, status, message, failures, verdicts, durationMs } = result;
  const details = [
    ...failures.map((each) => `${describePlace(file, each.region)}: ${each.message}`),
    ...contextLines(result),
    ...conversationOf(result),
    ...result.notes.map((note) => `Note: ${note.message}`),
    ...verdicts.map(describeVerdict),
  ];
  const time = seconds(durationMs);
  printLine(`    <testcase${attributes({ name, classname: file, file, time })}>`);
  if (isFailure(result, report)) {
    const tag = status === 'error' ? 'error' : 'failure';
    const opening = `<${tag}${attributes({ type: status, message })}>`;
    printLine(`      ${opening}${escapeXml(details.join('\n'))}</${tag}>`);
  } else {
    const output = [`Status: ${status}`, ...details].join('\n');
    printLine(`      <system-out>${escapeXml(output)}</system-out>`);
  }
  printLine('    </testcase>');
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  // A parser would turn a line break or a tab in a value into a space.
  const inValue = (text: string): string =>
    escapeXml(text).replaceAll('\n', '&#10;').replaceAll('\t', '&#9;');
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${inValue(String(value))}"`)
    .join('');
}
