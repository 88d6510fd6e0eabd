import { readAgentFile } from '../../../../core/dialects/agent-file';
import { graphOf } from '../../../../core/features/graph/agent-graph';

let edgeCount = 0;

/** A condition is a prompt, or the sides and operator of an equation. */
export function edge(to, condition = `The caller wants ${to}`) {
  const [left, operator, right] = condition;
  const transition_condition = Array.isArray(condition)
    ? { type: 'equation', operator: '&&', equations: [{ left, operator, right }] }
    : { type: 'prompt', prompt: condition };
  return { id: `edge-${++edgeCount}`, transition_condition, destination_node_id: to };
}

export function talk(id, name, edges = [], rest = {}) {
  const instruction = { type: 'prompt', text: `Now: ${name}.` };
  return { id, name, type: 'conversation', instruction, edges, ...rest };
}

export function flowWith(nodes, rest = {}) {
  const model_choice = { type: 'cascading', model: 'gpt-4.1' };
  return { start_speaker: 'agent', model_choice, start_node_id: nodes[0]?.id, nodes, ...rest };
}

export const agentOf = (flow) => readAgentFile(JSON.stringify(flow)).agent;

export const graphOfFlow = (flow) => graphOf(agentOf(flow)).graph;

/** Each node leads to the next few, and back to the start. */
export function denseFlow(size, extra = () => ({})) {
  const edgesOf = (at) => [1, 2, 5].map((ahead) => edge(`n${(at + ahead) % size}`));
  return flowWith(
    Array.from({ length: size }, (_, at) =>
      talk(`n${at}`, `Step ${at}`, [...edgesOf(at), edge('n0')], extra(at)),
    ),
  );
}

export const BIKE_HIRE = flowWith(
  [
    talk('hello', 'Welcome', [], {
      instruction: { type: 'static_text', text: 'Bike hire, hello.' },
      always_edge: edge('ask', 'Always'),
    }),
    talk('ask', 'Ask what for', [
      edge('note', 'They want a bike'),
      edge('note', 'They want a tandem'),
      edge(undefined, 'They want a repair'),
    ]),
    {
      id: 'note',
      name: 'Note the days',
      type: 'extract_dynamic_variables',
      variables: [{ name: 'days', type: 'number', description: 'How long.' }],
      else_edge: edge('length', 'Else'),
    },
    {
      id: 'length',
      name: 'Long hire?',
      type: 'branch',
      edges: [edge('desk', ['{{days}}', '>', '7'])],
      else_edge: edge('pay', 'Else'),
    },
    {
      id: 'pay',
      name: 'Take payment',
      type: 'component',
      component_id: 'payment',
      component_type: 'local',
      else_edge: edge('book', 'Else'),
    },
    {
      id: 'book',
      name: 'Reserve',
      type: 'function',
      tool_id: 'tool-1',
      tool_type: 'local',
      wait_for_result: true,
      else_edge: edge('bye', 'Else'),
    },
    {
      id: 'desk',
      name: 'Front desk',
      type: 'transfer_call',
      transfer_destination: { type: 'predefined', number: '+15550100100' },
      transfer_option: { type: 'cold_transfer' },
      edge: edge('bye', 'Transfer failed'),
    },
    { id: 'bye', name: 'Goodbye', type: 'end' },
    talk('hours', 'Opening hours', [], {
      global_node_setting: {
        condition: 'They ask when we open',
        go_back_conditions: [edge(undefined, 'They have their answer')],
      },
    }),
  ],
  {
    tools: [{ tool_id: 'tool-1', type: 'custom', name: 'reserve_bike', url: 'https://a.example' }],
    components: [
      {
        conversation_flow_component_id: 'payment',
        name: 'Payment',
        start_node_id: 'ask',
        nodes: [
          talk('ask', 'Ask for the card', [edge('done', 'They have paid')]),
          { id: 'done', name: 'Paid', type: 'end' },
        ],
      },
    ],
  },
);
