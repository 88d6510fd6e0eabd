import { counted, formatCount } from '../../syntax/wording';
import { ICON_WIDTH, LINE_HEIGHT, PADDING, TAG_WIDTH } from './cards';
import type { Caption, Card, ExitRow } from './cards';
import type { Box, Layout, Line, Point, Stretch } from './layout';
import type { GraphFinding, Note } from './notes';
import { icon, label, rectangle, stroke, type Shape } from './shapes';
import { FONTS } from './text';

/** What is drawn for one node or edge. The class names of its shapes are for a view's styles. */
export interface Figure {
  readonly id: string;
  readonly kind: 'node' | 'line' | 'exit';
  /** The card, the caption or the row: the part to point at. */
  readonly box: Box;
  readonly shapes: readonly Shape[];
}

export type Colour =
  | 'background'
  | 'card'
  | 'border'
  | 'text'
  | 'muted'
  | 'line'
  | 'link'
  | 'value'
  | 'start'
  | 'ending'
  | GraphFinding['severity'];

/** Gives each colour as CSS. */
export type Palette = (colour: Colour) => string;

const RADIUS = 7;
const ARROW = { length: 7, halfWidth: 4 };
const TITLE_MIDDLE = 16;
const SUBTITLE_MIDDLE = 33;
const DASHES = '4 4';

/** The figures in the order in which to paint them. */
export function draw(layout: Layout, notes: readonly Note[], paint: Palette): Figure[] {
  const noteOn = new Map(notes.map((note) => [note.id, note]));
  const missing = new Set(
    layout.cards.filter(({ node }) => node.isMissing).map(({ node }) => node.id),
  );
  return [
    ...layout.lines.map((line) =>
      drawLine(line, missing.has(line.edge.to), noteOn.get(line.edge.id), paint),
    ),
    ...layout.cards.flatMap((card) => [
      drawCard(card, noteOn.get(card.node.id), paint),
      ...card.exits.map((exit) => drawExit(exit, card, noteOn.get(exit.edge.id), paint)),
    ]),
  ];
}

function drawCard(card: Card & Box, note: Note | undefined, paint: Palette): Figure {
  const { node, x, y, height } = card;
  const left = x + PADDING;
  const muted = { fill: paint('muted') };
  const tokens = note?.tokens === undefined ? '' : `~${counted(note.tokens, 'token')}`;
  const shapes = [
    rectangle(card, {
      class: 'outline',
      rx: RADIUS,
      fill: paint(node.isMissing ? 'background' : 'card'),
      stroke: paint(outlineColourOf(card)),
      'stroke-dasharray': node.isMissing ? DASHES : undefined,
    }),
    label(card.title, { x: left, y: y + TITLE_MIDDLE }, FONTS.title, { fill: paint('text') }),
    label(
      node.isMissing ? 'No such state' : tokens,
      { x: left, y: y + SUBTITLE_MIDDLE },
      FONTS.body,
      node.isMissing ? { fill: paint('error') } : muted,
    ),
    ...drawTags(card, paint),
    ...card.tools.flatMap(({ top, text, kind }) => {
      const middle = y + top + 8;
      const colour = paint(kind === 'ending' ? 'ending' : 'muted');
      const style = kind === 'more' ? muted : { fill: paint('text') };
      return [
        ...(kind === 'more' ? [] : [icon(kind, { x: left, y: middle }, colour)]),
        label(text, { x: left + ICON_WIDTH, y: middle }, FONTS.body, style),
      ];
    }),
    label(card.footnote, { x: left + ICON_WIDTH, y: y + height - 12 }, FONTS.body, muted),
    ...drawBadge(card, note?.findings ?? [], paint),
  ];
  return { id: node.id, kind: 'node', box: card, shapes: shapes.filter(({ text }) => text !== '') };
}

function outlineColourOf({ node }: Card): Colour {
  if (node.isMissing) {
    return 'error';
  }
  if (node.isStart) {
    return 'start';
  }
  return node.isEnding ? 'ending' : 'border';
}

