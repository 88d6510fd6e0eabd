import type { Finding, Severity } from '../../rules/rule';
import type { Failure } from '../failure';

/** All that one run of `check` came upon. */
export interface Outcome {
  readonly files: readonly CheckedFile[];
  readonly failures: readonly Failure[];
  /** What was not checked or not fixed, without being a failure. */
  readonly notes: readonly Failure[];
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
