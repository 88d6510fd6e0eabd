import { locate } from '../../core/api/check/locate';
import type { Outcome } from '../../core/api/check/outcome';
import { printLine } from '../terminal';
import { githubAnnotation } from './github-annotation';

const LEVELS = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' } as const;

export function reportAsGithub({ files, failures }: Outcome): void {
  for (const { path, place, reason } of failures) {
    printLine(githubAnnotation({ level: 'error', path, ...place, message: reason }));
  }
  for (const { severity, path, region, rule, message } of files.flatMap(locate)) {
    printLine(githubAnnotation({ level: LEVELS[severity], path, ...region, title: rule, message }));
  }
}
