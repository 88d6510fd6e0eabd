import { useMemo } from 'preact/hooks';
import { PADDING, type Card } from '../../../core/features/graph/cards';
import type { GraphNode } from '../../../core/features/graph/graph';
import { NODE_KINDS } from '../../../core/features/graph/kinds';
import type { Box, Layout } from '../../../core/features/graph/layout';
import type { Note } from '../../../core/features/graph/notes';
import { icon, label, rectangle, type Shape } from '../../../core/features/graph/shapes';
import { FONTS, wrap, type Measure } from '../../../core/features/graph/text';
import { callsText, isUntravelled } from '../../../core/features/graph/traffic';
import { formatCount } from '../../../core/syntax/wording';
import { elementsOf } from './layers';
import { measurer, paint } from './scene';

const FONT = { size: 32, weight: 400 };
const LINE_HEIGHT = 36;
const MOST_LINES = 3;
const GAUGE_HEIGHT = 14;

/** From afar, a card shows only its name and its calls, in letters that can still be read. */
export function FarNames({ layout, notes }: { layout: Layout; notes: readonly Note[] }) {
  return useMemo(() => {
    const measure = measurer();
    const noteOn = new Map(notes.map((note) => [note.id, note]));
    return (
      <g aria-hidden="true" pointer-events="none">
        {elementsOf(
          layout.cards.flatMap((card) => coverOf(card, noteOn.get(card.node.id), measure)),
        )}
      </g>
    );
  }, [layout, notes]);
}

function coverOf(card: Card & Box, note: Note | undefined, measure: Measure): Shape[] {
  const { node, x, y, width, height } = card;
  const fitting = Math.floor(height / LINE_HEIGHT);
  const counts = countsOf(node).slice(0, Math.max(1, fitting - 1));
  const room = ((width - 2 * PADDING) * FONTS.body.size) / FONT.size;
  const mostLines = Math.min(MOST_LINES, fitting - counts.length);
  const lines = [...wrap(node.label, room, Math.max(1, mostLines), measure), ...counts];
  const first = y + (height - (lines.length - 1) * LINE_HEIGHT) / 2;
  const severity = note?.findings[0]?.severity;
  const corner = { x: x + width - 26, y };
  return [
    rectangle(card, { rx: 7, ...tintOf(node) }),
    ...gaugeOf(card),
    ...(severity && severity !== 'info' ? [icon(severity, corner, paint(severity), 4)] : []),
    ...lines.map((line, index) =>
      label(line, { x: x + width / 2, y: first + index * LINE_HEIGHT }, FONT, {
        fill: paint('text'),
        'fill-opacity': isUntravelled(node) ? 'var(--graph-faded)' : undefined,
        'text-anchor': 'middle',
      }),
    ),
  ];
}

function countsOf({ traffic }: GraphNode): string[] {
  if (!traffic?.calls) {
    return [];
  }
  const { endedHere } = traffic;
  return [callsText(traffic), ...(endedHere > 0 ? [`${formatCount(endedHere)} ended`] : [])];
}

/** On a map of calls, the busier a node is, the stronger its colour. */
function tintOf({ traffic, isMissing, kind = 'unknown' }: GraphNode): Shape['attributes'] {
  if (!traffic) {
    return { fill: paint(isMissing ? 'error' : NODE_KINDS[kind].colour), 'fill-opacity': 0.22 };
  }
  const strength = traffic.calls === 0 ? 0 : 0.1 + 0.35 * Math.sqrt(traffic.share);
  return { fill: paint('traffic'), 'fill-opacity': strength };
}

/** A strip along the card's foot, as long as the share of its calls that ended there. */
function gaugeOf({ node: { traffic }, x, y, width, height }: Card & Box): Shape[] {
  if (!traffic?.endedHere) {
    return [];
  }
  const length = Math.max(GAUGE_HEIGHT, (width * traffic.endedHere) / traffic.calls);
  const strip = { x, y: y + height - GAUGE_HEIGHT / 2, width: length, height: GAUGE_HEIGHT };
  return [rectangle(strip, { rx: 4, fill: paint(traffic.endsByDesign ? 'ending' : 'warning') })];
}
