import type { Finding } from '../../rules/rule';
import type { Span } from '../../syntax/span';

/** The margin is for a cursor just outside the quotes of an underlined name. */
export function findingsAt(findings: readonly Finding[], selection: Span): Finding[] {
  return findings.filter(
    ({ span }) => span.start - 1 <= selection.end && selection.start <= span.end + 1,
  );
}
