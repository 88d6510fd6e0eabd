import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { checkShape } from '../../../core/dialects/shape/check-shape';
import { redirectEdge } from '../../../core/edits/edges';
import { edgeKindsFor } from '../../../core/edits/flows/flow-edges';
import { nodeTypesIn, retypeNode } from '../../../core/edits/flows/nodes';
import { stringAtPath } from '../../../core/edits/paths';
import { toEdits } from '../../../core/edits/to-edits';
import { addDefault } from '../../../core/edits/variables';
import { isInProse, readyRefactorsAt } from '../../../core/features/fixes/code-actions';
import { newExit, newStage, stageDeletion } from '../../../core/features/refactors/refactors';
import { applyEdits } from '../../../core/syntax/text-edit';
import { LOOK_UP, node, say, skip, talk } from '../../support/flow-builder';
import { dialgemFlow, edge, retellFlow } from '../../support/flow-parts';
import { withCursor } from '../../support/marked';

/** What each refactor at the cursor makes of the flow, by title. */
function refactors(source) {
  const { text, file, offset } = withCursor(source);
  return Object.fromEntries(
    readyRefactorsAt(file, offset).map(({ title, edits }) => [
      title,
      JSON.parse(applyEdits(text, edits)),
    ]),
  );
}

/** Makes the refactor that `build` gives for the flow's agent. */
function after(flow, build) {
  const text = JSON.stringify(flow, null, 2);
  const { agent } = readAgentFile(text);
  const refactor = build(agent, ...agent.stages);
  const changed = applyEdits(text, toEdits(text, agent.node, refactor.changes));
  return { ...refactor, value: JSON.parse(changed), agent: readAgentFile(changed).agent };
}

const at = (x, y) => ({ display_position: { x, y } });
const example = (to) => ({ id: `for-${to}`, transcript: [], destination_node_id: to });

test('a node offers its refactors in names, and tells namesakes apart', () => {
  const nodes = [
    talk('n1', { name: 'Welcome', edges: [edge('e1', 'n2')] }),
    say('$0n2', 'Call look_up.', { name: 'Order', edges: [edge('e2', 'n1')] }),
    talk('n3', { name: 'Conversation' }),
    talk('n4', { name: 'Conversation' }),
  ];
  expect(Object.keys(refactors(retellFlow(nodes, { tools: [LOOK_UP] })))).toEqual([
    'Add an edge to "Conversation (n3)"',
    'Add an edge to "Conversation (n4)"',
    'Add an edge to a new node',
    'Add a node',
    'Make "Order" the start node',
    'Delete "Order" and 1 edge into it',
  ]);
});

