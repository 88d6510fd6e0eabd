import {
  Graph as Dagre,
  layout as runDagre,
  type EdgeLabel,
  type GraphLabel,
  type NodeLabel,
} from '@dagrejs/dagre';
import { captionOf, cardOf, type Caption, type Card, type Exit } from './cards';
import type { Size, TextOptions } from './cards';
import { crossingsIn, shuffled } from './crossings';
import { edgeForms } from './edge-forms';
import { edgesBy, isConnected, isFlowGraph } from './graph';
import type { ConnectedEdge, Graph, Point } from './graph';

/** `x` and `y` are its top left corner. */
export interface Box extends Point, Size {}

export interface Layout extends Size {
  readonly cards: readonly (Card & Box)[];
  readonly lines: readonly Line[];
  /** Around the nodes of each component. */
  readonly frames?: readonly Frame[];
}

export interface Frame extends Box {
  readonly title: string;
}

export interface Line {
  readonly edge: ConnectedEdge;
  /** Vertical stretches, from top to bottom. The line curves from each to the next. */
  readonly stretches: readonly Stretch[];
  readonly caption: Caption & Box;
}

export interface Stretch {
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
}

const SPACING = { nodesep: 20, edgesep: 14, ranksep: 56, marginx: 16, marginy: 20 };
const PORT_GAP = 16;
const MAX_EXITS = 8;
const MAX_RETRIES = 8;
/** How many lines all retries together may place. */
const RETRY_BUDGET = 120;
/** Up to this many nodes there is room to spare for longer texts. */
const SMALL_GRAPH = 10;

/** Places a graph from top to bottom. It must be within `MAX_DRAWN`, or this takes too long. */
export function layOut(graph: Graph, options: TextOptions): Layout {
  const { cards, edges } = sortOut(graph, options);
  const captioned = edges.map((edge) => ({ edge, caption: captionOf(edge, options) }));
  // Dagre puts the last of a node's edges on the left, and people expect the first there.
  let best = place(cards, captioned.toReversed());
  // It also misses crossings that are easy to avoid, and which ones depends on the order given.
  const retries = Math.min(MAX_RETRIES, Math.floor(RETRY_BUDGET / edges.length));
  for (let seed = 1; seed <= retries && crossingsIn(best.lines) > 0; seed++) {
    const other = place(cards, shuffled(captioned, seed));
    best = crossingsIn(other.lines) < crossingsIn(best.lines) ? other : best;
  }
  return best;
}

function place(
  cards: readonly Card[],
  edges: readonly { edge: ConnectedEdge; caption: Caption }[],
): Layout {
  // Dagre keeps ids as keys of plain objects, so it gets numbers in their place.
  const keys = new Map(cards.map(({ node }, index) => [node.id, `n${index}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const dagre = new Dagre<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const whole: GraphLabel = { ...SPACING };
  dagre.setGraph(whole);

  const cardSpots = cards.map((card) => {
    const spot: NodeLabel = { width: card.width, height: card.height };
    dagre.setNode(keyOf(card.node.id), spot);
    return { card, spot };
  });
  const lineSpots = edges.map(({ edge, caption }, index) => {
    const spot: EdgeLabel = { width: caption.width, height: caption.height, labelpos: 'c' };
    dagre.setEdge(keyOf(edge.from), keyOf(edge.to), spot, `e${index}`);
    return { edge, caption, spot };
  });
  runDagre(dagre, { useDynamic: false });

  const rowAt = rowsOf([...cardSpots, ...lineSpots].map(({ spot }) => spot));
  const placed = cardSpots.map(({ card, spot: { x = 0, y = 0 } }) => ({
    ...card,
    x: Math.round(x - card.width / 2),
    y: Math.round(rowAt(y).top),
    rowBottom: rowAt(y).bottom,
  }));
  const middles = lineSpots.map(({ edge, caption, spot }): Line => {
    const points = spot.points?.slice(1, -1) ?? [];
    const { x = points[0]?.x ?? 0, y = points[0]?.y ?? 0 } = spot;
    return {
      edge,
      stretches: points.map((point) => ({ x: point.x, ...rowAt(point.y) })),
      caption: { ...caption, x: x - caption.width / 2, y: y - caption.height / 2 },
    };
  });
  return {
    width: Math.ceil(whole.width ?? 0),
    height: Math.ceil(whole.height ?? 0),
    cards: placed,
    lines: attach(middles, placed),
  };
}

/** A card for each node, with the edges that are rows on it, and the edges that are lines. */
function sortOut(graph: Graph, options: TextOptions): { cards: Card[]; edges: ConnectedEdge[] } {
  const forms = edgeForms(graph);
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const outOf = edgesBy('from', graph.edges);
  const room = {
    // Most of a flow's nodes have more edges than a state.
    mostExits: isFlowGraph(graph) ? Infinity : MAX_EXITS,
    exitLines: graph.nodes.length <= SMALL_GRAPH ? 2 : 1,
  };
  const exitsOf = (id: string): Exit[] =>
    (outOf.get(id) ?? []).flatMap((edge) => {
      const form = forms.get(edge.id) ?? 'back';
      const destination = isConnected(edge) ? nodes.get(edge.to) : undefined;
      return form === 'line' ? [] : [{ edge, form, destination }];
    });
  return {
    cards: graph.nodes
      .filter((node) => !node.isOutside)
      .map((node) => cardOf(node, exitsOf(node.id), room, options)),
    edges: graph.edges.filter(isConnected).filter((edge) => forms.get(edge.id) === 'line'),
  };
}

/** Dagre centres boxes in rows. A line that runs straight through each row can touch no box. */
function rowsOf(spots: readonly EdgeLabel[]): (y: number) => Omit<Stretch, 'x'> {
  const heights = new Map<number, number>();
  for (const { y = 0, height = 0 } of spots) {
    heights.set(y, Math.max(heights.get(y) ?? 0, height));
  }
  return (y) => {
    const half = (heights.get(y) ?? 0) / 2;
    return { top: y - half, bottom: y + half };
  };
}

/** Joins each line to its two cards, at points of its own and in an order in which none cross. */
function attach(lines: Line[], cards: readonly (Card & Box & { rowBottom: number })[]): Line[] {
  const firsts = new Map<Line, Stretch>();
  const lasts = new Map<Line, Stretch>();
  for (const card of cards) {
    const leaving = lines.filter(({ edge }) => edge.from === card.node.id);
    const arriving = lines.filter(({ edge }) => edge.to === card.node.id);
    for (const [line, x] of ports(card, leaving, 0)) {
      firsts.set(line, { x, top: card.y + card.height, bottom: card.rowBottom });
    }
    for (const [line, x] of ports(card, arriving, -1)) {
      lasts.set(line, { x, top: card.y, bottom: card.y });
    }
  }
  return lines.map((line) => ({
    ...line,
    stretches: [firsts.get(line) ?? [], line.stretches, lasts.get(line) ?? []].flat(),
  }));
}

/** Where the lines meet a side of the card, given which of their stretches is next to it. */
function ports(card: Box, lines: readonly Line[], nearest: 0 | -1): [Line, number][] {
  const xOf = (line: Line): number => line.stretches.at(nearest)?.x ?? 0;
  const gap = Math.min(PORT_GAP, card.width / (lines.length + 1));
  const first = card.x + card.width / 2 - (gap * (lines.length - 1)) / 2;
  return lines
    .toSorted((left, right) => xOf(left) - xOf(right))
    .map((line, index) => [line, first + index * gap]);
}
