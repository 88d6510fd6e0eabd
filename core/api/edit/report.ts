import { printable } from '../../syntax/printable';
import { counted, quote, shorten } from '../../syntax/wording';
import type { Edited } from './edit-agent';
import type { ChangedFinding, ChangedGuarantee } from './effects';
import type { DoubtfulMention } from './rename';

export const DRY_RUN = '(Dry run: nothing was written.)';

const MAX_LOST_LENGTH = 80;

interface Report extends Edited {
  readonly doubtful?: readonly DoubtfulMention[];
}

/** What an edit did and what follows from it, the gravest first. Each list shows `most` items. */
export function editLines(report: Report, most = Infinity): string[] {
  const { summary, changed, dryRun, findings, guarantees, notes, doubtful = [] } = report;
  if (changed.length === 0) {
    return [printable(summary)];
  }
  const section = (title: string, items: readonly string[]): string[] => {
    const rest = items.length > most ? [`Left out: ${items.length - most} more.`] : [];
    const lines = [...items.slice(0, most), ...rest].map((item) => `  ${item}`);
    return items.length > 0 ? [`${title}:`, ...lines] : [];
  };
  const findingLine = (finding: ChangedFinding): string => describeFinding(finding, report.file);
  return [
    dryRun ? `${DRY_RUN} ${summary}` : summary,
    `${dryRun ? 'Would write' : 'Wrote'} ${changed.join(', ')}.`,
    ...section('Guarantees that changed', guarantees.map(describeGuarantee)),
    ...section('Findings gained', [...new Set(findings.gained.map(findingLine))]),
    ...section('Findings lost', [...new Set(findings.lost.map(briefly).map(findingLine))]),
    ...section(
      'Left as they are, since they may mean something else',
      doubtful.map((mention) => describeMention(mention, report.file)),
    ),
    ...whatStays(report),
    ...notes.map((note) => `Note: ${note}`),
  ].map(printable);
}

/** Whether the edit brought an error, or broke a guarantee. */
export function didHarm({ findings, guarantees }: Edited): boolean {
  return (
    findings.gained.some(({ severity }) => severity === 'error') ||
    guarantees.some(({ to }) => to === 'broken' || to === 'error')
  );
}

/** The advice on a fault that is gone is of no use. */
function briefly(finding: ChangedFinding): ChangedFinding {
  return { ...finding, message: shorten(finding.message, MAX_LOST_LENGTH) };
}

function describeGuarantee({ name, from, to, message }: ChangedGuarantee): string {
  return `${quote(name)}: ${from} → ${to}. ${message}`.trimEnd();
}

function describeFinding(finding: ChangedFinding, agentPath: string): string {
  const { file, state, label = state, severity, rule, message } = finding;
  const inAgent = label === undefined ? '' : ` in ${quote(label)}`;
  return `${severity} ${rule}${file === agentPath ? inAgent : ` in ${file}`}: ${message}`;
}

function describeMention(mention: DoubtfulMention, path: string): string {
  const { line, column, state, label = state, sentence } = mention;
  return `${path}:${line}:${column}${label === undefined ? '' : `, in ${quote(label)}`}: ${sentence}`;
}

function whatStays({ findings, guarantees, unchangedGuarantees: kept }: Edited): string[] {
  const noun = guarantees.length > 0 ? 'other guarantee' : 'guarantee';
  const sentences = [
    findings.gained.length + findings.lost.length === 0 && 'No finding was gained or lost.',
    kept > 0 && `${counted(kept, noun)} ${kept === 1 ? 'stands' : 'stand'} as before.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [sentences.join(' ')] : [];
}
