import { PADDING, TITLE_INDENT } from './cards';
import type { Graph, GraphNode, Point } from './graph';
import type { Frame, Layout } from './layout';
import { clip, FONTS, type Measure } from './text';

const TITLE_HEIGHT = 28;
const GAP = 20;

/** The nodes outside any component, then each component's, which have its name as their title. */
export function partsOf({ nodes, edges }: Graph): { title?: string; graph: Graph }[] {
  const drawn = nodes.filter(({ isOutside }) => !isOutside);
  const labels = new Map(drawn.map(({ component }) => [component?.id, component?.label]));
  return [...labels].map(([componentId, title]) => {
    const isInside = (node: GraphNode): boolean => node.component?.id === componentId;
    const inside = new Set(nodes.filter(isInside).map(({ id }) => id));
    const own = edges.filter(({ from }) => inside.has(from));
    const ends = new Set(own.map(({ to }) => to));
    const members = nodes
      .filter(({ id }) => inside.has(id) || ends.has(id))
      .map((node) => {
        if (!isInside(node)) {
          return { ...node, isOutside: true };
        }
        return node.component?.startsHere ? { ...node, isStart: true } : node;
      });
    return { title, graph: { nodes: members, edges: own } };
  });
}

/** Those with a title get a frame. They stand under each other, to the right of the one without. */
export function sideBySide(
  parts: readonly { title?: string; layout: Layout }[],
  measure: Measure,
): Layout {
  const main = parts.find(({ title }) => title === undefined)?.layout;
  const layouts = main ? [main] : [];
  const frames: Frame[] = [];
  const x = (main?.width ?? 0) + GAP;
  let y = GAP;
  for (const { title, layout } of parts) {
    if (title !== undefined) {
      const { width } = layout;
      const height = layout.height + TITLE_HEIGHT;
      const room = width - TITLE_INDENT - 3 * PADDING;
      frames.push({ x, y, width, height, title: clip(title, room, FONTS.title, measure) });
      layouts.push(moved(layout, { x, y: y + TITLE_HEIGHT }));
      y += height + GAP;
    }
  }
  return {
    width: Math.max(main?.width ?? 0, ...frames.map(({ width }) => x + width + GAP)),
    height: Math.max(main?.height ?? 0, y),
    cards: layouts.flatMap(({ cards }) => cards),
    lines: layouts.flatMap(({ lines }) => lines),
    frames,
  };
}

function moved(layout: Layout, by: Point): Layout {
  const move = <Thing extends Point>(thing: Thing): Thing => ({
    ...thing,
    x: thing.x + by.x,
    y: thing.y + by.y,
  });
  const lines = layout.lines.map(({ edge, caption, stretches }) => ({
    edge,
    caption: move(caption),
    stretches: stretches.map(({ x, top, bottom }) => ({
      x: x + by.x,
      top: top + by.y,
      bottom: bottom + by.y,
    })),
  }));
  return { ...layout, cards: layout.cards.map(move), lines };
}
