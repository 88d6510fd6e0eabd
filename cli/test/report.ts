import { basename } from 'node:path';
import type { RunEvent } from '../../core/runtime/log/events';
import { describePath, type Failure, type Status } from '../../core/scenarios/result';
import type { Mode } from '../../core/scenarios/run-scenario';
import type { Verdict } from '../../core/testfiles/recording';
import type { Region } from '../reporters/locate';
import type { AgentCoverage } from './coverage';
import type { Fault, Suite } from './suites';

/** All that a reporter writes. */
export interface Report {
  readonly mode: Mode;
  readonly failOnStale: boolean;
  readonly results: readonly TestResult[];
  readonly coverage: readonly AgentCoverage[];
  /** Where coverage is below the minimum. */
  readonly shortfalls: readonly Fault[];
}

/** One scenario, by the worst of its runs, or a file that could not be used. */
export interface TestResult {
  readonly file: string;
  readonly name: string;
  readonly status: Status;
  readonly message: string;
  readonly path: readonly string[];
  readonly failures: readonly LocatedFailure[];
  readonly verdicts: readonly Verdict[];
  readonly runs: number;
  readonly passes: number;
  readonly durationMs: number;
  readonly suite?: Suite;
  /** Those of the runs that count as coverage. */
  readonly logs: readonly (readonly RunEvent[])[];
}

export interface LocatedFailure extends Omit<Failure, 'span'> {
  readonly region?: Region;
}

export function resultOfFault({ path, message, region }: Fault): TestResult {
  return {
    file: path,
    name: basename(path),
    status: 'error',
    message,
    path: [],
    failures: [{ message, region }],
    verdicts: [],
    runs: 0,
    passes: 0,
    durationMs: 0,
    logs: [],
  };
}

export function isFailure({ status }: TestResult, { failOnStale }: Report): boolean {
  return status === 'stale' ? failOnStale : status !== 'passed';
}

export function resultsByFile({ results }: Report): Map<string, TestResult[]> {
  const byFile = new Map<string, TestResult[]>();
  for (const result of results) {
    const ofFile = byFile.get(result.file) ?? [];
    ofFile.push(result);
    byFile.set(result.file, ofFile);
  }
  return byFile;
}

/** Nothing for a single run. */
export function describePassRate({ runs, passes }: TestResult): string | undefined {
  const percent = Math.floor((100 * passes) / runs);
  return runs > 1 ? `${passes}/${runs} runs passed (${percent}%)` : undefined;
}

/** What a reader needs besides the failures themselves. */
export function contextLines(result: TestResult): string[] {
  const route = result.path.length > 0 ? `Route: ${describePath(result.path)}` : undefined;
  return [route, describePassRate(result)].filter((line) => line !== undefined);
}

export function describeVerdict({ metric, passed, reason }: Verdict): string {
  return `Model-judged, ${passed ? 'met' : 'not met'}: ${metric} (${reason})`;
}

export function describePlace(file: string, region: Region | undefined): string {
  return region ? `${file}:${region.line}:${region.column}` : file;
}
