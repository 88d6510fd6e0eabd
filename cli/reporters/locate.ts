import { isAbsolute, relative, sep } from 'node:path';
import type { Severity } from '../../core/rules/rule';
import { Lines } from '../../core/syntax/lines';
import type { Span } from '../../core/syntax/span';
import type { CheckedFile } from '../check/outcome';

/** Counted from 1, in UTF-16 units. The end is just past the last character. */
export interface Region {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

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

export function regionOf(lines: Lines, span: Span): Region {
  const end = lines.placeOf(span.end);
  return { ...lines.placeOf(span.start), endLine: end.line, endColumn: end.column };
}

/** The path from the root of the repository, with slashes. Nothing if it is on another drive. */
export function repositoryPath(path: string): string | undefined {
  const fromRoot = relative(process.env.GITHUB_WORKSPACE ?? '.', path);
  return isAbsolute(fromRoot) ? undefined : fromRoot.replaceAll(sep, '/');
}
