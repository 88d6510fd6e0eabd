import type { DifferenceGroup, TokenChange } from '../../features/convert/conversion';
import type { Topic } from '../../features/convert/topics';
import { MARKDOWN, paragraphs, PLAIN_TEXT } from '../../features/output/markup';
import { counted, formatCount, quote } from '../../syntax/wording';
import type { Proof, ScenarioProof } from './carry-tests';
import type { Plan } from './plan';

/** How a report is written. Whatever goes through `text` shows as itself. */
export interface ReportStyle {
  readonly text: (text: string) => string;
  readonly heading: (text: string, level: 1 | 2) => string;
  readonly table: (rows: readonly (readonly string[])[]) => string;
  /** What stands between the parts of one section. */
  readonly gap: string;
  readonly nameOf: (path: string) => string;
}

export const TEXT_REPORT: ReportStyle = {
  text: PLAIN_TEXT.text,
  heading: (text, level) => `${text}\n${(level === 1 ? '=' : '-').repeat(text.length)}`,
  table: alignedRows,
  gap: '\n',
  nameOf: (path) => path,
};

export const MARKDOWN_REPORT: ReportStyle = {
  text: MARKDOWN.text,
  heading: (text, level) => `${'#'.repeat(level)} ${text}`,
  table: ([head = [], ...rows]) =>
    [head, head.map((_, column) => (column === 0 ? '---' : '--:')), ...rows]
      .map((cells) => `| ${cells.join(' | ')} |`)
      .join('\n'),
  gap: '\n\n',
  nameOf: (path) => path,
};

const BLOCKING: readonly Topic[] = ['flow-error', 'retired-tool'];

const OUTCOMES: Readonly<Record<ScenarioProof['outcome'], string>> = {
  parts: 'Differs',
  'not-walked': 'Not walked',
  same: 'Same',
};

export function blocksImport({ kind }: DifferenceGroup): boolean {
  return BLOCKING.includes(kind);
}

export function conversionJson({ path, out, conversion, proofs, newFiles }: Plan): object {
  const { differences, tokens } = conversion;
  const written = newFiles.map((file) => file.path);
  return { path, out: out ?? null, written, differences, tests: proofs, tokens };
}

/** What blocks the import, then what the recordings show, then the rest by its weight. */
export function conversionReport(plan: Plan, style: ReportStyle): string {
  const { differences, tokens } = plan.conversion;
  const sectionOf = (group: DifferenceGroup) => differenceSection(group, style);
  return `${paragraphs(
    summary(plan, style),
    ...differences.filter(blocksImport).map(sectionOf),
    ...plan.proofs
      .filter(({ guarantees }) => guarantees.length > 0)
      .map((proof) => guaranteeSection(proof, style)),
    ...plan.proofs
      .filter(({ scenarios, guarantees }) => scenarios.length > 0 || guarantees.length === 0)
      .map((proof) => proofSection(proof, style)),
    ...differences.filter((group) => !blocksImport(group)).map(sectionOf),
    tokenSection(tokens, style),
  )}\n`;
}

function summary({ path, out, conversion, proofs, newFiles }: Plan, style: ReportStyle): string {
  const { text, heading, nameOf, gap } = style;
  const { states, nodes } = conversion;
  const source = states > 0 ? counted(states, 'state') : 'The single prompt';
  const written = newFiles.map((file) => nameOf(file.path)).join(', ');
  const untested =
    out === undefined
      ? 'Tests are carried over and walked only when the flow goes to a file.'
      : 'The agent has no test file in its folder, so no conversation was walked.';
  const lines = [
    `${source} became ${counted(nodes, 'node')}. Line numbers are those of ${nameOf(path)}, which is unchanged.`,
    ...(written ? [`Wrote ${written}.`] : []),
    ...(proofs.length === 0 ? [untested] : []),
    'Nothing was run on Retell. Test the flow there before it takes calls.',
  ];
  return [heading(text(`${nameOf(path)} as a conversation flow`), 1), ...lines.map(text)].join(gap);
}

function differenceSection(
  { title, why, advice, places }: DifferenceGroup,
  { text, heading, gap }: ReportStyle,
): string {
  const items = places.map((place) => `- Line ${place.line}: ${text(place.text)}`);
  return [heading(title, 2), text(why), items.join('\n'), text(`What to do: ${advice}`)].join(gap);
}

function guaranteeSection({ from, guarantees }: Proof, style: ReportStyle): string {
  const { text, heading, nameOf, gap } = style;
  const items = guarantees.map(({ name, before, status, message }) => {
    const standing = before === status ? `still ${status}` : `${status}, and was ${before}`;
    return `- ${text(`${quote(name)} is ${standing}. ${message}`.trim())}`;
  });
  const advice = guarantees.some(({ status }) => status === 'broken')
    ? ['What to do: Change the flow where one is broken. The check of the flow marks the place.']
    : [];
  const title = heading(text(`The guarantees of ${nameOf(from)}`), 2);
  return [
    title,
    'Each was carried over, and checked again on the flow.',
    items.join('\n'),
    ...advice,
  ].join(gap);
}

function proofSection({ from, reason, scenarios }: Proof, style: ReportStyle): string {
  const { text, heading, nameOf, gap } = style;
  const title = heading(text(`The conversations of ${nameOf(from)}`), 2);
  if (reason !== undefined) {
    const advice = 'What to do: Mend it, and convert again.';
    return [title, text(`The file was not carried over. ${reason}`), advice].join(gap);
  }
  const same = scenarios.filter(({ outcome }) => outcome === 'same').length;
  const items = Object.entries(OUTCOMES).flatMap(([outcome, label]) =>
    scenarios
      .filter((scenario) => scenario.outcome === outcome)
      .map(
        (scenario) => `- ${text(`${label}: ${quote(scenario.name)}. ${scenario.reason ?? ''}`)}`,
      ),
  );
  const lead = `Walked with no model, ${same} of ${formatCount(scenarios.length)} reached the same states, tools, values and ending, and got a recording. That shows what the flow allows, not what a model will choose.`;
  const advice =
    same < scenarios.length
      ? 'Where one differs, change the flow or give the scenario another turn. Then record the scenarios with a model.'
      : 'Run the scenarios with a model too.';
  return [title, lead, items.join('\n'), `What to do: ${advice}`].filter(Boolean).join(gap);
}

function tokenSection(
  tokens: readonly TokenChange[],
  { text, heading, table, gap }: ReportStyle,
): string {
  const rows = tokens.map(({ node, before, after }) => [
    text(node),
    before === null ? 'new' : formatCount(before),
    formatCount(after),
  ]);
  return [
    heading('Tokens before and after', 2),
    'The prompts and tools of one request, without the conversation. Each extraction is a request of its own.',
    table([['Node', 'Before', 'After'], ...rows]),
  ].join(gap);
}

function alignedRows(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return rows.map((cells) => cells.map(pad).join('  ')).join('\n');
}
