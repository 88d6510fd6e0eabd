import type { Severity } from '../../rules/rule';
import { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/span';
import { regionOf, type Region } from '../region';
import type { CheckedFile } from './outcome';

export interface Note {
  readonly span: Span;
  readonly region: Region;
  readonly message: string;
}

export interface LocatedFinding extends Note {
  readonly path: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly related: readonly Note[];
}

/** A file's findings, fit to be written in any format. */
export function locate({ path, text, findings }: CheckedFile): LocatedFinding[] {
  const lines = new Lines(text);
  const toNote = ({ span, message }: Omit<Note, 'region'>): Note => ({
    span,
    region: regionOf(lines, span),
    message,
  });
  return findings.map((finding) => ({
    ...toNote(finding),
    path,
    rule: finding.rule,
    severity: finding.severity,
    related: finding.related?.map(toNote) ?? [],
  }));
}
