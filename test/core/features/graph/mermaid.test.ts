import fc from 'fast-check';
import { expect, test } from 'vitest';
import { edgeIdFor, nodeIdOf } from '../../../../core/features/graph/agent-graph';
import { subgraph } from '../../../../core/features/graph/graph';
import { toMermaid } from '../../../../core/features/graph/mermaid';
import { END_CALL, graphWith, state } from './graphs';

test('draws the start, endings, tools, conditions, passed values and missing states', () => {
  const edge = {
    destination_state_name: 'end',
    description: 'The caller\n is done.',
    parameters: { type: 'object', properties: { day: {}, party_size: {} } },
  };
  const graph = graphWith([state('welcome', edge, 'gone'), { name: 'end', tools: [END_CALL] }]);
  expect(toMermaid(graph)).toBe(`flowchart TD
  start((start))
  s0["welcome"]
  s1(["end<br>calls end_call"])
  s2["gone<br>(no such state)"]
  s0 -->|"The caller is done.<br>passes day, party_size"| s1
  s0 -.-> s2
  start --> s0
  style s2 stroke:#e5534b,stroke-dasharray:4 4
`);
});

test('draws a part of a graph, with marks', () => {
  const graph = graphWith([state('a', 'b'), state('b', 'a', 'c'), state('c', 'b')]);
  const [b, c] = ['b', 'c'].map(nodeIdOf);
  const marks = new Map([
    [c, 'added'],
    [edgeIdFor('c', 'b'), 'changed'],
  ]);
  expect(toMermaid(subgraph(graph, new Set([b, c])), marks)).toBe(`flowchart TD
  s0["b"]
  s1["c<br>(added)"]
  s0 --> s1
  s1 -->|"(changed)"| s0
  style s1 stroke:#2da44e,stroke-width:3px
  linkStyle 1 stroke:#d4a72c,stroke-width:3px
`);
});

test.each([
  ['a"]-->b', 'a#34;#93;--#62;b'],
  ['<b>&amp;', '#60;b#62;#38;amp#59;'],
  ['one\r\ntwo', 'one two'],
  ['%%{init}', '#37;#37;#123;init#125;'],
  ['`_a_ *b*`', '#96;#95;a#95; #42;b#42;#96;'],
  ['1. first', '1#46; first'],
  ['direction LR', 'direction#32;LR'],
  ['予約_café', '予約_café'],
  ['', '(no name)'],
])('the name %j stays text', (name, label) => {
  expect(toMermaid(graphWith([state(name)])).split('\n')[2]).toBe(`  s0["${label}"]`);
});

test('no name or description gets out of its quotes', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(text, text, (name, description) => {
      const edge = { destination_state_name: name, description: `x${description}` };
      const diagram = toMermaid(graphWith([state(name, edge)]));
      expect(diagram.replace(/"[^"<>`%|\n]+"/g, 'TEXT')).toBe(
        'flowchart TD\n  start((start))\n  s0[TEXT]\n  s0 -->|TEXT| s0\n  start --> s0\n',
      );
    }),
  );
});
