import { useMemo } from 'preact/hooks';
import { PADDING, type Card } from '../../../core/features/graph/cards';
import { NODE_KINDS } from '../../../core/features/graph/kinds';
import type { Box, Layout } from '../../../core/features/graph/layout';
import type { Note } from '../../../core/features/graph/notes';
import { icon, label, rectangle, type Shape } from '../../../core/features/graph/shapes';
import { FONTS, wrap, type Measure } from '../../../core/features/graph/text';
import { elementsOf } from './layers';
import { measurer, paint } from './scene';

const FONT = { size: 32, weight: 400 };
const LINE_HEIGHT = 36;
const MOST_LINES = 3;

/** From afar, each card of a flow shows only its name, in letters that can still be read. */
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

function coverOf(
  { node, x, y, width, height }: Card & Box,
  note: Note | undefined,
  measure: Measure,
): Shape[] {
  const colour = paint(node.isMissing ? 'error' : NODE_KINDS[node.kind ?? 'unknown'].colour);
  const room = ((width - 2 * PADDING) * FONTS.body.size) / FONT.size;
  const lines = wrap(
    node.label,
    room,
    Math.min(MOST_LINES, Math.floor(height / LINE_HEIGHT)),
    measure,
  );
  const first = y + (height - (lines.length - 1) * LINE_HEIGHT) / 2;
  const severity = note?.findings[0]?.severity;
  const corner = { x: x + width - 26, y };
  return [
    rectangle({ x, y, width, height }, { rx: 7, fill: colour, 'fill-opacity': 0.22 }),
    ...(severity && severity !== 'info' ? [icon(severity, corner, paint(severity), 4)] : []),
    ...lines.map((line, index) =>
      label(line, { x: x + width / 2, y: first + index * LINE_HEIGHT }, FONT, {
        fill: paint('text'),
        'text-anchor': 'middle',
      }),
    ),
  ];
}
