import { expect, test } from 'vitest';
import { END_CALL, graphWith, state } from './graphs';

const labels = (graph, flag) => graph.nodes.filter((node) => node[flag]).map((node) => node.label);

test('the start is the named state, or else the first', () => {
  const states = [state('a'), state('b')];
  expect(labels(graphWith(states), 'isStart')).toEqual(['a']);
  expect(labels(graphWith(states, { starting_state: 'b' }), 'isStart')).toEqual(['b']);
});

test('a starting state that does not exist is a missing start', () => {
  const graph = graphWith([state('a', 'gone')], { starting_state: 'gone' });
  expect(graph.nodes.slice(1)).toMatchObject([{ label: 'gone', isStart: true, isMissing: true }]);
});

test('a state is an ending if it has an ending tool, or if only a general one leads out', () => {
  const states = [state('a', 'b', 'c'), { ...state('b', 'a'), tools: [END_CALL] }, state('c')];
  expect(labels(graphWith(states), 'isEnding')).toEqual(['b']);
  expect(labels(graphWith(states, { general_tools: [END_CALL] }), 'isEnding')).toEqual(['b', 'c']);
});

test('repeated, absent and odd names all get ids of their own', () => {
  const { nodes, edges } = graphWith([
    state('a', 'a', 'a', {}, 'nowhere', '__proto__'),
    state('a', 'a'),
    state('a#2'),
    state(undefined),
    state(undefined),
    state('__proto__'),
  ]);
  expect([nodes.length, edges.length]).toEqual([8, 6]);
  expect(new Set([...nodes, ...edges].map(({ id }) => id)).size).toBe(14);
  expect(labels({ nodes }, 'isMissing')).toEqual(['(no name)', 'nowhere']);
});

test('ids survive reordering', () => {
  const ids = ({ nodes, edges }) => [...nodes, ...edges].map(({ id }) => id).sort();
  const states = [state('a', 'b'), state('b', 'a')];
  expect(ids(graphWith(states.toReversed()))).toEqual(ids(graphWith(states)));
});