function drawTags({ node, x, y, width }: Card & Box, paint: Palette): Shape[] {
  const tags = [
    ...(node.isEnding ? [{ text: 'end', colour: paint('ending') }] : []),
    ...(node.isStart ? [{ text: 'start', colour: paint('start') }] : []),
  ];
  return tags.flatMap(({ text, colour }, index) => {
    const left = x + width - PADDING + 4 - (index + 1) * TAG_WIDTH;
    const middle = y + SUBTITLE_MIDDLE;
    const pill = { x: left, y: middle - 8, width: TAG_WIDTH - 2, height: 16 };
    return [
      rectangle(pill, { rx: 8, fill: colour, 'fill-opacity': 0.14 }),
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

function drawExit(exit: ExitRow, card: Box, note: Note | undefined, paint: Palette): Figure {
  const box = { x: card.x, y: card.y + exit.top, width: card.width, height: exit.height };
  const left = box.x + PADDING;
  const middle = box.y + 12;
  const colour = paint(exit.destination.isMissing ? 'error' : 'link');
  const severity = note?.findings[0]?.severity;
  const inset = { x: box.x + 3, y: box.y + 2, width: box.width - 6, height: box.height - 5 };
  const shapes = [
    stroke(`M${box.x + 1} ${box.y}h${box.width - 2}`, {
      stroke: paint('border'),
      'stroke-opacity': 0.5,
    }),
    rectangle(inset, { class: 'outline', rx: 4, fill: paint('card'), 'fill-opacity': 0 }),
    icon(exit.form, { x: left, y: middle }, severity ? paint(severity) : colour),
    label(exit.title, { x: left + ICON_WIDTH, y: middle }, FONTS.body, { fill: colour }),
    ...drawCaption(exit.caption, { x: left + ICON_WIDTH, y: middle + LINE_HEIGHT }, 'start', paint),
  ];
  return { id: exit.edge.id, kind: 'exit', box, shapes };
}

function drawLine(line: Line, isBroken: boolean, note: Note | undefined, paint: Palette): Figure {
  const { edge, stretches, caption } = line;
  const colour = paint(isBroken ? 'error' : (note?.findings[0]?.severity ?? 'line'));
  const d = pathThrough(stretches);
  const { x = 0, bottom = 0 } = stretches.at(-1) ?? {};
  const { length, halfWidth } = ARROW;
  const firstLine = { x: caption.x + caption.width / 2, y: caption.y + 2 + LINE_HEIGHT / 2 };
  const backing = rectangle(caption, { class: 'outline', rx: 4, fill: paint('background') });
  const shapes = [
    // A wide, unseen stroke makes the line easy to hit.
    stroke(d, { stroke: colour, 'stroke-opacity': 0, 'stroke-width': 12 }),
    stroke(d, {
      class: 'wire',
      stroke: colour,
      'stroke-width': 1.25,
      'stroke-dasharray': isBroken ? DASHES : undefined,
    }),
    stroke(`M${x} ${bottom - 1}l${-halfWidth} ${-length}h${2 * halfWidth}Z`, {
      class: 'arrow',
      fill: colour,
    }),
    ...(caption.lines.length > 0 ? [backing] : []),
    ...drawCaption(caption, firstLine, 'middle', paint),
  ];
  return { id: edge.id, kind: 'line', box: caption, shapes };
}

function drawCaption({ lines }: Caption, at: Point, anchor: string, paint: Palette): Shape[] {
  return lines.map(({ text, kind }, index) =>
    label(text, { x: at.x, y: at.y + index * LINE_HEIGHT }, FONTS.body, {
      class: kind,
      fill: paint(kind === 'values' ? 'value' : 'muted'),
      'text-anchor': anchor,
    }),
  );
}

/** The last curve ends early, to meet the arrow's head from straight above. */
function pathThrough(stretches: readonly Stretch[]): string {
  return stretches
    .map((stretch, index) => {
      const previous = stretches[index - 1];
      const { x, top, bottom } =
        index === stretches.length - 1
          ? { x: stretch.x, top: stretch.top - ARROW.length, bottom: stretch.top - ARROW.length }
          : stretch;
      if (!previous) {
        return `M${x} ${top}V${bottom}`;
      }
      const pull = (top - previous.bottom) * 0.75;
      return `C${previous.x} ${previous.bottom + pull} ${x} ${top - pull} ${x} ${top}V${bottom}`;
    })
    .join('');
}
