import { counted, formatCount } from '../../syntax/wording';
import { asPlaceholders, rowsOf, type Row } from './card-rows';
import type { EdgeForm } from './edge-forms';
import { conditionOf, looseEndOf, type ConditionStyle } from './edge-words';
import type { GraphEdge, GraphNode } from './graph';
import { NODE_KINDS } from './kinds';
import { callsText, countText } from './traffic';
import { clip, FONTS, wrap, type Font, type Measure } from './text';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What stands in a node's box. Its size never depends on tokens or findings. */
export interface Card extends Size {
  readonly node: GraphNode;
  readonly title: string;
  readonly tools: readonly ToolRow[];
  readonly exits: readonly ExitRow[];
  /** Says how many exits found no room. Empty if all did. */
  readonly footnote: string;
}

export interface ToolRow extends Row {
  readonly top: number;
}

/** An edge that is not drawn as a line. */
export interface Exit {
  readonly edge: GraphEdge;
  readonly form: Exclude<EdgeForm, 'line'>;
  readonly destination: GraphNode | undefined;
}

export interface ExitRow extends Exit {
  readonly top: number;
  readonly height: number;
  readonly title: string;
  /** How many real calls took it. Empty if none did. */
  readonly count: string;
  readonly caption: Caption;
}

/** An edge's condition and passed values, in lines. */
export interface Caption extends Size {
  readonly lines: readonly { readonly text: string; readonly kind: CaptionKind }[];
}

export type CaptionKind = ConditionStyle | 'values' | 'calls';

/** How much of its exits a card shows. */
export interface Room {
  readonly mostExits: number;
  /** How many lines the condition of each may take. */
  readonly exitLines: number;
  /** The width inside, for cards that stand in columns. Otherwise the text decides. */
  readonly width?: number;
  /** How many edges the node has besides the exits that are given. */
  readonly otherEdges?: number;
}

export interface TextOptions {
  readonly measure: Measure;
  /** Leaves out tools, conditions and values, so that more of a large graph can be read at once. */
  readonly isCompact: boolean;
}

export const PADDING = 10;
export const ICON_WIDTH = 15;
export const LINE_HEIGHT = 14;
export const TAG_WIDTH = 40;
/** The room for the icon of a node's kind. */
export const TITLE_INDENT = 19;

export const HEADER_HEIGHT = 46;
export const ROW_HEIGHT = 16;
const GAP = 5;
const TOKENS_WIDTH = 90;
const WIDTHS = { least: 112, withCaptions: 150, most: 230, caption: 144 };

export function cardOf(
  node: GraphNode,
  allExits: readonly Exit[],
  { mostExits, exitLines, width, otherEdges = 0 }: Room,
  options: TextOptions,
): Card {
  const { measure, isCompact } = options;
  const indent = node.kind ? TITLE_INDENT : 0;
  const most = width ?? WIDTHS.most;
  const roomFor = (count: string) => (count === '' ? 0 : measure(count, FONTS.count) + GAP);
  const clipRow = (text: string, count = '') =>
    clip(text, most - ICON_WIDTH - roomFor(count), FONTS.body, measure);
  const title = clip(node.label, most - indent, FONTS.title, measure);
  const tools = rowsOf(node, isCompact).map((row, index) => ({
    ...row,
    text: clipRow(row.text),
    top: HEADER_HEIGHT + index * ROW_HEIGHT + (node.kind ? 2 : -2),
  }));
  const shownExits = allExits.slice(0, mostExits).map((exit) => {
    const { traffic } = exit.edge;
    const count = traffic ? countText(traffic) : '';
    const name = exit.destination?.label ?? looseEndOf(exit.edge);
    return { ...exit, count, title: clipRow(name, count) };
  });
  const rowWidths = [
    ...tools.map(({ text }) => measure(text, FONTS.body)),
    ...shownExits.map((row) => measure(row.title, FONTS.body) + roomFor(row.count)),
  ];
  const besideTokens = node.kind
    ? measure(`${NODE_KINDS[node.kind].name} ·`, FONTS.body)
    : TAG_WIDTH * tagsOf(node).length;
  const innerWidth =
    width ??
    Math.max(
      shownExits.length > 0 && !isCompact ? WIDTHS.withCaptions : WIDTHS.least,
      TOKENS_WIDTH + besideTokens,
      indent + measure(title, FONTS.title),
      ...rowWidths.map((rowWidth) => ICON_WIDTH + rowWidth),
    );

  let height = HEADER_HEIGHT + (tools.length > 0 ? tools.length * ROW_HEIGHT + GAP : 0);
  const exits = shownExits.map((exit) => {
    const caption = captionWithin(exit.edge, innerWidth - ICON_WIDTH, exitLines, options);
    const row = { ...exit, caption, top: height, height: LINE_HEIGHT + caption.height + 2 * GAP };
    height += row.height;
    return row;
  });
  const leftOut = allExits.length - exits.length;
  const others = otherEdges > 0 ? counted(otherEdges, 'other edge') : '';
  const footnote = leftOut > 0 ? `${formatCount(leftOut)} more…` : others;
  height += footnote ? ROW_HEIGHT + GAP : 0;
  return {
    node,
    title,
    tools,
    exits,
    footnote,
    height,
    width: Math.ceil(innerWidth) + 2 * PADDING,
  };
}

export function tagsOf(node: GraphNode): ('start' | 'end' | 'global')[] {
  const tags = {
    // In a flow, the kind says that a node ends the call, unless a tool does.
    end: node.isEnding && (!node.kind || node.tools.some((tool) => tool.endsCall)),
    start: node.isStart || node.component?.startsHere,
    global: node.globalCondition !== undefined,
  };
  return (['end', 'start', 'global'] as const).filter((tag) => tags[tag]);
}

/** The caption that stands on an edge's line. It has no size if there is nothing to say. */
export function captionOf(edge: GraphEdge, options: TextOptions): Caption {
  const counts = edge.traffic?.calls ? [callsText(edge.traffic)] : [];
  const { lines, width, height } = measured(
    [
      ...counts.map((text) => ({ text, kind: 'calls' as const })),
      ...captionWithin(edge, WIDTHS.caption, 4, options).lines,
    ],
    options.measure,
  );
  return lines.length > 0
    ? { lines, width: Math.ceil(width) + 2 * GAP, height: height + GAP }
    : { lines, width: 0, height: 0 };
}

export function fontOf(kind: CaptionKind): Font {
  return kind === 'calls' ? FONTS.count : FONTS.body;
}

function captionWithin(
  edge: GraphEdge,
  width: number,
  maxLines: number,
  { measure, isCompact }: TextOptions,
): Caption {
  const linesOf = (kind: CaptionKind, text: string) =>
    wrap(isCompact ? '' : text, width, maxLines, measure).map((line) => ({ text: line, kind }));
  const condition = conditionOf(edge);
  const lines = [
    ...linesOf(condition.kind, condition.text),
    ...linesOf('values', asPlaceholders(edge.values)),
  ];
  return measured(lines, measure);
}

function measured(lines: Caption['lines'], measure: Measure): Caption {
  return {
    lines,
    width: Math.max(0, ...lines.map(({ text, kind }) => measure(text, fontOf(kind)))),
    height: lines.length * LINE_HEIGHT,
  };
}
