import { colourOf, drawBand } from './draw';
import type { GraphEdge, Point } from './graph';
import { isFallback } from './kinds';
import type { Box, Layout } from './layout';
import { DASHES, stroke, type Palette, type Shape } from './shapes';

/** A curve from an edge's row to the card that it leads to. */
export interface Cable {
  readonly edge: GraphEdge;
  readonly from: Port;
  readonly to: Port;
  /** A view shows the others only while one of their ends is pointed at. */
  readonly isShown: boolean;
}

/** A point on the left (-1) or the right (1) of a card. */
interface Port extends Point {
  readonly side: -1 | 1;
}

const ROW_MIDDLE = 12;
const HEAD_MIDDLE = 23;
const ARROW = { length: 7, halfWidth: 4 };
const PULL = { least: 36, most: 240 };

export function cablesIn({ cards }: Layout): Cable[] {
  const cardOf = new Map<string | undefined, Box>(cards.map((card) => [card.node.id, card]));
  return cards.flatMap((card) =>
    card.exits.flatMap(({ edge, form, top }) => {
      const end = cardOf.get(edge.to);
      if (!end) {
        return [];
      }
      const isBehind = end.x + end.width < card.x;
      const isAhead = end.x > card.x + card.width;
      const from = portOn(card, isBehind ? -1 : 1, top + ROW_MIDDLE);
      const to = portOn(end, isAhead ? -1 : 1, HEAD_MIDDLE);
      return [{ edge, from, to, isShown: form === 'cable' }];
    }),
  );
}

export function drawCable({ edge, from, to }: Cable, paint: Palette): Shape[] {
  const colour = paint(colourOf(edge));
  const { length, halfWidth } = ARROW;
  const tail = to.x + to.side * length;
  const pull = Math.min(PULL.most, Math.max(PULL.least, Math.abs(tail - from.x) / 2));
  const curve = `C${from.x + from.side * pull} ${from.y} ${tail + to.side * pull} ${to.y} ${tail} ${to.y}`;
  const d = `M${from.x} ${from.y}${curve}`;
  return [
    ...drawBand(edge, d, paint),
    stroke(d, {
      class: 'wire',
      stroke: colour,
      'stroke-width': 1.25,
      'stroke-dasharray': isFallback(edge) ? DASHES : undefined,
    }),
    stroke(`M${to.x} ${to.y}L${tail} ${to.y - halfWidth}v${2 * halfWidth}Z`, {
      class: 'arrow',
      fill: colour,
    }),
  ];
}

function portOn({ x, y, width }: Box, side: Port['side'], down: number): Port {
  return { x: side === 1 ? x + width : x, y: y + down, side };
}
