import { useMemo } from 'preact/hooks';
import { NODE_KINDS } from '../../../core/features/graph/kinds';
import type { Layout } from '../../../core/features/graph/layout';
import type { Match } from '../../../core/features/graph/search';
import { lookingAt } from './camera';
import { paint } from './scene';
import type { Viewport } from './viewport';

interface MinimapProps {
  readonly layout: Layout;
  readonly chosenId: string | undefined;
  readonly matches: readonly Match[];
  readonly viewport: Viewport;
}

const ROOM = { width: 130, height: 170 };
/** While the screen shows more of the picture than this, nobody gets lost. */
const ENOUGH_IN_VIEW = 0.5;

/** The whole picture in a corner, with a frame around what is on screen. A press moves the frame. */
export function Minimap({ layout, chosenId, matches, viewport }: MinimapProps) {
  const { camera, screen, moveTo } = viewport;
  const cards = useMemo(() => {
    const matched = new Set(matches.map(({ node }) => node.id));
    return layout.cards.map(({ node: { id, kind }, x, y, width, height }) => (
      <rect
        {...{ x, y, width, height }}
        class={[matched.has(id) ? 'is-match' : '', id === chosenId ? 'is-chosen' : ''].join(' ')}
        fill={paint(kind ? NODE_KINDS[kind].colour : 'line')}
      />
    ));
  }, [layout, chosenId, matches]);

  const { x, y, scale } = camera;
  const seen = {
    x: -x / scale,
    y: -y / scale,
    width: screen.width / scale,
    height: screen.height / scale,
  };
  const share = Math.min(1, seen.width / layout.width) * Math.min(1, seen.height / layout.height);
  if (share > ENOUGH_IN_VIEW) {
    return null;
  }
  const ratio = Math.min(ROOM.width / layout.width, ROOM.height / layout.height);
  const look = (event: PointerEvent & { currentTarget: Element }): void => {
    if (event.buttons === 1) {
      const { left, top } = event.currentTarget.getBoundingClientRect();
      event.currentTarget.setPointerCapture(event.pointerId);
      moveTo(lookingAt({ x: (event.x - left) / ratio, y: (event.y - top) / ratio }, scale, screen));
    }
  };
  return (
    <svg
      class="minimap"
      aria-hidden="true"
      width={layout.width * ratio}
      height={layout.height * ratio}
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      onPointerDown={look}
      onPointerMove={look}
    >
      {cards}
      <rect class="seen" {...seen} />
    </svg>
  );
}
