import { linesUpTo } from '../../scenarios/conversation-lines';
import { describePath } from '../../scenarios/result';
import type { Mode } from '../../scenarios/run-scenario';
import { groupedBy } from '../../syntax/grouped';
import { printable } from '../../syntax/printable';
import type { Verdict } from '../../testfiles/recording';
import type { Region } from '../region';
import type { AgentCoverage } from './coverage';
import type { GuaranteeResult } from './guarantees';
import type { LocatedFailure, TestResult } from './results';
import type { Fault } from './suite';

/** All that a reporter writes. */
export interface Report {
  readonly mode: Mode;
  readonly failOnStale: boolean;
  readonly results: readonly TestResult[];
  readonly guarantees: readonly GuaranteeResult[];
  readonly coverage: readonly AgentCoverage[];
  /** Where coverage is below the minimum. */
  readonly shortfalls: readonly Fault[];
}

export function isFailure({ status }: TestResult, { failOnStale }: Report): boolean {
  return status === 'stale' ? failOnStale : status !== 'passed';
}

export function resultsByFile({ results }: Report): Map<string, TestResult[]> {
  return groupedBy(results, ({ file }) => file);
}

/** Nothing for a single run. */
export function describePassRate({ runs, passes }: TestResult): string | undefined {
  const percent = Math.floor((100 * passes) / runs);
  return runs > 1 ? `${passes}/${runs} runs passed (${percent}%)` : undefined;
}

/** What a reader needs besides the failures themselves. */
export function contextLines(result: TestResult): string[] {
  const route = result.route.length > 0 ? `Route: ${describePath(result.route)}` : undefined;
  return [route, describePassRate(result)].filter((line) => line !== undefined);
}

/** The conversation up to the last of these failures. */
export function conversationOf(
  { suite, events, failures: all }: TestResult,
  failures: readonly LocatedFailure[] = all,
): string[] {
  return suite ? linesUpTo(failures, suite.agent, events).map(printable) : [];
}

export function describeVerdict({ metric, passed, reason }: Verdict): string {
  return `Model-judged, ${passed ? 'met' : 'not met'}: ${metric} (${reason})`;
}

export function describePlace(file: string, region: Region | undefined): string {
  return region ? `${file}:${region.line}:${region.column}` : file;
}
