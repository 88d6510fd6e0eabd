import type { Report } from '../../core/api/tests/report';
import { coverageLines, resultLines, summaryLines } from '../../core/api/tests/report-text';
import { colors, printLines } from '../terminal';

export function reportAsText(report: Report): void {
  printLines(resultLines(report, colors));
  printSummary(report);
}

export function printSummary(report: Report): void {
  printLines([...coverageLines(report, colors), ...summaryLines(report, colors)]);
}
