import type { Lines } from '../syntax/lines';
import type { Span } from '../syntax/span';

/** Counted from 1, in UTF-16 units. The end is just past the last character. */
export interface Region {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export function regionOf(lines: Lines, span: Span): Region {
  const end = lines.placeOf(span.end);
  return { ...lines.placeOf(span.start), endLine: end.line, endColumn: end.column };
}
