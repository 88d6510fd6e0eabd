import type { Outcome } from '../check/outcome';
import { printJson } from '../terminal';
import { locate } from './locate';

export function reportAsJson({ files }: Outcome): void {
  printJson(
    files.flatMap(locate).map(({ path, rule, severity, message, region }) => ({
      file: path,
      rule,
      severity,
      message,
      ...region,
    })),
  );
}