describe('adding a node', () => {
  describe.each([retellFlow, dialgemFlow].map((flowOf) => flowOf([talk('a')])))('%#', (flow) => {
    const types = nodeTypesIn(readAgentFile(JSON.stringify(flow)).agent, undefined);

    test.each(types)('of type %s gives a sound one, with a string to select', (type) => {
      const { agent, focus } = after(flow, (old) => newStage(old, { type, name: 'Next step' }));
      const [, added] = agent.stages;

      expect([added.id, added.title, added.type.value]).toEqual(['next-step', 'Next step', type]);
      expect(checkShape(agent, added)).toEqual([]);
      expect(focus.map((path) => stringAtPath(agent, path).value)).toEqual([
        expect.stringMatching(/^(Next step)?$/),
      ]);
    });
  });

  test.each([
    ['to the right of its neighbour', [at(0.5, 10), at(900, 0)], { x: 401, y: 10 }],
    ['below those that are there', [at(0, 0), at(450, 500), at(380, 100)], { x: 400, y: 900 }],
    ['after all others if its neighbour has no place', [{}, at(700, 50)], { x: 1100, y: 50 }],
    ['somewhere if none has a place', [{}], { x: 400, y: 0 }],
  ])('puts it %s', (_name, places, expected) => {
    const flow = retellFlow(places.map((place, index) => talk(`n${index}`, place)));
    const { value } = after(flow, (agent, beside) => newStage(agent, { beside }));
    expect(value.nodes.at(-1).display_position).toEqual(expected);
  });

  test('takes no id that a node has or an edge names', () => {
    const flow = retellFlow([talk('pay', { edges: [edge('e', 'pay-2')] })]);
    expect(after(flow, (agent) => newStage(agent, { name: 'Pay' })).agent.stages[1].id).toBe(
      'pay-3',
    );
  });

  test('starts an empty flow, or an empty component, there', () => {
    const flow = retellFlow([], { components: [{ name: 'Part', nodes: [] }] });
    const addTo = (component) =>
      after(flow, (agent) => newStage(agent, { component: agent.components[component] })).value;
    expect(addTo(-1).start_node_id).toBe('node-1');
    expect(addTo(0).components[0]).toMatchObject({
      start_node_id: 'node-1',
      nodes: [{ id: 'node-1' }],
    });
  });

  test('can bring a new tool along', () => {
    const details = { type: 'function', name: 'Charge', newTool: 'charge' } as const;
    const { value } = after(retellFlow([talk('a')]), (agent) => newStage(agent, details));
    expect(value.tools).toMatchObject([{ tool_id: 'tool-charge', name: 'charge' }]);
    expect(value.nodes[1].tool_id).toBe('tool-charge');
  });
});

describe('adding an edge', () => {
  const connect = (from, kind = undefined) =>
    after(retellFlow([from, talk('b', { edges: [edge('edge-1', 'a')] })]), (agent, a, b) =>
      newExit(agent, a, b, { kind }),
    ).value.nodes[0];

  test('gives it an id that the flow does not have', () => {
    expect(connect(talk('a')).edges).toEqual([edge('edge-2', 'b', '')]);
    expect(connect(talk('a'), 'else').else_edge).toEqual(edge('edge-2', 'b', 'Else'));
  });

  test('starts with an equation in a branch', () => {
    expect(connect(node('a', 'branch')).edges[0].transition_condition.type).toBe('equation');
  });

  test('connects a fixed edge that leads nowhere', () => {
    const transfer = node('a', 'transfer_call', { edge: edge('f', undefined, 'Transfer failed') });
    expect(connect(transfer).edge).toEqual(edge('f', 'b', 'Transfer failed'));
  });

  test.each([
    [talk('a'), ['model', 'equation', 'else', 'always', 'skip']],
    [talk('a', { edges: [edge('e', 'b')] }), ['model', 'equation', 'else']],
    [talk('a', skip('b')), []],
    [node('a', 'sms', { success_edge: edge('s', 'b'), failed_edge: edge('f') }), ['failure']],
    [node('a', 'end'), []],
  ])('offers only kinds that a call could take: %#', (from, kinds) => {
    expect(edgeKindsFor(readAgentFile(JSON.stringify(retellFlow([from]))).agent.stages[0])).toEqual(
      kinds,
    );
  });
});

