import { expect, test } from 'vitest';
import { bakery, bakeryAt } from '../../../support/bakery-flow';
import { edgeTo, equation } from '../../../support/flow-builder';
import { textOf } from '../../../support/marked';
import { accept, labelsAt, proposalsAt } from './completing';

const TEXT = textOf(bakery());
const typed = (old, marked) => TEXT.replace(old, () => marked);

test.each(['"$0"', '"Bil$0"', '"Bil$0', '$0'])('a name inserts its id at %s', async (marked) => {
  expect(await accept(typed('"node-6"', marked), 'Billing')).toBe(TEXT);
});

test('namesakes are told apart by their ids, and either can be typed', async () => {
  const proposals = await proposalsAt(bakeryAt('"start_node_id": "$0node-1"'));
  expect(proposals.filter(({ label }) => label === 'Conversation')).toMatchObject([
    { detail: 'node-1', filterText: 'Conversation node-1' },
    { detail: 'node-8', filterText: 'Conversation node-8' },
  ]);
});

test.each([
  ['a component has its own nodes', '"start_node_id": "$0node-2"', ['Locate', 'done']],
  ['a node is no destination of its own', '"destination_node_id": "$0done"', ['done']],
  [
    "an example has its node's destinations and the global nodes",
    '"example-1",\n          "destination_node_id": "$0',
    ['Take Order', 'Billing', 'Conversation'],
  ],
  ['a component by its name', '"component_id": "$0', ['Delivery']],
])('%s', async (_, marked, labels) => {
  expect(await labelsAt(bakeryAt(marked))).toEqual(labels);
});

test.each([
  [/(?<="tool_id": )"tool-1"(?=,\s+"tool_type)/, '"$0"'],
  [/(?<="tool_ids": \[\s+)"tool-1"/, '"$0"'],
  [/(?<="tool_ids": \[\s+)"tool-1"/, '$0'],
])("a tool's name inserts its id at %s %s", async (place, marked) => {
  expect(await labelsAt(typed(place, marked))).toEqual(['check_stock']);
  expect(await accept(typed(place, marked), 'check_stock')).toBe(TEXT);
});

test('prose gets the names of destinations, and words that are said as written get none', async () => {
  expect(await labelsAt(bakery('Go to $0'))).toEqual(['Take Order', 'Billing']);
  const flow = bakery('Go to $0');
  flow.nodes[0].instruction.type = 'static_text';
  expect(await labelsAt(flow)).toEqual([]);
});

test("an operand gets the variables, with a flow's own system variables", async () => {
  const proposals = await proposalsAt(typed('"left": "in_stock"', '"left": "{{$0"'));
  const labels = proposals.map(({ label }) => label);
  expect(proposals[0]).toMatchObject({ label: 'loaf_size', detail: 'node Take Order' });
  expect(labels).toContain('previous_node');
  expect(labels).not.toContain('previous_agent_state');
});

test("a node's edges are offered what the node has just set, without a caveat", async () => {
  const flow = bakery();
  flow.nodes[1].edges = [edgeTo('node-9', equation([['{{$0', 'exists']]))];
  expect((await proposalsAt(flow))[0]).toMatchObject({
    label: 'loaf_size',
    detail: 'node Take Order',
  });
});
