import { HEADER_HEIGHT, type Card, type TextOptions } from './cards';
import { edgesBy, isConnected, type Graph, type GraphEdge, type GraphNode } from './graph';
import type { Box, Layout } from './layout';
import { neighbours } from './neighbourhood';
import { GAPS, layoutOf, rowCardMaker } from './row-cards';

/** A card, and where its top would best be. */
interface Wish {
  readonly card: Card;
  readonly y: number;
}

/**
 * Places a graph from left to right, each node by the fewest moves that reach it. Only the edge
 * that first gets to a node has a cable, so none cross however many edges there are.
 */
export function layOutInColumns(graph: Graph, options: TextOptions): Layout {
  const { columns, arrivals } = walk(graph);
  const columnOf = new Map<string | undefined, number>(
    columns.flatMap((nodes, index) => nodes.map(({ id }) => [id, index])),
  );
  const formOf = (edge: GraphEdge) => {
    const leadsBack = (columnOf.get(edge.to) ?? Infinity) < (columnOf.get(edge.from) ?? 0);
    const asRow = leadsBack || edge.to === edge.from ? 'back' : 'jump';
    return arrivals.has(edge) ? 'cable' : asRow;
  };
  const cardFor = rowCardMaker(graph, formOf, options);

  const placed: (Card & Box)[][] = [];
  for (const nodes of columns) {
    placed.push(
      columnAfter(
        placed.at(-1) ?? [],
        nodes.map((node) => cardFor(node)),
      ),
    );
  }
  return layoutOf(placed.flat());
}

/** One node, with those that lead to it on its left and those that it leads to on its right. */
export function layOutNeighbours(whole: Graph, centre: GraphNode, options: TextOptions): Layout {
  const graph = neighbours(whole, centre.id);
  const destinations = new Set(graph.edges.map(({ from, to }) => from === centre.id && to));
  const formOf = ({ from, to }: GraphEdge) =>
    to === centre.id && destinations.has(from) ? 'back' : 'cable';
  const cardFor = rowCardMaker(graph, formOf, options);
  const [allOutOf, shownOutOf] = [edgesBy('from', whole.edges), edgesBy('from', graph.edges)];
  const others = graph.nodes
    .filter((node) => node !== centre)
    .map((node) => {
      const [all = [], shown = []] = [allOutOf.get(node.id), shownOutOf.get(node.id)];
      return cardFor(node, { otherEdges: all.length - shown.length });
    });

  const middle = { ...cardFor(centre, { exitLines: 4 }), x: 0, y: 0 };
  const before = others.filter(({ node }) => !destinations.has(node.id));
  const after = others.filter(({ node }) => destinations.has(node.id));
  return layoutOf([
    ...stacked(
      before.map((card) => ({ card, y: 0 })),
      -middle.width - GAPS.across,
    ),
    middle,
    ...columnAfter([middle], after),
  ]);
}

/** Breadth first from the start, then from each global node, then from what neither reaches. */
function walk(graph: Graph): { columns: GraphNode[][]; arrivals: Set<GraphEdge> } {
  const nodes = graph.nodes.filter((node) => !node.isOutside);
  const edges = graph.edges.filter(isConnected);
  const [outOf, into] = [edgesBy('from', edges), edgesBy('to', edges)];
  const entries = new Set([
    ...nodes.filter((node) => node.isStart),
    ...nodes.filter((node) => node.globalCondition !== undefined),
  ]);
  const waiting = new Map(nodes.map((node) => [node.id, node]));
  const columns: GraphNode[][] = [];
  const arrivals = new Set<GraphEdge>();

  for (const root of [...entries, ...nodes.filter(({ id }) => !into.has(id)), ...nodes]) {
    const queue = waiting.delete(root.id) ? [{ node: root, depth: 0 }] : [];
    for (const { node, depth } of queue) {
      (columns[depth] ??= []).push(node);
      for (const edge of outOf.get(node.id) ?? []) {
        const next = waiting.get(edge.to);
        if (next && !entries.has(next)) {
          waiting.delete(next.id);
          arrivals.add(edge);
          queue.push({ node: next, depth: depth + 1 });
        }
      }
    }
  }
  return { columns, arrivals };
}

/** Each card stands as near as it can to the first row whose cable leads to it. */
function columnAfter(previous: readonly (Card & Box)[], cards: readonly Card[]): (Card & Box)[] {
  const rows = previous.flatMap(({ exits, y }) =>
    exits.filter(({ form }) => form === 'cable').map(({ edge, top }) => ({ edge, y: y + top })),
  );
  const wishes = cards.map((card) => {
    const row = rows.find(({ edge }) => edge.to === card.node.id);
    return { card, y: (row?.y ?? 0) - HEADER_HEIGHT / 4 };
  });
  const x = previous[0] ? previous[0].x + previous[0].width + GAPS.across : 0;
  return stacked(
    wishes.toSorted((upper, lower) => upper.y - lower.y),
    x,
  );
}

/** Cards that would overlap join into a pile, which lies where they wish to be on average. */
function stacked(wishes: readonly Wish[], x: number): (Card & Box)[] {
  const piles: { cards: Card[]; top: number; height: number }[] = [];
  for (const { card, y } of wishes) {
    let pile = { cards: [card], top: y, height: card.height + GAPS.down };
    for (
      let above = piles.at(-1);
      above && above.top + above.height > pile.top;
      above = piles.at(-1)
    ) {
      const cards = [...above.cards, ...pile.cards];
      const overlap = above.top + above.height - pile.top;
      const top = above.top - (overlap * pile.cards.length) / cards.length;
      pile = { cards, top, height: above.height + pile.height };
      piles.pop();
    }
    piles.push(pile);
  }
  return piles.flatMap(({ cards, top }) => {
    let y = top;
    return cards.map((card) => {
      const placed = { ...card, x, y };
      y += card.height + GAPS.down;
      return placed;
    });
  });
}
