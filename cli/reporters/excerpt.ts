import { MASK } from '../../core/dialects/secrets';
import { lastIndexAtMost } from '../../core/syntax/sorted-search';
import type { Span } from '../../core/syntax/span';
import { cellsOf, type Cell } from './cells';
import { spansToMask } from './spans-to-mask';

/** A part of one line, safe to print, and the terminal columns in it that a span takes. */
export interface Excerpt {
  readonly code: string;
  readonly indent: number;
  readonly width: number;
}

/** With the line number before it, an excerpt fits a terminal of 100 columns. */
const MAX_WIDTH = 88;
/** How much is shown before the span, where the line does not fit. */
const LEAD_WIDTH = 30;
/** How far from the span's start the text is looked at. This keeps a long line's cost flat. */
const REACH = 2 * MAX_WIDTH;
const CUT = '…';

/** Gives the excerpt around a span of the text that starts in `column` of its line. */
export function excerptsOf(text: string): (span: Span, column: number) => Excerpt {
  const masks = spansToMask(text);
  return (span, column) => {
    const lineStart = span.start - (column - 1);
    const ahead = text.slice(span.start, span.start + REACH);
    const window = {
      start: Math.max(lineStart, span.start - REACH),
      end: span.start + ahead.search(/[\r\n]|$/),
    };
    const cells = withoutOuterSpace(maskedCells(text, window, masks), span);
    const before = cells.filter((cell) => cell.end <= span.start);
    const rest = cells.slice(before.length);

    const lead = fitting(
      before.toReversed(),
      Math.max(LEAD_WIDTH, MAX_WIDTH - widthOf(rest)),
    ).reverse();
    const shown = fitting(rest, MAX_WIDTH - widthOf(lead));
    const opening = lead.length < before.length || window.start > lineStart ? CUT : '';
    const closing =
      shown.length < rest.length || /[^\r\n]/.test(text.charAt(window.end)) ? CUT : '';
    return {
      code: opening + [...lead, ...shown].map((cell) => cell.text).join('') + closing,
      indent: opening.length + widthOf(lead),
      width: Math.max(1, widthOf(shown.filter((cell) => cell.start < span.end))),
    };
  };
}

/** A secret is one cell, also where the window holds only a part of it. */
function maskedCells(text: string, window: Span, masks: readonly Span[]): Cell[] {
  const countUpTo = (offset: number, edge: keyof Span): number =>
    lastIndexAtMost(masks, offset, (mask) => mask[edge]) + 1;
  const cells: Cell[] = [];
  let start = window.start;
  for (const mask of masks.slice(
    countUpTo(window.start, 'end'),
    countUpTo(window.end - 1, 'start'),
  )) {
    cells.push(...cellsOf(text, { start, end: mask.start }), {
      ...mask,
      text: MASK,
      width: MASK.length,
    });
    start = mask.end;
  }
  return [...cells, ...cellsOf(text, { start, end: window.end })];
}

function withoutOuterSpace(cells: readonly Cell[], span: Span): Cell[] {
  const matters = (cell: Cell): boolean => cell.text !== ' ' || cell.start === span.start;
  return cells.slice(cells.findIndex(matters), cells.findLastIndex(matters) + 1);
}

/** As many of the first cells as fit. */
function fitting(cells: readonly Cell[], width: number): Cell[] {
  let used = 0;
  return cells.filter((cell) => (used += cell.width) <= width);
}

function widthOf(cells: readonly Cell[]): number {
  return cells.reduce((sum, cell) => sum + cell.width, 0);
}
