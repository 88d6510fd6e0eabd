import { fontOf, ICON_WIDTH, LINE_HEIGHT, PADDING } from './cards';
import type { Caption, CaptionKind, ExitRow } from './cards';
import { drawCard, drawFrame } from './draw-card';
import type { GraphEdge, Point } from './graph';
import { isFallback } from './kinds';
import type { Box, Layout, Line, Stretch } from './layout';
import type { Note } from './notes';
import {
  icon,
  label,
  rectangle,
  stroke,
  DASHES,
  type Colour,
  type Palette,
  type Shape,
} from './shapes';
import { FONTS } from './text';

/** What is drawn for one node or edge. The class names of its shapes are for a view's styles. */
export interface Figure {
  readonly id: string;
  readonly kind: 'node' | 'line' | 'exit';
  /** The card, the caption or the row: the part to point at. */
  readonly box: Box;
  readonly shapes: readonly Shape[];
}

const ARROW = { length: 7, halfWidth: 4 };
const BAND_WIDTHS = { least: 3, most: 16 };
const CAPTION_COLOURS: Record<CaptionKind, Colour> = {
  condition: 'muted',
  equation: 'logic',
  keyword: 'text',
  values: 'value',
  calls: 'text',
};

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
      {
        id: card.node.id,
        kind: 'node' as const,
        box: card,
        shapes: drawCard(card, noteOn.get(card.node.id), paint),
      },
      ...card.exits.map((exit) => drawExit(exit, card, noteOn.get(exit.edge.id), paint)),
    ]),
  ];
}

/** What lies under the figures, and stands for no node or edge. */
export function drawBackdrop({ frames = [] }: Layout, paint: Palette): Shape[] {
  return frames.flatMap((frame) => drawFrame(frame, paint));
}

/** The colour of a line or a cable with nothing wrong about it. */
export function colourOf({ kind }: GraphEdge): Colour {
  return kind === 'equation' ? 'logic' : 'line';
}

/** Lies under an edge that real calls took. By the square root, rare routes still differ. */
export function drawBand({ traffic }: GraphEdge, d: string, paint: Palette): Shape[] {
  if (!traffic?.calls) {
    return [];
  }
  const { least, most } = BAND_WIDTHS;
  const band = stroke(d, {
    class: 'band',
    stroke: paint('traffic'),
    'stroke-opacity': 0.4,
    'stroke-width': least + (most - least) * Math.sqrt(traffic.share),
    'stroke-linecap': 'butt',
  });
  return [band];
}

function drawExit(exit: ExitRow, card: Box, note: Note | undefined, paint: Palette): Figure {
  const box = { x: card.x, y: card.y + exit.top, width: card.width, height: exit.height };
  const left = box.x + PADDING;
  const middle = box.y + 12;
  const isLoose = !exit.destination && !exit.edge.goesBack;
  const usual = exit.destination?.isMissing ? 'error' : 'link';
  const colour = paint(isLoose ? 'warning' : usual);
  const severity = note?.findings[0]?.severity;
  const arrow = exit.form === 'back' ? 'back' : 'jump';
  const inset = { x: box.x + 3, y: box.y + 2, width: box.width - 6, height: box.height - 5 };
  const count = label(exit.count, { x: box.x + box.width - PADDING, y: middle }, FONTS.count, {
    fill: paint('text'),
    'text-anchor': 'end',
  });
  const shapes = [
    stroke(`M${box.x + 1} ${box.y}h${box.width - 2}`, {
      stroke: paint('border'),
      'stroke-opacity': 0.5,
    }),
    rectangle(inset, { class: 'outline', rx: 4, fill: paint('card'), 'fill-opacity': 0 }),
    icon(isLoose ? 'loose' : arrow, { x: left, y: middle }, severity ? paint(severity) : colour),
    label(exit.title, { x: left + ICON_WIDTH, y: middle }, FONTS.body, { fill: colour }),
    ...(exit.count === '' ? [] : [count]),
    ...drawCaption(exit.caption, { x: left + ICON_WIDTH, y: middle + LINE_HEIGHT }, 'start', paint),
  ];
  return { id: exit.edge.id, kind: 'exit', box, shapes };
}

function drawLine(line: Line, isBroken: boolean, note: Note | undefined, paint: Palette): Figure {
  const { edge, stretches, caption } = line;
  const colour = paint(isBroken ? 'error' : (note?.findings[0]?.severity ?? colourOf(edge)));
  const d = pathThrough(stretches);
  const { x = 0, bottom = 0 } = stretches.at(-1) ?? {};
  const { length, halfWidth } = ARROW;
  const firstLine = { x: caption.x + caption.width / 2, y: caption.y + 2 + LINE_HEIGHT / 2 };
  const backing = rectangle(caption, { class: 'outline', rx: 4, fill: paint('background') });
  const shapes = [
    // A wide, unseen stroke makes the line easy to hit.
    stroke(d, { stroke: colour, 'stroke-opacity': 0, 'stroke-width': 12 }),
    ...drawBand(edge, d, paint),
    stroke(d, {
      class: 'wire',
      stroke: colour,
      'stroke-width': 1.25,
      'stroke-dasharray': isBroken || isFallback(edge) ? DASHES : undefined,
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
    label(text, { x: at.x, y: at.y + index * LINE_HEIGHT }, fontOf(kind), {
      class: kind,
      fill: paint(CAPTION_COLOURS[kind]),
      'font-style': kind === 'keyword' ? 'italic' : undefined,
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
