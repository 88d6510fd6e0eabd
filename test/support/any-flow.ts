import fc from 'fast-check';
import { inAnyLayout } from './agents';
import { equation, LOOK_UP } from './flow-builder';

const NODE_IDS = ['greet', 'node-1747143198488', 'pay', 'node-1', '__proto__'];
const TRANSFER = {
  transfer_destination: { type: 'predefined', number: '+12025550100' },
  transfer_option: { type: 'cold_transfer' },
};

const someOf = (item, maxLength) => fc.array(item, { maxLength });
const recordOf = (fields, requiredKeys) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const nodeId = fc.constantFrom(...NODE_IDS);
const reference = fc.oneof(
  { arbitrary: nodeId, weight: 6 },
  { arbitrary: fc.constantFrom('gret', 'elsewhere'), weight: 1 },
);
const worded = (prompt) => ({ type: 'prompt', prompt });

const instruction = recordOf(
  {
    type: fc.constantFrom('prompt', 'prompt', 'static_text'),
    text: fc.constantFrom(
      'Ask "when?"\n',
      'Call look_up.',
      'Call look_upp.',
      'Confirm {{status}} 🍜.',
      'Use {{caller_phone}} and {{shop}}.',
      '',
    ),
  },
  ['type', 'text'],
);

const condition = fc.constantFrom(
  worded('The caller is ready.'),
  worded('Describe the transition condition'),
  equation([['{{status}}', '==', 'ok']]),
  equation([['status', 'exists']]),
  equation([['{{size}}', '==', 'huge']], '||'),
);

/** Most edges get an id of their own afterwards. */
const edgeWith = (when) =>
  fc
    .tuple(fc.constantFrom('', '', '', '', '', 'edge-1'), fc.option(reference), when)
    .map(([id, to, transition_condition]) => ({
      id,
      ...(to !== null && { destination_node_id: to }),
      transition_condition,
    }));
const fixed = (phrase) => edgeWith(fc.constantFrom(phrase, phrase, phrase, 'Other').map(worded));

const exits = {
  edges: fc.option(someOf(edgeWith(condition), 3), { freq: 8 }),
  else_edge: fixed('Else'),
  finetune_transition_examples: someOf(
    reference.map((to) => ({ id: 'sample', transcript: [], destination_node_id: to })),
    1,
  ),
};

const global = fc.constantFrom(
  { condition: 'The caller asks for help.' },
  {
    condition: 'The caller asks about prices.',
    go_back_conditions: [{ id: '', transition_condition: worded('They have heard them.') }],
  },
);

/** `required` are the keys that it always has, and `optional` those that it may have. */
function nodeOf(type, required, optional = {}) {
  const common = {
    name: fc.constantFrom('Conversation', 'Take payment', 'node_1'),
    global_node_setting: fc.option(global, { freq: 2 }),
    display_position: fc.constantFrom({ x: 0, y: 0 }, { x: 400.5, y: 12.25 }),
  };
  const fields = { id: nodeId, type: fc.constant(type), ...optional, ...required, ...common };
  return recordOf(fields, ['id', 'type', ...Object.keys(required)]);
}

const constants = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, fc.constant(value)]));
const toolId = fc.constantFrom('t1', 't1', 't2');

const node = fc.oneof(
  nodeOf('conversation', { instruction }, exits),
  nodeOf('conversation', { instruction }, { ...exits, skip_response_edge: fixed('Skip response') }),
  nodeOf('subagent', { instruction }, { ...exits, tool_ids: someOf(toolId, 1) }),
  nodeOf(
    'function',
    { tool_id: toolId, ...constants({ tool_type: 'local', wait_for_result: true }) },
    exits,
  ),
  nodeOf('branch', { else_edge: exits.else_edge }, exits),
  nodeOf(
    'extract_dynamic_variables',
    constants({ variables: [{ type: 'enum', name: 'size', description: '', choices: ['big'] }] }),
    exits,
  ),
  nodeOf('transfer_call', { ...constants(TRANSFER), edge: fixed('Transfer failed') }),
  nodeOf('sms', {
    instruction,
    success_edge: fixed('Sent successfully'),
    failed_edge: fixed('Failed to send'),
  }),
  nodeOf('end', {}),
  nodeOf('logic_split', {}, exits),
);

const nodes = fc.oneof(
  { arbitrary: fc.uniqueArray(node, { maxLength: 4, selector: ({ id }) => id }), weight: 5 },
  { arbitrary: someOf(node, 3), weight: 1 },
);

const component = recordOf(
  { name: fc.constant('Payment'), start_node_id: reference, nodes: someOf(node, 2) },
  ['name', 'nodes'],
);

const flowWith = (extras) =>
  recordOf(
    {
      global_prompt: fc.constantFrom('Be brief.', 'You work at {{shop}}.'),
      default_dynamic_variables: fc.constantFrom(null, {}, { shop: 'Noodle Bar' }),
      tools: fc.constantFrom(null, [], [LOOK_UP]),
      start_node_id: fc.option(reference, { freq: 6 }),
      nodes,
      ...extras,
    },
    ['global_prompt', 'tools', 'nodes'],
  ).map(withEdgeIds);

function withEdgeIds(flow) {
  let count = 0;
  const numbered = (key, value) => (key === 'id' && value === '' ? `e${++count}` : value);
  return JSON.parse(JSON.stringify(flow, numbered));
}

const retellFlow = flowWith({ components: someOf(component, 1) });

/** Flows of both platforms, bare and wrapped, with the mistakes that people make. */
export const anyFlow = fc.oneof(
  retellFlow,
  retellFlow.map((flow) => ({ agent_name: 'Host', conversationFlow: flow })),
  flowWith({}).map((flow) => ({ agent_type: 'flow', flow_config: flow })),
);

export const anyFlowText = inAnyLayout(anyFlow);
