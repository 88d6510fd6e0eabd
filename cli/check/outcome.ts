import type { Finding, Severity } from '../../core/rules/rule';
import type { Place } from '../../core/syntax/lines';

/** All that one run of `check` came upon. */
export interface Outcome {
  readonly files: readonly CheckedFile[];
  readonly failures: readonly Failure[];
  /** What was not read or not fixed, without being a failure. */
  readonly notes: readonly Failure[];
  /** The files that a config told us to leave out. */
  readonly ignored: readonly string[];
}

export interface CheckedFile {
  readonly path: string;
  /** After any fixes. The findings refer to this text. */
  readonly text: string;
  readonly findings: readonly Finding[];
  /** The title of each fix that was written. */
  readonly fixes: readonly string[];
}

/** A file that could not be read or written, or a mistake in a config. */
export interface Failure {
  readonly path: string;
  readonly place?: Place;
  readonly reason: string;
}

export function countOf(severity: Severity, files: readonly CheckedFile[]): number {
  return files.flatMap(({ findings }) => findings).filter((each) => each.severity === severity)
    .length;
}

export function describeFailure({ path, place, reason }: Failure): string {
  return `${place ? `${path}:${place.line}:${place.column}` : path}: ${reason}`;
}
