import { hasFailed } from '../../core/api/tests/guarantees';
import { contextLines, conversationOf, isFailure, type Report } from '../../core/api/tests/report';
import { githubAnnotation } from '../reporters/github-annotation';
import { printLine } from '../terminal';
import { printSummary } from './report-text';

export function reportAsGithub(report: Report): void {
  for (const result of report.results) {
    const level = isFailure(result, report) ? 'error' : 'warning';
    const title = `${result.name}: ${result.status}`;
    for (const failure of result.failures) {
      const context = [...contextLines(result), ...conversationOf(result, [failure])];
      const message = [failure.message, ...context].join('\n');
      printLine(githubAnnotation({ level, path: result.file, ...failure.region, title, message }));
    }
    for (const { message, region } of result.notes) {
      const note = { path: result.file, ...region, title: `${result.name}: note`, message };
      printLine(githubAnnotation({ level: 'warning', ...note }));
    }
  }
  for (const { file, name, status, message, region } of report.guarantees.filter(hasFailed)) {
    const title = `${name}: ${status}`;
    printLine(githubAnnotation({ level: 'error', path: file, ...region, title, message }));
  }
  for (const { path, message } of report.shortfalls) {
    printLine(githubAnnotation({ level: 'error', path, title: 'coverage', message }));
  }
  // Without the coverage, whose names come from the file and could be taken for commands.
  printSummary({ ...report, coverage: [] });
}
