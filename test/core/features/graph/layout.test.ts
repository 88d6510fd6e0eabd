import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeIdOf } from '../../../../core/features/graph/agent-graph';
import { crossingsIn } from '../../../../core/features/graph/crossings';
import { edgeForms } from '../../../../core/features/graph/edge-forms';
import { layOut } from '../../../../core/features/graph/layout';
import { isDrawnWhole, neighbourhood } from '../../../../core/features/graph/neighbourhood';
import { clip, estimateWidth, FONTS, wrap } from '../../../../core/features/graph/text';
import { graphWith, state } from './graphs';

const OPTIONS = { measure: estimateWidth, isCompact: false };

function formsOf(...states) {
  const graph = graphWith(states);
  const forms = edgeForms(graph);
  return graph.edges.map((edge) => forms.get(edge.id));
}

/** Each state leads to the next, and back to the first. */
function chain(length) {
  return graphWith(
    Array.from({ length }, (_, at) => state(`s${at}`, `s${(at + 1) % length}`, 's0')),
  );
}

function overlap(one, other) {
  const meet = (at, size) => one[at] < other[at] + other[size] && other[at] < one[at] + one[size];
  return meet('x', 'width') && meet('y', 'height');
}

test('ways back are rows, and ways on are lines', () => {
  expect(formsOf(state('a', 'b'), state('b', 'c', 'a'), state('c', 'b', 'c'))).toEqual([
    'line',
    'line',
    'back',
    'back',
    'back',
  ]);
});

test('a state that every other leads to gets a line only from the level above', () => {
  const steps = [...'abcdef'].map((name, at) => state(name, 'bcdefg'[at], 'help'));
  expect(formsOf(...steps, state('g', 'help'), state('help')).join(' ')).toBe(
    `${'line jump '.repeat(6)}line`,
  );
});

test('branches stand in the order of the file', () => {
  const graph = graphWith([state('a', 'b', 'c', 'd'), state('b'), state('c'), state('d')]);
  const branches = layOut(graph, OPTIONS).cards.slice(1);
  const leftToRight = branches.toSorted((one, other) => one.x - other.x);
  expect(leftToRight.map((card) => card.title)).toEqual(['b', 'c', 'd']);
});

test.each([
  [0, [state('a', 'b', 'c'), state('b', 'd', 'e'), state('c', 'd', 'e'), state('d', 'e')]],
  [0, [state('a', 'b', 'c'), state('b', 'd'), state('c', 'e', 'd')]],
  [1, [state('a', 'b', 'c'), state('b', 'd', 'e'), state('c', 'd', 'e')]],
])('lines cross only as often as they must: %i', (crossings, states) => {
  expect(crossingsIn(layOut(graphWith(states), OPTIONS).lines)).toBe(crossings);
});

test('in any graph each edge shows once, lines run down between their cards, and nothing overlaps', () => {
  const edge = fc.record({
    destination_state_name: fc.nat(12).map(String),
    description: fc.oneof(fc.constant(''), fc.lorem({ maxCount: 20 })),
  });
  fc.assert(
    fc.property(fc.array(fc.array(edge, { maxLength: 5 }), { minLength: 1 }), (lists) => {
      const graph = graphWith(lists.map((edges, at) => state(String(at), ...edges)));
      const { cards, lines } = layOut(graph, OPTIONS);
      const shown = [...lines, ...cards.flatMap((card) => card.exits)].map(({ edge }) => edge.id);
      expect(shown.sort()).toEqual(graph.edges.map(({ id }) => id).sort());

      for (const { edge, stretches } of lines) {
        const [from, to] = [edge.from, edge.to].map((id) =>
          cards.find(({ node }) => node.id === id),
        );
        expect([stretches[0].top, stretches.at(-1).top]).toEqual([from.y + from.height, to.y]);
        expect(to.y).toBeGreaterThan(from.y + from.height);
      }
      const boxes = [...cards, ...lines.map((line) => line.caption).filter(({ width }) => width)];
      expect(
        boxes.filter((box, at) => boxes.slice(at + 1).some((other) => overlap(box, other))),
      ).toEqual([]);
    }),
    { numRuns: 50 },
  );
});

test('a graph is drawn whole up to 150 states', () => {
  expect([150, 151].map((size) => isDrawnWhole(chain(size)))).toEqual([true, false]);
});

test('a neighbourhood holds the nearest states, and edges out of it are rows', () => {
  const { cards } = layOut(neighbourhood(chain(10_000), nodeIdOf('s5000')), OPTIONS);
  expect(cards.map((card) => card.title)).toEqual(
    Array.from({ length: 20 }, (_, at) => `s${4990 + at}`),
  );
  expect(cards.at(-1).exits.map(({ form, title }) => `${form} ${title}`)).toEqual([
    'jump s5010',
    'back s0',
  ]);
});

test('text is wrapped at spaces and cut with an ellipsis', () => {
  const measure = (text) => text.length;
  expect(wrap('one two three four five six', 10, 2, measure)).toEqual(['one two', 'three fou…']);
  expect(wrap('a'.repeat(100_000), 5, 2, measure)).toEqual(['aaaa', 'aaaa…']);
  expect(wrap('book_visit', 7, 2, measure)).toEqual(['book_', 'visit']);
  expect(wrap('identify_patient', 9, 2, measure)).toEqual(['identify_', 'patient']);
  expect(clip('😀😀😀', 4, FONTS.body, measure)).toBe('😀…');
});
