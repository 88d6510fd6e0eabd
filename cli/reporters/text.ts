import { locate, type Note } from '../../core/api/check/locate';
import {
  countOf,
  isAtLeast,
  withoutMilderThan,
  type CheckedFile,
  type Outcome,
} from '../../core/api/check/outcome';
import { SEVERITIES, type Severity } from '../../core/config/config';
import { counted } from '../../core/syntax/wording';
import { colors, printable, printLine } from '../terminal';
import { excerptsOf } from './excerpt';

const PAINT = { error: colors.red, warning: colors.yellow, info: colors.blue, hint: colors.cyan };
const MAX_RELATED = 3;

/** Findings milder than `least` are counted, and not printed. */
export function reportAsText(outcome: Outcome, least: Severity): void {
  const { files } = withoutMilderThan(least, outcome);
  files.filter(({ findings }) => findings.length > 0).forEach(printFindings);
  for (const { path, fixes } of files.filter((file) => file.fixes.length > 0)) {
    printLine(`Fixed ${printable(path)}:`);
    fixes.forEach((title) => printLine(`  ${printable(title)}`));
  }
  if (files.length > 0) {
    printLine(summarize(outcome) + unshownIn(outcome, least));
  }
}

function printFindings(file: CheckedFile): void {
  const excerptAt = excerptsOf(file.text);
  const placeOf = ({ region }: Note): string =>
    `${printable(file.path)}:${region.line}:${region.column}`;
  const frame = ({ span, region }: Note, mark: string, paint: (text: string) => string) => {
    const { code, indent, width } = excerptAt(span, region.column);
    const number = String(region.line).padStart(6);
    return [
      `${colors.dim(`${number} |`)} ${code}`.trimEnd(),
      `${' '.repeat(number.length)} ${colors.dim('|')} ${' '.repeat(indent)}${paint(mark.repeat(width))}`,
    ];
  };

  for (const finding of locate(file)) {
    const { severity, rule, message, related } = finding;
    const paint = PAINT[severity];
    const lines = [
      `${colors.bold(placeOf(finding))}: ${paint(severity)}: ${printable(message)} ${colors.dim(`[${rule}]`)}`,
      ...frame(finding, '^', paint),
      ...related
        .slice(0, MAX_RELATED)
        .flatMap((note) => [
          `  ${placeOf(note)}: ${printable(note.message)}`,
          ...frame(note, '-', colors.dim),
        ]),
    ];
    if (related.length > MAX_RELATED) {
      lines.push(`  And ${counted(related.length - MAX_RELATED, 'more place')}.`);
    }
    printLine(`${lines.join('\n')}\n`);
  }
}

function summarize({ files, baselines = [] }: Outcome): string {
  const none = baselines.some(({ hidden }) => hidden > 0) ? 'no new findings' : 'no findings';
  const counts = SEVERITIES.flatMap((severity) => {
    const count = countOf(severity, files);
    return count > 0 ? PAINT[severity](counted(count, severity)) : [];
  });
  return `Checked ${counted(files.length, 'file')}: ${counts.join(', ') || none}.`;
}

function unshownIn({ files }: Outcome, least: Severity): string {
  const unshown = SEVERITIES.filter((each) => !isAtLeast(least, each) && countOf(each, files) > 0);
  const mildest = unshown.at(-1);
  const kinds = unshown
    .map((severity) => `${severity}s`)
    .join(', ')
    .replace(/, (?=\w+$)/, ' and ');
  return mildest ? colors.dim(` To see the ${kinds}, use --min-severity ${mildest}.`) : '';
}
