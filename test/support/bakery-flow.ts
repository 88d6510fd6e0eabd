import { edgeTo, equation, flowOf, node, otherwise, runs, say, talk } from './flow-builder';
import { textOf } from './marked';

const guided = (text) => ({ instruction: { type: 'prompt', text } });

/** A flow with opaque ids, two nodes named "Conversation", and a component that reuses an id. */
export function bakery(prompt = 'Ask what they want.', fields = {}) {
  const example = {
    id: 'example-1',
    destination_node_id: 'node-2',
    transcript: [
      { role: 'agent', content: 'One {{loaf_size}} loaf.' },
      { role: 'tool_call_invocation', name: 'check_stock', tool_call_id: 'c', arguments: '{}' },
    ],
  };
  const isLarge = equation([
    ['{{loaf_size}}', '==', 'large'],
    ['in_stock', 'exists'],
  ]);
  const afterStock = equation([['{{previous_node}}', '==', 'Check Shelf']]);
  const nodes = [
    talk('node-1', {
      name: 'Conversation',
      ...guided(prompt),
      edges: [edgeTo('node-2', 'They want bread.', 'e1'), edgeTo('node-6', 'They pay.', 'e2')],
      finetune_transition_examples: [example],
    }),
    node('node-2', 'extract_dynamic_variables', {
      name: 'Take Order',
      variables: [{ name: 'loaf_size', type: 'string', description: 'How large.' }],
      else_edge: edgeTo('node-3', 'Else', 'e3'),
    }),
    runs('node-3', { name: 'Check Shelf', tool_id: 'tool-1', ...otherwise('node-4') }),
    node('node-4', 'branch', {
      name: 'Decide',
      edges: [edgeTo('node-5', isLarge, 'e4'), edgeTo('node-6', afterStock, 'e5')],
      else_edge: edgeTo('node-8', 'Else', 'e6'),
    }),
    node('node-5', 'code', {
      name: 'Price',
      code: 'return dv.loaf_size;',
      wait_for_result: true,
      else_edge: edgeTo('node-7', 'Else', 'e7'),
    }),
    node('node-6', 'subagent', {
      name: 'Billing',
      ...guided('Use check_stock for a {{loaf_size}} loaf.'),
      tool_ids: ['tool-1'],
      edges: [edgeTo('node-9', 'Paid.', 'e8')],
    }),
    node('node-7', 'component', {
      name: 'Deliver',
      component_id: 'part-1',
      component_type: 'local',
      else_edge: edgeTo('node-9', 'Else', 'e9'),
    }),
    say('node-8', 'Go to the Billing node.', {
      name: 'Conversation',
      global_node_setting: { condition: 'They ask for help.' },
      edges: [edgeTo(undefined, 'Later.', 'e10')],
    }),
    node('node-9', 'end', { name: 'End Call' }),
  ];
  const tool = (name) => ({
    type: 'custom',
    tool_id: 'tool-1',
    name,
    url: 'https://example.com/a',
  });
  const delivery = {
    conversation_flow_component_id: 'part-1',
    name: 'Delivery',
    start_node_id: 'node-2',
    tools: [tool('find_street')],
    nodes: [
      runs('node-2', {
        name: 'Locate',
        tool_id: 'tool-1',
        else_edge: edgeTo('done', 'Else', 'e11'),
      }),
      node('done', 'end'),
    ],
  };
  return flowOf(nodes, {
    tools: [{ ...tool('check_stock'), response_variables: { in_stock: 'count' } }],
    components: [delivery],
    ...fields,
  });
}

/** The flow's text with the cursor at the first place that reads like `marked`. */
export function bakeryAt(marked, flow = bakery()) {
  return textOf(flow).replace(marked.replace('$0', ''), () => marked);
}
