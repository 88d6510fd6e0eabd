import { expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { describeKey } from '../../../../core/features/schema-help/service';
import { withCursor } from '../../../support/marked';
import { accept, labelsAt } from './completing';

const inRetell = (nodes) => `{"start_speaker": "agent", "nodes": [${nodes}]}`;
const inDialgem = (nodes) => `{"agent_type": "flow", "flow_config": {"nodes": [${nodes}]}}`;
const inComponent = (nodes) =>
  `{"start_speaker": "agent", "nodes": [], "components": [{"name": "Part", "nodes": [${nodes}]}]}`;
const node = (type, members) => `{"id": "a", "type": "${type}", ${members}}`;

test.each([inRetell, inDialgem, inComponent])("keys go by the node's type: %#", async (around) => {
  const ofFunction = await labelsAt(around(node('function', '"$0"')));
  expect(ofFunction).toEqual(expect.arrayContaining(['tool_id', 'else_edge', 'name']));
  expect(ofFunction).not.toContain('skip_response_edge');

  expect(await labelsAt(around(node('transfer_call', '"$0"')))).toContain('transfer_destination');
  expect(await labelsAt(around(node('subagent', '"$0"')))).toContain('tool_ids');
  expect(await labelsAt(around(node('conversation', '"$0"')))).not.toContain('tool_ids');
});

test('a flow is offered its own keys, and not those of states', async () => {
  const keys = await labelsAt('{"start_speaker": "agent", "nodes": [], "$0"}');
  expect(keys).toEqual(expect.arrayContaining(['global_prompt', 'components', 'flex_mode']));
  expect(keys.filter((key) => /states|general_|conversation_flow_id/.test(key))).toEqual([]);
});

test.each([
  [inRetell('{"id": "a", "type": "$0"}'), '"code"'],
  [inRetell(node('branch', '"edges": [$0]')), 'Edge with an equation'],
  [inRetell(node('branch', '"else_edge": $0')), 'Else edge'],
  [inRetell(node('branch', '"else_edge": {"$0"}')), 'destination_node_id'],
  [inRetell(node('end', '"model_choice": {"model": "$0"}')), '"gpt-4.1"'],
  [inRetell(node('subagent', '"tools": [$0]')), 'Tool: end_call'],
  [inRetell(node('transfer_call', '"transfer_option": {"type": "$0"}')), '"warm_transfer"'],
  [
    inDialgem(
      node('branch', '"edges": [{"transition_condition": {"type": "equation", "operator": "$0"}}]'),
    ),
    '"||"',
  ],
])('%s offers %s', async (source, label) => {
  expect(await labelsAt(source)).toContain(label);
});

test('a list of nodes offers the types that can run there', async () => {
  const labels = await labelsAt(inRetell('$0'));
  expect(labels.filter((label) => label.startsWith('Node: '))).toHaveLength(15);
  expect(await labelsAt(inComponent('$0'))).not.toContain('Node: component');
  expect(await labelsAt(inDialgem('$0'))).not.toContain('Node: code');
});

test.each(['FIRST, $0', 'FIRST $0', 'FIRST, bra$0', 'FIRST, $0 {"id": "z"}'])(
  'a node that is accepted at %s has a free id and place',
  async (list) => {
    const first = '{"id": "node-1", "type": "end", "display_position": {"x": 5, "y": 7}}';
    const text = await accept(inRetell(list.replace('FIRST', first)), 'Node: branch');
    expect(readAgentFile(text).tree.problems).toEqual([]);
    expect(JSON.parse(text).nodes[1]).toMatchObject({
      id: 'node-2',
      type: 'branch',
      display_position: { x: 405, y: 7 },
    });
  },
);

test.each([
  [inRetell(node('function', '"wait_for$0_result": true')), /until the result is in/],
  [inRetell(node('agent_swap', '"agent$0_id": ""')), /agent that takes over/],
  [inComponent(node('conversation', '"instr$0uction": {}')), /after the global prompt/],
  [inDialgem(node('branch', '"else$0_edge": {}')), /when no other edge is/],
  [inRetell(node('end', '"model$0_choice": {}')), /model for this node/],
])('a key is described: %s', async (source, description) => {
  const { file, offset } = withCursor(source);
  expect(await describeKey(file.tree, file.agent, offset)).toMatch(description);
});
