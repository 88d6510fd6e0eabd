import type { Region } from '../../core/api/region';
import { printable, secrets } from '../terminal';
import { repositoryPath } from './repository-path';

export interface Annotation extends Partial<Region> {
  readonly level: 'error' | 'warning' | 'notice';
  readonly path: string;
  readonly title?: string;
  readonly message: string;
}

/** The line that makes GitHub Actions show a message beside the code. */
export function githubAnnotation(annotation: Annotation): string {
  const { level, path, title, message, line, column, endLine, endColumn } = annotation;
  // GitHub takes columns only for an annotation within one line.
  const columns = (endLine ?? line) === line ? { col: column, endColumn } : {};
  const properties = { file: repositoryPath(path) ?? path, line, endLine, ...columns, title };
  const written = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escape(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${level} ${written.join(',')}::${escape(message, /[%\r\n]/g)}`;
}

function escape(text: string, reserved: RegExp): string {
  // Once escaped, a secret that holds a percent sign would no longer be known.
  return printable(secrets.apply(text).replace(reserved, encodeURIComponent));
}
