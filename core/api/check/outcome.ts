import { SEVERITIES } from '../../config/config';
import type { Finding, Severity } from '../../rules/rule';
import type { Failure } from '../failure';

/** All that one run of `check` came upon. */
export interface Outcome {
  readonly files: readonly CheckedFile[];
  readonly failures: readonly Failure[];
  /** What was not checked or not fixed, without being a failure. */
  readonly notes: readonly Failure[];
  readonly baselines?: readonly BaselineUse[];
}

export interface BaselineUse {
  readonly path: string;
  /** How many findings it took out of the outcome. */
  readonly hidden: number;
  /** How many of its entries stand for no finding any more. */
  readonly stale: number;
  readonly isWritten: boolean;
}

export interface CheckedFile {
  readonly path: string;
  /** After any fixes. The findings refer to this text. */
  readonly text: string;
  readonly findings: readonly Finding[];
  /** The title of each fix that was written. */
  readonly fixes: readonly string[];
}

export function countOf(severity: Severity, files: readonly CheckedFile[]): number {
  return files.flatMap(({ findings }) => findings).filter((each) => each.severity === severity)
    .length;
}

export function isAtLeast(least: Severity, severity: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least);
}

export function withoutMilderThan(least: Severity, outcome: Outcome): Outcome {
  const files = outcome.files.map((file) => ({
    ...file,
    findings: file.findings.filter(({ severity }) => isAtLeast(least, severity)),
  }));
  return { ...outcome, files };
}
