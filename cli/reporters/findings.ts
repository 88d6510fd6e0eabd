import type { Finding } from '../../core/rules/rule';
import { Lines } from '../../core/syntax/lines';
import { counted } from '../../core/syntax/wording';
import { colors, printable, printJson, printLine } from '../terminal';

export interface CheckedFile {
  readonly path: string;
  readonly text: string;
  readonly findings: readonly Finding[];
}

const PAINT = { error: colors.red, warning: colors.yellow, info: colors.blue, hint: colors.dim };

export function reportAsJson(files: readonly CheckedFile[]): void {
  printJson(files.flatMap(locate));
}

export function reportAsText(files: readonly CheckedFile[]): void {
  const findings = files.flatMap(locate);
  for (const { file, line, column, severity, rule, message } of findings) {
    const place = colors.bold(`${printable(file)}:${line}:${column}`);
    printLine(`${place} ${PAINT[severity](severity)} ${printable(message)} ${colors.dim(rule)}`);
  }
  printLine(`${counted(findings.length, 'finding')} in ${counted(files.length, 'file')}.`);
}

function locate({ path, text, findings }: CheckedFile) {
  const lines = new Lines(text);
  return findings.map(({ rule, severity, message, span }) => {
    const end = lines.placeOf(span.end);
    const place = { ...lines.placeOf(span.start), endLine: end.line, endColumn: end.column };
    return { file: path, rule, severity, message, ...place };
  });
}
