import type { CallSummary, ProblemGroup } from '../../core/calls/report';
import type { StageId } from '../../core/model/agent';
import { formatCount } from '../../core/syntax/wording';

/** A row of the Calls view, as plain data. */
export interface Row {
  /** Tells it from its siblings. It outlasts a new reading, so that what is open stays open. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A codicon's name. */
  readonly icon?: string;
  readonly isOpen?: boolean;
  /** Made only when they are about to be shown. */
  readonly children?: () => Row[];
  readonly subject?: Subject;
  /** The stage that a backtest from this row keeps to. */
  readonly stage?: StageId;
}

/** What a click leads to. Menus go by its kind. */
export type Subject =
  | { readonly kind: 'agent' }
  | { readonly kind: 'cause'; readonly cause: ProblemGroup }
  | { readonly kind: 'stage'; readonly id: StageId }
  | { readonly kind: 'call'; readonly call: CallSummary; readonly event?: number }
  | { readonly kind: 'log'; readonly file: string; readonly line?: number };

const PAGE_SIZE = 100;

/** The first rows of a long list, and then a folded row for each further page. */
export function paged<Item>(items: readonly Item[], rowOf: (item: Item) => Row): Row[] {
  const rowsFrom = (start: number) => items.slice(start, start + PAGE_SIZE).map(rowOf);
  const pages: Row[] = [];
  for (let start = PAGE_SIZE; start < items.length; start += PAGE_SIZE) {
    const end = Math.min(items.length, start + PAGE_SIZE);
    pages.push({
      key: `from ${start}`,
      label: `${formatCount(start + 1)} to ${formatCount(end)}`,
      icon: 'ellipsis',
      children: () => rowsFrom(start),
    });
  }
  return [...rowsFrom(0), ...pages];
}
