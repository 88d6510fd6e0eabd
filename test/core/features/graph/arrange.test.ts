import { expect, test } from 'vitest';
import { nodeIdOf } from '../../../../core/features/graph/agent-graph';
import { arrange } from '../../../../core/features/graph/arrange';
import { cablesIn } from '../../../../core/features/graph/cables';
import { neighbourhood } from '../../../../core/features/graph/neighbourhood';
import { positionsOf } from '../../../../core/features/graph/positions';
import { estimateWidth } from '../../../../core/features/graph/text';
import { agentOf, BIKE_HIRE, denseFlow, edge, flowWith, graphOfFlow, talk } from './flows';
import { agentWith, state } from './graphs';

const layoutOf = (graph, view = {}) =>
  arrange(graph, view, { measure: estimateWidth, isCompact: false });

const cardIn = ({ cards }, key) => cards.find(({ node }) => node.id === nodeIdOf(key));

const at = (x, y) => ({ display_position: { x, y } });

const overlap = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

const holds = (outer, { x, y, width, height }) =>
  x >= outer.x &&
  y >= outer.y &&
  x + width <= outer.x + outer.width &&
  y + height <= outer.y + outer.height;

const DASHBOARD = { asDashboard: true };

test.each([
  ['a small flow', BIKE_HIRE, {}],
  ['a dense flow', denseFlow(90), {}],
  ['nodes in one spot', denseFlow(20, () => at(5, 5)), DASHBOARD],
  ['gaps in the positions', denseFlow(60, (n) => n % 3 && at(n * -37.5, n % 7)), DASHBOARD],
  ['huge positions', denseFlow(6, (n) => at((-1) ** n * 1e308, n * 1e300)), DASHBOARD],
  ['no positions', BIKE_HIRE, DASHBOARD],
])('every node and edge is shown once, and no card covers another: %s', (_, flow, view) => {
  const graph = graphOfFlow(flow);
  const { cards, lines, width, height } = layoutOf(graph, view);
  const ids = (items) => items.map(({ id }) => id).sort();
  const drawn = [...lines, ...cards.flatMap(({ exits }) => exits)].map((each) => each.edge);
  expect(ids(cards.map(({ node }) => node))).toEqual(ids(graph.nodes));
  expect(ids(drawn)).toEqual(ids(graph.edges));
  expect(cards.filter((card) => !holds({ x: 0, y: 0, width, height }, card))).toEqual([]);
  expect(
    cards.filter((one) => cards.some((other) => one !== other && overlap(one, other))),
  ).toEqual([]);
});

test('a frame holds the nodes of its component and no others', () => {
  const { cards, frames } = layoutOf(graphOfFlow(BIKE_HIRE));
  const inside = (frame) => cards.filter((card) => holds(frame, card)).map(({ title }) => title);
  expect(frames.map((frame) => [frame.title, inside(frame)])).toEqual([
    ['Payment', ['Ask for the card', 'Paid']],
  ]);
});

test('in a dense flow one cable leads to each node, and none cross', () => {
  const cables = cablesIn(layoutOf(graphOfFlow(denseFlow(90)))).filter(({ isShown }) => isShown);
  const cross = (one, other) =>
    one.from.x === other.from.x && one.from.y < other.from.y && one.to.y > other.to.y;
  expect(new Set(cables.map((cable) => cable.edge.to)).size).toBe(89);
  expect(cables.filter((one) => cables.some((other) => cross(one, other)))).toEqual([]);
});

test("the dashboard's order is kept, and a node without a position follows its way in", () => {
  const flow = flowWith([
    talk('a', 'A', [], at(900, -400)),
    talk('b', 'B', [edge('new')], at(-50_000, 300)),
    talk('new', 'New'),
  ]);
  const layout = layoutOf(graphOfFlow(flow), DASHBOARD);
  const [a, b, added] = ['a', 'b', 'new'].map((key) => cardIn(layout, key));
  expect([a.x > b.x, a.y < b.y, added.x > b.x, added.y]).toEqual([true, true, true, b.y]);
  expect(layout.width).toBeLessThan(1000);
});

test('neighbours stand on the left if they only lead in, and count their other edges', () => {
  const layout = layoutOf(graphOfFlow(denseFlow(30)), { neighboursOf: nodeIdOf('n10') });
  const side = (card) => Math.sign(card.x - cardIn(layout, 'n10').x);
  const keysOn = (wanted) =>
    layout.cards.filter((card) => side(card) === wanted).map(({ node }) => node.key);
  expect([keysOn(-1), keysOn(1)]).toEqual([
    ['n5', 'n8', 'n9'],
    ['n11', 'n12', 'n15', 'n0'],
  ]);
  expect(cardIn(layout, 'n5').footnote).toBe('3 other edges');
});

test('a part of a flow that is too large has a card for each node inside it', () => {
  const part = neighbourhood(graphOfFlow(denseFlow(400)), nodeIdOf('n200'));
  expect(layoutOf(part).cards).toHaveLength(20);
});

test('each state of an agent of any size gets a position, to the right of the one before', () => {
  const states = Array.from({ length: 1000 }, (_, n) => state(`s${n}`, `s${n + 1}`));
  const positions = positionsOf(agentOf(agentWith(states)));
  const across = [...positions.values()].map(({ x }) => x);
  expect([...positions.keys()]).toEqual(states.map(({ name }) => name));
  expect(across.every((x, index) => index === 0 || x > across[index - 1])).toBe(true);
});
