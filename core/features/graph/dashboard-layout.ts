import type { Card, TextOptions } from './cards';
import { edgeForms } from './edge-forms';
import type { Graph, GraphEdge } from './graph';
import type { Box, Layout } from './layout';
import { GAPS, layoutOf, rowCardMaker } from './row-cards';

/** The dashboard's cards hold whole prompts, so they are larger than ours. */
const SCALE = 0.6;
/** An empty band across the whole picture shrinks to this. */
const WIDEST_GAP = 320;
/** The picture shrinks until its cards cover this share of it. */
const LEAST_COVER = 0.14;
/** Of more edges than this, those that lead back or far are rows without a cable. */
const MANY_CABLES = 150;

/** Keeps the dashboard's arrangement, drawn closer together and with no card over another. */
export function layOutAsDashboard(graph: Graph, options: TextOptions): Layout {
  const forms = graph.edges.length > MANY_CABLES ? edgeForms(graph) : undefined;
  const formOf = ({ id }: GraphEdge) => {
    const form = forms?.get(id) ?? 'line';
    return form === 'line' ? 'cable' : form;
  };
  const cardFor = rowCardMaker(graph, formOf, options);
  const nodes = graph.nodes.filter((node) => !node.isOutside);
  const wished = drawnTogether(
    nodes.flatMap((node) => (node.position ? [{ ...cardFor(node), ...node.position }] : [])),
  );

  const placed: (Card & Box)[] = [];
  for (const card of wished.toSorted((upper, lower) => upper.y - lower.y)) {
    placed.push(clearOf(placed, card));
  }
  // A node without a position goes beside one that leads to it, or else under the top left corner.
  for (const node of nodes.filter(({ position }) => !position)) {
    const from = placed.find(({ exits }) => exits.some(({ edge }) => edge.to === node.id));
    const x = from ? from.x + from.width + GAPS.across : 0;
    placed.push(clearOf(placed, { ...cardFor(node), x, y: from?.y ?? 0 }));
  }
  return layoutOf(placed);
}

function drawnTogether(cards: readonly (Card & Box)[]): (Card & Box)[] {
  const across = squeezed(cards.map(({ x }) => x));
  const down = squeezed(cards.map(({ y }) => y));
  const covered = cards.reduce((sum, { width, height }) => sum + width * height, 0);
  const area = Math.max(...across.values()) * Math.max(...down.values());
  const scale = Math.min(1, Math.sqrt(covered / LEAST_COVER / area));
  return cards.map((card) => ({
    ...card,
    x: scale * (across.get(card.x) ?? 0),
    y: scale * (down.get(card.y) ?? 0),
  }));
}

/** Maps the places on one of the dashboard's axes to ours, keeping their order. */
function squeezed(places: readonly number[]): Map<number, number> {
  const sorted = [...new Set(places)].sort((lower, higher) => lower - higher);
  let reached = 0;
  return new Map(
    sorted.map((place, index) => {
      reached += Math.min((place - (sorted[index - 1] ?? place)) * SCALE, WIDEST_GAP);
      return [place, reached];
    }),
  );
}

/** The card, moved down until it touches none of the others. */
function clearOf(others: readonly Box[], card: Card & Box): Card & Box {
  const gap = GAPS.down;
  const inItsWay = others
    .filter(({ x, width }) => x < card.x + card.width + gap && card.x < x + width + gap)
    .sort((upper, lower) => upper.y - lower.y);
  let { y } = card;
  for (const other of inItsWay) {
    if (other.y < y + card.height + gap) {
      y = Math.max(y, other.y + other.height + gap);
    }
  }
  return { ...card, y };
}
