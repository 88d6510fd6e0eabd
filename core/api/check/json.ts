import type { Severity } from '../../rules/rule';
import type { Region } from '../region';
import { locate } from './locate';
import type { Outcome } from './outcome';

export interface FindingJson extends Region {
  readonly file: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

export function checkJson({ files }: Outcome): FindingJson[] {
  return files.flatMap(locate).map(({ path, rule, severity, message, region }) => ({
    file: path,
    rule,
    severity,
    message,
    ...region,
  }));
}