describe('deleting', () => {
  test('a node takes the edges and examples that name it, and moves the start', () => {
    const flow = retellFlow([
      talk('gone', { edges: [edge('e0', 'c')] }),
      talk('b', {
        edges: [edge('e1', 'gone'), edge('e2', 'c'), edge('e3', 'gone')],
        else_edge: edge('e4', 'gone', 'Else'),
        finetune_transition_examples: [example('gone'), example('c')],
      }),
      node('c', 'branch', { else_edge: edge('e5', 'gone', 'Else') }),
    ]);
    const { value, outcome } = after(flow, stageDeletion);

    expect(value).toEqual({
      ...flow,
      start_node_id: 'c',
      nodes: [
        talk('b', { edges: [edge('e2', 'c')], finetune_transition_examples: [example('c')] }),
        node('c', 'branch', { else_edge: edge('e5', undefined, 'Else') }),
      ],
    });
    expect(outcome).toBe(
      'Deleted "gone" and 4 edges into it. Removed 1 example of that move. Calls now start in "c".',
    );
  });

  test("a component's node leaves a node of the flow with the same id alone", () => {
    const inner = [talk('x', { edges: [edge('e2', 'y')] }), talk('y')];
    const flow = retellFlow([talk('a', { edges: [edge('e1', 'x')] }), talk('x')], {
      components: [{ name: 'Part', start_node_id: 'x', nodes: inner }],
    });
    expect(after(flow, (agent, _a, _x, inPart) => stageDeletion(agent, inPart)).value).toEqual({
      ...flow,
      components: [{ name: 'Part', start_node_id: 'y', nodes: [talk('y')] }],
    });
  });

  test.each([
    ['goes with the last edge for it', [], {}, []],
    ['stays while another edge leads there', [edge('e2', 'b')], {}, [example('b')]],
    [
      'stays for a global node',
      [],
      { global_node_setting: { condition: 'Asked' } },
      [example('b')],
    ],
  ])('an edge: an example %s', (_name, others, ofDestination, examples) => {
    const edges = [edge('$0e1', 'b'), ...others];
    const from = talk('a', { edges, finetune_transition_examples: [example('b')] });
    const [changed] = refactors(retellFlow([from, talk('b', ofDestination)]))[
      'Delete the edge to "b"'
    ].nodes;
    expect(changed).toEqual(talk('a', { edges: others, finetune_transition_examples: examples }));
  });

  test("a branch's else edge disconnects it in Retell, and removes it in Dialgem", () => {
    const nodes = [node('a', 'branch', { else_edge: edge('$0e', 'b', 'Else') }), talk('b')];
    expect(refactors(retellFlow(nodes))['Disconnect the edge to "b"'].nodes[0].else_edge).toEqual(
      edge('e', undefined, 'Else'),
    );
    expect(refactors(dialgemFlow(nodes))['Delete the edge to "b"'].flow_config.nodes[0]).toEqual(
      node('a', 'branch'),
    );
  });
});

test('a conversation that gets a tool becomes a subagent', () => {
  const instruction = { type: 'prompt', text: 'Call $0look_up.' };
  const flow = retellFlow([talk('a', { instruction })], { tools: [LOOK_UP] });
  expect(refactors(flow)['Let "a" call "look_up"'].nodes[0]).toMatchObject({
    type: 'subagent',
    tool_ids: ['t1'],
  });
});

test('a default joins those of the agent around a Dialgem flow, and does not hide them', () => {
  const flow = { ...dialgemFlow([talk('a')]), default_dynamic_variables: { shop: 'Deli' } };
  const { value } = after(flow, (agent) => ({ changes: addDefault(agent, 'day') }));
  expect(value).toEqual({ ...flow, default_dynamic_variables: { shop: 'Deli', day: '' } });
});

test('a node of a new type gets what that type requires', () => {
  const flow = retellFlow([node('a', 'logic_split')]);
  const { value } = after(flow, (agent, a) => ({ changes: retypeNode(agent, a, 'branch') }));
  expect(value.nodes).toEqual([
    node('a', 'branch', { else_edge: edge('a-else', undefined, 'Else') }),
  ]);
});

test('an edge that is led elsewhere takes its example along', () => {
  const from = (to) =>
    talk('a', {
      edges: [edge('e', to)],
      finetune_transition_examples: [{ ...example(to), id: 'x' }],
    });
  const { value } = after(retellFlow([from('bb')]), (_agent, a) => ({
    changes: redirectEdge(a, a.exits[0], 'b'),
  }));
  expect(value.nodes).toEqual([from('b')]);
});

test.each([
  [talk('a', { name: 'Take $0a message' }), false],
  [say('a', 'Take $0a message'), true],
])("a node's name raises the light bulb, and its text does not: %j", (written, expected) => {
  const { file, offset } = withCursor(retellFlow([written]));
  expect(isInProse(file.agent, offset)).toBe(expected);
});
