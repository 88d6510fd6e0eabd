import { expect, test } from 'vitest';
import { edgeIdFor } from '../../../../core/features/graph/agent-graph';
import { conditionOf } from '../../../../core/features/graph/edge-words';
import { toMermaid } from '../../../../core/features/graph/mermaid';
import { neighbours } from '../../../../core/features/graph/neighbourhood';
import { search } from '../../../../core/features/graph/search';
import { agentOf, BIKE_HIRE, edge, flowWith, graphOfFlow, talk } from './flows';

const GRAPH = graphOfFlow(BIKE_HIRE);

const nodeNamed = (label) => GRAPH.nodes.find((node) => node.label === label);

function edgesOf({ nodes, edges }) {
  const labelOf = (id) => nodes.find((node) => node.id === id)?.label ?? '-';
  return edges.map(
    (each) => `${labelOf(each.from)} > ${labelOf(each.to)}: ${conditionOf(each).text}`,
  );
}

test('nodes have names and kinds, and only an end outside a component ends the call', () => {
  const told = ({ label, kind, isEnding }) => `${label}: ${kind}${isEnding ? ', ends' : ''}`;
  expect(GRAPH.nodes.map(told)).toEqual([
    'Welcome: say',
    'Ask what for: talk',
    'Note the days: extract',
    'Long hire?: branch',
    'Take payment: component',
    'Reserve: function',
    'Front desk: transfer, ends',
    'Goodbye: end, ends',
    'Opening hours: talk',
    'Ask for the card: talk',
    'Paid: leave',
  ]);
});

test('every exit is an edge, connected or not, and a global node adds none', () => {
  expect(edgesOf(GRAPH)).toEqual([
    'Welcome > Ask what for: always',
    'Ask what for > Note the days: They want a bike',
    'Ask what for > Note the days: They want a tandem',
    'Ask what for > -: They want a repair',
    'Note the days > Long hire?: else',
    'Long hire? > Front desk: if {{days}} > 7',
    'Long hire? > Take payment: else',
    'Take payment > Ask for the card: enters Payment',
    'Take payment > Reserve: else',
    'Reserve > Goodbye: else',
    'Front desk > Goodbye: on failure',
    'Opening hours > -: They have their answer',
    'Ask for the card > Paid: They have paid',
  ]);
});

test('an overlay can mark one of two edges with the same ends', () => {
  const { id, exits } = agentOf(BIKE_HIRE).stages[1];
  const marked = GRAPH.edges.filter((each) => each.id === edgeIdFor(id, exits[1].id));
  expect(marked.map(({ condition }) => condition)).toEqual(['They want a tandem']);
});

test('a destination that does not exist is missing from the component that names it', () => {
  const component = { name: 'Part', nodes: [talk('inner', 'Inner', [edge('outer')])] };
  const { nodes } = graphOfFlow(flowWith([talk('outer', 'Outer')], { components: [component] }));
  expect(nodes[2]).toMatchObject({ label: 'outer', isMissing: true, component: { label: 'Part' } });
});

test('a type that is a key of every object is unknown', () => {
  const flow = flowWith([talk('a', 'A'), { id: 'b', type: 'constructor' }]);
  expect(graphOfFlow(flow).nodes[1]).toMatchObject({ label: 'b', kind: 'unknown' });
});

test('the neighbours of a node keep only its own edges', () => {
  expect(edgesOf(neighbours(GRAPH, nodeNamed('Long hire?').id))).toEqual([
    'Note the days > Long hire?: else',
    'Long hire? > Front desk: if {{days}} > 7',
    'Long hire? > Take payment: else',
  ]);
});

test.each([
  ['CARD ask', ['Ask for the card']],
  ['days', ['Note the days', 'Long hire?']],
  ['bike', ['Reserve', 'Ask what for']],
  ['hello', ['Welcome']],
  ['global', ['Opening hours']],
  ['.*', []],
  [' ', []],
])('a search for "%s" gives names first and conditions last', (query, labels) => {
  expect(search(GRAPH, query).map(({ node }) => node.label)).toEqual(labels);
});

test('Mermaid shows kinds, globals, components and loose ends', () => {
  const lines = toMermaid(GRAPH).split('\n  ');
  expect(lines).toEqual(
    expect.arrayContaining([
      's3{{"Long hire?<br>(Branch)"}}',
      's5[/"Reserve<br>(Function)<br>calls reserve_bike"/]',
      's8["Opening hours<br>from anywhere, when They ask when we open"]',
      's1 -.->|"They want a repair"| e3>"Not connected"]',
      's3 -.->|"else"| s4',
    ]),
  );
  const from = lines.indexOf('subgraph c1["Payment"]');
  expect(lines.slice(from + 1, from + 4)).toEqual([
    's9["Ask for the card"]',
    's10(["Paid<br>(Component end)"])',
    'end',
  ]);
});
