import { counted, formatCount } from '../../syntax/wording';
import {
  HEADER_HEIGHT,
  ICON_WIDTH,
  PADDING,
  ROW_HEIGHT,
  TAG_WIDTH,
  tagsOf,
  TITLE_INDENT,
} from './cards';
import type { Card, ToolRow } from './cards';
import type { GraphNode } from './graph';
import { NODE_KINDS } from './kinds';
import type { Box, Frame } from './layout';
import type { GraphFinding, Note } from './notes';
import { DASHES, icon, label, rectangle, stroke } from './shapes';
import type { Colour, Palette, Shape } from './shapes';
import { FONTS } from './text';

const RADIUS = 7;
const TITLE_MIDDLE = 16;
const SUBTITLE_MIDDLE = 33;
const TAG_COLOURS = { start: 'start', end: 'ending', global: 'global' } as const;
export const ROW_COLOURS: Record<ToolRow['kind'], { icon: Colour; text: Colour }> = {
  tool: { icon: 'muted', text: 'text' },
  ending: { icon: 'ending', text: 'text' },
  global: { icon: 'global', text: 'global' },
  sets: { icon: 'muted', text: 'value' },
  calls: { icon: 'traffic', text: 'text' },
  dropped: { icon: 'warning', text: 'text' },
  stray: { icon: 'error', text: 'error' },
  more: { icon: 'muted', text: 'muted' },
};

export function drawCard(card: Card & Box, note: Note | undefined, paint: Palette): Shape[] {
  const { node, x, y, height } = card;
  const left = x + PADDING;
  const titleLeft = left + (node.kind ? TITLE_INDENT : 0);
  const shapes = [
    ...drawBacking(card, paint),
    rectangle(card, {
      class: 'outline',
      rx: RADIUS,
      fill: paint(node.isMissing ? 'background' : 'card'),
      stroke: paint(outlineColourOf(node)),
      'stroke-dasharray': node.isMissing ? DASHES : undefined,
    }),
    ...drawKind(card, paint),
    label(card.title, { x: titleLeft, y: y + TITLE_MIDDLE }, FONTS.title, { fill: paint('text') }),
    label(subtitleOf(node, note), { x: left, y: y + SUBTITLE_MIDDLE }, FONTS.body, {
      fill: paint(node.isMissing ? 'error' : 'muted'),
    }),
    ...drawTags(card, paint),
    ...card.tools.flatMap((row) => drawRow(row, card, paint)),
    label(card.footnote, { x: left + ICON_WIDTH, y: y + height - 12 }, FONTS.body, {
      fill: paint('muted'),
    }),
    ...drawBadge(card, note?.findings ?? [], paint),
  ];
  return shapes.filter(({ text }) => text !== '');
}

export function drawFrame(frame: Frame, paint: Palette): Shape[] {
  const colour = paint('component');
  const [x, y] = [frame.x + 14, frame.y + 19];
  return [
    rectangle(frame, { rx: 12, fill: colour, 'fill-opacity': 0.06, stroke: colour }),
    icon('stack', { x, y }, colour, 1.3),
    label(frame.title, { x: x + TITLE_INDENT, y }, FONTS.title, { fill: paint('text') }),
  ];
}

function drawRow({ top, text, kind, share }: ToolRow, card: Card & Box, paint: Palette): Shape[] {
  const [left, middle] = [card.x + PADDING, card.y + top + ROW_HEIGHT / 2];
  const colours = ROW_COLOURS[kind];
  const colour = paint(colours.icon);
  const bar = {
    x: left - 4,
    y: card.y + top + 1,
    width: Math.max(2, (card.width - 2 * PADDING + 8) * (share ?? 0)),
    height: ROW_HEIGHT - 2,
  };
  return [
    ...(share ? [rectangle(bar, { rx: 3, fill: colour, 'fill-opacity': 0.25 })] : []),
    ...(kind === 'more' ? [] : [icon(kind, { x: left, y: middle }, colour)]),
    label(text, { x: left + ICON_WIDTH, y: middle }, FONTS.body, { fill: paint(colours.text) }),
  ];
}

