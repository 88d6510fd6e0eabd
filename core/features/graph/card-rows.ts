import { formatCount } from '../../syntax/wording';
import type { GraphNode } from './graph';
import { callsText, endedText } from './traffic';

/** A line of a card, between its head and its exits. */
export interface Row {
  readonly text: string;
  readonly kind: 'tool' | 'ending' | 'more' | 'global' | 'sets' | 'calls' | 'dropped' | 'stray';
  /** How much of the row a bar behind it fills, from 0 to 1. */
  readonly share?: number;
}

const MAX_TOOLS = 5;
const MAX_UNKNOWN_MOVES = 3;

export function rowsOf(node: GraphNode, isCompact: boolean): Row[] {
  return [...trafficRows(node), ...(isCompact ? [] : [...traitRows(node), ...toolRows(node)])];
}

export function asPlaceholders(names: readonly string[]): string {
  return names.map((name) => `{{${name}}}`).join(' ');
}

function trafficRows({ traffic }: GraphNode): Row[] {
  if (!traffic) {
    return [];
  }
  const { calls, share, endedHere, endsByDesign, unknownMoves } = traffic;
  const ended: Row = {
    kind: endsByDesign ? 'ending' : 'dropped',
    text: endedText(traffic),
    share: endedHere / calls,
  };
  const strays = unknownMoves.map((move): Row => ({
    kind: 'stray',
    text: `No edge: ${formatCount(move.calls)} to ${move.name}`,
  }));
  return [
    { kind: 'calls', text: callsText(traffic), share },
    ...(endedHere > 0 ? [ended] : []),
    ...atMost(MAX_UNKNOWN_MOVES, strays),
  ];
}

function traitRows({ globalCondition, sets = [] }: GraphNode): Row[] {
  const rows: Row[] = [
    { kind: 'global', text: globalCondition ?? '' },
    { kind: 'sets', text: asPlaceholders(sets) },
  ];
  return rows.filter(({ text }) => text !== '');
}

function toolRows({ tools }: GraphNode): Row[] {
  const rows = tools.map(({ name, endsCall }): Row => ({
    text: name,
    kind: endsCall ? 'ending' : 'tool',
  }));
  return atMost(MAX_TOOLS, rows);
}

function atMost(most: number, rows: Row[]): Row[] {
  if (rows.length <= most) {
    return rows;
  }
  const leftOut = rows.length - most + 1;
  return [...rows.slice(0, most - 1), { text: `${formatCount(leftOut)} more…`, kind: 'more' }];
}
