import type { Skipped } from '../calls/report';
import {
  MARKDOWN,
  paragraphs,
  PLAIN_TEXT,
  safeStart,
  type Markup,
} from '../features/output/markup';
import { writeJson } from '../syntax/exact-json';
import { counted, formatCount, quoteList } from '../syntax/wording';
import type { Cause } from './findings';
import type { Example, FindingsReport, ReportedAnswer, ReportedDifference } from './report';

/** A finished backtest, as its JSON report has it. */
export interface Backtest extends FindingsReport {
  readonly agent: string;
  /** The name of the earlier version, if one was asked too. */
  readonly base: string | null;
  readonly calls: number;
  readonly requests: number;
  readonly models: readonly string[];
  readonly skipped: readonly Skipped[];
  readonly notes: readonly string[];
}

/** A line, and those that stand under it. */
interface Item {
  readonly line: string;
  readonly items?: readonly Item[];
}

const MAX_WORDS_LENGTH = 140;

export function backtestText(backtest: Backtest): string {
  const sections = sectionsOf(backtest, PLAIN_TEXT).map((section) =>
    outline([section], '').join('\n'),
  );
  return `${paragraphs(summaryOf(backtest, PLAIN_TEXT).join('\n'), ...sections)}\n`;
}

export function backtestMarkdown(backtest: Backtest, nameOf = (path: string) => path): string {
  const sections = sectionsOf(backtest, MARKDOWN).map(({ line, items = [] }) =>
    paragraphs(`## ${line}`, outline(items, '- ').join('\n')),
  );
  const skipped = backtest.skipped.map(
    ({ file, reason }) => `- ${MARKDOWN.code(nameOf(file))}: ${MARKDOWN.text(reason)}`,
  );
  return `${paragraphs(
    `# Backtest of ${MARKDOWN.text(nameOf(backtest.agent))}`,
    summaryOf(backtest, MARKDOWN).join(' '),
    ...sections,
    skipped.length > 0 ? paragraphs('## Skipped', skipped.join('\n')) : undefined,
  )}\n`;
}

function summaryOf({ moments, calls, requests, models }: Backtest, markup: Markup): string[] {
  const { same, different, notCompared, withoutModel } = moments;
  const counts = [
    `${formatCount(different)} different`,
    `${formatCount(same)} the same`,
    ...(notCompared > 0 ? [`${formatCount(notCompared)} not compared`] : []),
  ];
  const all = counted(same + different + notCompared, 'moment');
  const who = models.length > 0 ? `, answered by ${markup.text(quoteList(models))}` : '';
  const alone =
    withoutModel > 0 ? ` The file alone decided ${counted(withoutModel, 'moment')}.` : '';
  return [
    `${all} in ${counted(calls, 'call')}: ${counts.join(', ')}.`,
    `${counted(requests, 'request')}${who}.${alone}`,
  ];
}

function sectionsOf(backtest: Backtest, markup: Markup): Item[] {
  const { differences, notCompared, notes } = backtest;
  const base = backtest.base === null ? undefined : markup.text(backtest.base);
  const byCause = Object.entries(headingsFor(base)).map(([cause, line]) => ({
    line,
    items: differences
      .filter((each) => each.cause === cause)
      .map((each) => differenceItem(each, base, markup)),
  }));
  const gaps = notCompared.map(({ moments, calls, message }) => ({
    line: `${counted(moments, 'moment')} in ${counted(calls, 'call')}: ${markup.text(message)}`,
  }));
  return [
    ...byCause,
    { line: 'Not compared', items: gaps },
    { line: 'Notes', items: notes.map((note) => ({ line: markup.text(note) })) },
  ].filter(({ items }) => items.length > 0);
}

function headingsFor(base: string | undefined): Record<Cause, string> {
  return {
    edit: `Changed by the edit since ${base ?? ''}`,
    file: `Decided otherwise by the file${base ? `, as it was at ${base} too` : ''}, with no model`,
    model: "The model's own difference: alike under both versions, but not as in the call",
    unknown: base
      ? `Different where ${base} has nothing to compare with`
      : 'Different now, by the file or by the model: a base version would tell which',
  };
}

function differenceItem(
  difference: ReportedDifference,
  base: string | undefined,
  markup: Markup,
): Item {
  const { title, moments, outOf, calls, examples } = difference;
  const place = title === null ? '' : `${markup.strong(title)}: `;
  const share = `${formatCount(moments)} of ${counted(outOf, 'moment')}`;
  const sides = sidesOf(difference, base).map(([label, text]) => ({
    line: `${label}: ${markup.text(text)}`,
  }));
  return {
    line: `${place}${share}, in ${counted(calls.length, 'call')}`,
    items: [...sides, ...examples.map((each) => exampleItem(each, difference, base, markup))],
  };
}

function exampleItem(
  example: Example,
  difference: ReportedDifference,
  base: string | undefined,
  markup: Markup,
): Item {
  const { call, turn, caller } = example;
  const when =
    caller === null ? 'before the first turn' : `turn ${turn}: ${spoken(caller, markup)}`;
  const details = sidesOf(example, base)
    .map(([label, answer]) => ({ label, text: detailOf(answer, difference.arguments, markup) }))
    .filter(({ text }) => text !== '');
  return {
    line: `${markup.code(call)}, ${when}`,
    items: details.map(({ label, text }) => ({ line: `${label}: ${text}` })),
  };
}

function sidesOf<Side>(
  sides: { readonly logged: Side; readonly base: Side | null; readonly now: Side },
  base: string | undefined,
): [label: string, side: Side][] {
  const earlier: [string, Side][] = sides.base === null ? [] : [[`At ${base ?? ''}`, sides.base]];
  return [['In the call', sides.logged], ...earlier, ['Now', sides.now]];
}

/** The arguments that differ or else all, or the words of an agent that did nothing more. */
function detailOf({ said, did }: ReportedAnswer, names: readonly string[], markup: Markup): string {
  if (did.length === 0) {
    return said.trim() === '' ? '' : spoken(said, markup);
  }
  const values = did
    .flatMap((deed) => Object.entries(deed.arguments ?? {}))
    .filter(([name]) => names.length === 0 || names.includes(name));
  const isShown = values.length > 0 || (names.length > 0 && did.some((deed) => deed.arguments));
  return isShown ? markup.code(safeStart(writeJson(Object.fromEntries(values)))) : '';
}

function spoken(words: string, markup: Markup): string {
  return `"${markup.text(safeStart(words, MAX_WORDS_LENGTH))}"`;
}

function outline(items: readonly Item[], bullet: string): string[] {
  return items.flatMap(({ line, items: below = [] }) => [
    bullet + line,
    ...outline(below, bullet).map((each) => `  ${each}`),
  ]);
}
