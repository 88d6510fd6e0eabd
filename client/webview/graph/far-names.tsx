import { useMemo } from 'preact/hooks';
import { PADDING, type Card } from '../../../core/features/graph/cards';
import { colourOfEndings } from '../../../core/features/graph/draw-card';
import type { GraphNode } from '../../../core/features/graph/graph';
import { NODE_KINDS } from '../../../core/features/graph/kinds';
import type { Box, Layout } from '../../../core/features/graph/layout';
import type { Note } from '../../../core/features/graph/notes';
import { icon, label, rectangle, type Shape } from '../../../core/features/graph/shapes';
import { FONTS, wrap, type Measure } from '../../../core/features/graph/text';
import { isUntravelled } from '../../../core/features/graph/traffic';
import { formatCount } from '../../../core/syntax/wording';
import { elementsOf } from './layers';
import { measurer, paint } from './scene';

const FONT = { size: 32, weight: 400 };
const LINE_HEIGHT = 36;
const MOST_LINES = 3;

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
  const counts = countsOf(node);
  const room = ((width - 2 * PADDING) * FONTS.body.size) / FONT.size;
  const mostLines = Math.min(MOST_LINES, Math.floor(height / LINE_HEIGHT) - counts.length);
  const lines = [...wrap(node.label, room, Math.max(1, mostLines), measure), ...counts];
  const first = y + (height - (lines.length - 1) * LINE_HEIGHT) / 2;
  const severity = note?.findings[0]?.severity;
  const corner = { x: x + width - 26, y };
  return [
    rectangle(card, { rx: 7, ...tintOf(node) }),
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
  const ended = traffic.endedHere > 0 ? ` ■${formatCount(traffic.endedHere)}` : '';
  return [formatCount(traffic.calls) + ended];
}

/** On a map of calls, the busier a node is, the stronger its colour. */
function tintOf(node: GraphNode): Shape['attributes'] {
  const { traffic, isMissing, kind = 'unknown' } = node;
  if (!traffic) {
    return { fill: paint(isMissing ? 'error' : NODE_KINDS[kind].colour), 'fill-opacity': 0.22 };
  }
  return {
    fill: paint(traffic.endedHere > 0 ? colourOfEndings(node) : 'traffic'),
    'fill-opacity': traffic.calls === 0 ? 0 : 0.12 + 0.4 * Math.sqrt(traffic.share),
  };
}
