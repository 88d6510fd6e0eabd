import { expect, test } from 'vitest';
import { hoverAt } from '../../../../core/features/hover/hover';
import { PLAIN_TEXT } from '../../../../core/features/output/markup';
import { bakery, bakeryAt } from '../../../support/bakery-flow';
import { edgeTo, equation } from '../../../support/flow-builder';
import { withCursor } from '../../../support/marked';

async function hover(marked, flow = bakery()) {
  const { file, agent, offset } = withCursor(bakeryAt(marked, flow));
  return (await hoverAt(file.tree, agent, offset, { inputs: undefined, markup: PLAIN_TEXT }))?.text;
}

test('a node shows the same by its id and by its name', async () => {
  expect(await hover('"$0Decide"')).toBe(await hover('"node-$04"'));
  expect(await hover('"node-$04"')).toMatchInlineSnapshot(`
    "Node Decide · branch

    Ways in
    - from Check Shelf: Else

    Ways out
    - to Price: {{loaf_size}} == "large" and {{in_stock}} exists
    - to Billing: {{previous_node}} == "Check Shelf"
    - to Conversation: Else"
  `);
});

test('a node says what it runs and sets', async () => {
  expect(await hover('"node-$03"')).toContain('Runs: check_stock · Sets: in_stock');
  expect(await hover('"$0Deliver"')).toContain('Runs: Delivery');
});

test('a global node shows its condition', async () => {
  const text = await hover('"node-$08"');
  expect(text).toMatch(/^Node Conversation · conversation · \d+ tokens/);
  expect(text).toContain('Global: They ask for help.');
  expect(text).toContain('- not connected: Later.');
});

test('a tool names its nodes, and a component its start', async () => {
  expect(await hover('"tool-$01"')).toMatch(/^Tool check_stock · custom · in Check Shelf, Billing/);
  expect(await hover('"part-$01"')).toBe(
    'Component Delivery · starts at Locate\n\nNodes: Locate, done',
  );
});

test('a variable names the node that sets it, and a route that does not', async () => {
  expect(await hover('a {{loaf_$0size')).toMatchInlineSnapshot(`
    "Variable loaf_size

    Set on some routes to this node. Not on Conversation → Billing.

    Set by
    - the node Take Order: How large.

    Always set in: Check Shelf, Decide, Price, Deliver, Locate, done
    Sometimes set in: Billing, Conversation, End Call"
  `);
});

test('an equation reads as a formula, above what is known of the word at the cursor', async () => {
  const formula = 'Equation · to Price\n\n{{loaf_size}} == "large" and {{in_stock}} exists';
  expect(await hover('"lar$0ge"')).toBe(formula);
  expect(await hover('"left": "in_$0stock"')).toContain(`${formula}\n\nVariable in_stock`);
});

test('a long equation is a list', async () => {
  const flow = bakery();
  const terms = ['1', '2', 'x'].map((value) => ['{{n}}', '!=', value]);
  flow.nodes[3].edges[0].transition_condition = equation(terms, '||');
  expect(await hover('"!$0="', flow)).toContain(
    'If any of these holds\n- {{n}} != 1\n- {{n}} != 2\n- {{n}} != "x"',
  );
});

test("a node's edges see what the node has just set", async () => {
  const flow = bakery();
  flow.nodes[1].edges = [edgeTo('node-9', equation([['{{loaf_size}}', '==', 'none']]))];
  expect(await hover('"left": "{{loaf_$0size', flow)).toContain('This node sets it before');
});

test('a shared tool is not said to apply in every node', async () => {
  const flow = bakery();
  flow.tools[0].url += '/{{loaf_size}}';
  expect(await hover('/{{loaf_$0size', flow)).toMatch(/^Variable loaf_size\n\nSet by/);
});
