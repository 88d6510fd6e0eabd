import { printableLines } from '../../syntax/printable';
import { counted, escapeMarkdown, formatCount, quoteList, shorten } from '../../syntax/wording';
import { toMermaid } from '../graph/mermaid';
import { escapeXml } from '../output/xml-text';
import type { AgentDiff } from './agent-diff';
import { sectionsOf, TERMS, tokenRow } from './describe';
import type { Excerpt, Piece } from './word-diff';

/** One file's part of a comment. A file that could not be compared has only a note. */
export type Report = { readonly title: string } & Partial<AgentDiff>;

/** GitHub refuses a longer comment. */
const MAX_COMMENT_LENGTH = 65_536;
/** Leaves room for a line that the caller adds. */
const MAX_LENGTH = MAX_COMMENT_LENGTH - 200;

const TAGS = { removed: 'del', added: 'ins' };
/** A larger picture tells a reviewer nothing, and GitHub refuses to draw very large ones. */
const MAX_GRAPH_EDGES = 100;
/** Only a freak key makes a longer line, which would keep all later lines out. */
const MAX_LINE_LENGTH = 2000;
const PART_NOUNS = ['change', 'finding', 'note', 'excerpt', 'graph', 'token table'] as const;

/** A piece of the comment that is shown whole or not at all. */
interface Part {
  readonly noun: (typeof PART_NOUNS)[number];
  readonly report: Report;
  readonly heading?: string;
  readonly text: string;
  /** For a line of a list, its place among its like in the file. Details have none. */
  readonly turn?: number;
}

/** Diffs as a comment for a pull request. One that would be too long ends with what it lacks. */
export function diffsAsMarkdown(reports: readonly Report[]): string {
  const parts = reports.flatMap(partsOf);
  const ranked = parts.toSorted(byImportance);
  const commentWith = (count: number): string => {
    const shown = new Set(ranked.slice(0, count));
    const body = joinParts(parts.filter((part) => shown.has(part)));
    return printableLines(body + leftOutNotice(ranked.slice(count)));
  };
  const whole = commentWith(ranked.length);
  if (whole.length <= MAX_LENGTH) {
    return whole;
  }
  let [fitting, tooMany] = [0, ranked.length];
  while (tooMany - fitting > 1) {
    const middle = Math.floor((fitting + tooMany) / 2);
    if (commentWith(middle).length <= MAX_LENGTH) {
      fitting = middle;
    } else {
      tooMany = middle;
    }
  }
  return commentWith(fitting);
}

/** Lines come first, and the lists take turns, so that none crowds out another. Then short details. */
function byImportance(first: Part, second: Part): number {
  if (first.turn === undefined && second.turn === undefined) {
    return first.text.length - second.text.length;
  }
  return (first.turn ?? Infinity) - (second.turn ?? Infinity);
}

function partsOf(report: Report): Part[] {
  const { kind = 'states', changes = [], tokens = [], notes = [], graph } = report;
  const parts = notes.map((note, turn): Part => ({
    noun: 'note',
    report,
    text: `\n> ${escapeMarkdown(note)}\n`,
    turn,
  }));
  if (graph?.nodes.length && Math.max(graph.nodes.length, graph.edges.length) <= MAX_GRAPH_EDGES) {
    const text = `\n\`\`\`mermaid\n${toMermaid(graph, graph.marks)}\`\`\`\n`;
    parts.push({ noun: 'graph', report, text });
  }
  const turns = new Map<string, number>();
  for (const { title: heading, entries } of sectionsOf({ changes, kind })) {
    for (const entry of entries) {
      const noun = entry.change.kind.startsWith('finding') ? 'finding' : 'change';
      const list = noun === 'finding' ? heading : noun;
      const turn = turns.get(list) ?? 0;
      turns.set(list, turn + 1);
      const summary = escapeMarkdown(shorten(entry.summary, MAX_LINE_LENGTH));
      parts.push({ noun, report, heading, text: `- ${summary}\n`, turn });
      for (const excerpt of entry.excerpts) {
        parts.push({ noun: 'excerpt', report, heading, text: `  ${preformatted(excerpt)}\n` });
      }
    }
  }
  if (tokens.length > 0) {
    parts.push({
      noun: 'token table',
      report,
      heading: 'Tokens',
      text: tokenTable(TERMS[kind].stage, tokens),
    });
  }
  return parts;
}

function joinParts(parts: readonly Part[]): string {
  const texts = parts.map(({ report, heading, text }, index) => {
    const previous = parts[index - 1];
    const isNewReport = previous?.report !== report;
    const title = isNewReport ? `\n### ${escapeMarkdown(report.title)}\n` : '';
    const isNewSection = heading !== undefined && (isNewReport || previous.heading !== heading);
    return title + (isNewSection ? `\n#### ${escapeMarkdown(heading)}\n\n` : '') + text;
  });
  return texts.join('').trimStart();
}

function leftOutNotice(leftOut: readonly Part[]): string {
  if (leftOut.length === 0) {
    return '';
  }
  const amounts = PART_NOUNS.flatMap((noun) => {
    const count = leftOut.filter((part) => part.noun === noun).length;
    return count > 0 ? counted(count, noun) : [];
  });
  const titles = [...new Set(leftOut.map(({ report }) => report.title))];
  return [
    `\n---\n\n**Left out, to stay within GitHub's ${formatCount(MAX_COMMENT_LENGTH)} characters:**`,
    `${amounts.join(', ')}, from ${escapeMarkdown(quoteList(titles))}.`,
    'Run `agent-json diff` without `--format markdown` to see everything.\n',
  ].join(' ');
}

function tokenTable(noun: string, tokens: AgentDiff['tokens']): string {
  const rows = tokens
    .map(tokenRow)
    .map(([state, ...numbers]) => `| ${[escapeMarkdown(state), ...numbers].join(' | ')} |\n`);
  return `| ${noun} | Before | After | Change |\n| :-- | --: | --: | --: |\n${rows.join('')}`;
}

/** Inside `pre`, Markdown has no effect and GitHub makes no link and notifies nobody. */
function preformatted(excerpt: Excerpt): string {
  return `<pre>${excerpt.map(tagged).join('')}</pre>`;
}

function tagged({ kind, text }: Piece): string {
  const html = escapeXml(text.replace(/\r\n?/g, '\n'));
  // A line break would end the list item, and one that changed has to be seen.
  const line = html.replaceAll('\n', kind === 'same' ? '<br>' : '↵<br>');
  return kind === 'same' ? line : `<${TAGS[kind]}>${line}</${TAGS[kind]}>`;
}