function subtitleOf({ kind, isMissing }: GraphNode, note: Note | undefined): string {
  if (isMissing) {
    return `No such ${kind ? 'node' : 'state'}`;
  }
  const tokens = note?.tokens === undefined ? '' : `~${counted(note.tokens, 'token')}`;
  return [kind && NODE_KINDS[kind].name, tokens].filter(Boolean).join(' · ');
}

function outlineColourOf(node: GraphNode): Colour {
  if (node.isMissing) {
    return 'error';
  }
  if (node.isStart) {
    return 'start';
  }
  if (node.globalCondition !== undefined) {
    return 'global';
  }
  return node.isEnding ? 'ending' : 'border';
}

/** A component is a pile of cards, and a global node has a second outline. */
function drawBacking({ node, x, y, width, height }: Card & Box, paint: Palette): Shape[] {
  const pile = rectangle(
    { x: x + 4, y: y + 4, width, height },
    { rx: RADIUS, fill: paint('card'), stroke: paint('component') },
  );
  const ring = rectangle(
    { x: x - 2.5, y: y - 2.5, width: width + 5, height: height + 5 },
    { rx: RADIUS + 2.5, fill: 'none', stroke: paint('global') },
  );
  return [
    ...(node.kind === 'component' ? [pile] : []),
    ...(node.globalCondition === undefined ? [] : [ring]),
  ];
}

/** The head of the card takes the colour of the node's kind. */
function drawKind({ node, x, y, width, height }: Card & Box, paint: Palette): Shape[] {
  if (!node.kind) {
    return [];
  }
  const look = NODE_KINDS[node.kind];
  const colour = paint(node.isMissing ? 'error' : look.colour);
  const tint = { fill: colour, 'fill-opacity': node.isMissing ? 0 : 0.2 };
  const corner = `a${RADIUS} ${RADIUS} 0 0 1 ${RADIUS}`;
  const head = `M${x} ${y + HEADER_HEIGHT}V${y + RADIUS}${corner} ${-RADIUS}H${x + width - RADIUS}${corner} ${RADIUS}V${y + HEADER_HEIGHT}Z`;
  return [
    height > HEADER_HEIGHT
      ? stroke(head, tint)
      : rectangle({ x, y, width, height }, { rx: RADIUS, ...tint }),
    icon(look.icon, { x: x + PADDING, y: y + TITLE_MIDDLE }, colour, 1.3),
  ];
}

/** A state's tags follow its tokens. A node's kind has taken that room, so they sit on its rim. */
function drawTags({ node, x, y, width }: Card & Box, paint: Palette): Shape[] {
  return tagsOf(node).flatMap((text, index) => {
    const colour = paint(TAG_COLOURS[text]);
    const [left, middle] = node.kind
      ? [x + RADIUS + index * (TAG_WIDTH + 6), y - 3]
      : [x + width - PADDING + 4 - (index + 1) * TAG_WIDTH, y + SUBTITLE_MIDDLE];
    const pill = { x: left, y: middle - 8, width: TAG_WIDTH + (node.kind ? 4 : -2), height: 16 };
    const face = node.kind
      ? { fill: paint('background'), stroke: colour }
      : { fill: colour, 'fill-opacity': 0.14 };
    return [
      rectangle(pill, { rx: 8, ...face }),
      label(text, { x: left + pill.width / 2, y: middle - 1 }, FONTS.tag, {
        fill: colour,
        'text-anchor': 'middle',
      }),
    ];
  });
}

/** It sits on the card's corner, so that it needs no room of its own. */
function drawBadge(card: Box, findings: readonly GraphFinding[], paint: Palette): Shape[] {
  const severity = findings[0]?.severity;
  if (!severity) {
    return [];
  }
  const text = formatCount(findings.length);
  const width = 25 + 7 * text.length;
  const [x, y] = [card.x + card.width - width + 6, card.y - 2];
  const outline = { class: 'badge', rx: 9, fill: paint('background'), stroke: paint(severity) };
  return [
    rectangle({ x, y: y - 9, width, height: 18 }, outline),
    icon(severity, { x: x + 6, y }, paint(severity)),
    label(text, { x: x + 19, y }, FONTS.tag, { fill: paint('text') }),
  ];
}
