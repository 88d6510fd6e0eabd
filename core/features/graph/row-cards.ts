import { cardOf, type Card, type Exit, type Room, type TextOptions } from './cards';
import { edgesBy, type Graph, type GraphEdge, type GraphNode } from './graph';
import type { Box, Layout } from './layout';

export const GAPS = { across: 84, down: 24 };

const MARGIN = 24;
const ROOM: Room = { mostExits: Infinity, exitLines: 1, width: 204 };

/** Makes cards of one width, on which every edge is a row, in the file's order of trying them. */
export function rowCardMaker(
  { nodes, edges }: Graph,
  formOf: (edge: GraphEdge) => Exit['form'],
  options: TextOptions,
): (node: GraphNode, room?: Partial<Room>) => Card {
  const nodeOf = new Map<string | undefined, GraphNode>(nodes.map((node) => [node.id, node]));
  const outOf = edgesBy('from', edges);
  return (node, room) => {
    const exits = (outOf.get(node.id) ?? []).map((edge): Exit => {
      const destination = nodeOf.get(edge.to);
      return { edge, destination, form: destination ? formOf(edge) : 'back' };
    });
    return cardOf(node, exits, { ...ROOM, ...room }, options);
  };
}

/** The smallest picture that holds cards which were placed anywhere. */
export function layoutOf(cards: readonly (Card & Box)[]): Layout {
  const left = Math.min(...cards.map(({ x }) => x)) - MARGIN;
  const top = Math.min(...cards.map(({ y }) => y)) - MARGIN;
  const moved = cards.map((card) => ({
    ...card,
    x: Math.round(card.x - left),
    y: Math.round(card.y - top),
  }));
  return {
    width: Math.max(0, ...moved.map(({ x, width }) => x + width)) + MARGIN,
    height: Math.max(0, ...moved.map(({ y, height }) => y + height)) + MARGIN,
    cards: moved,
    lines: [],
  };
}
