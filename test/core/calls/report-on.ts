import { reportCalls } from '../../../core/api/calls/report-calls';
import { memoryFiles } from '../api/memory-files';

export const AGENT = 'a.agent.json';

const takes = (...required) => ({
  type: 'object',
  properties: Object.fromEntries(required.map((name) => [name, { type: 'string' }])),
  required,
});
const edgeTo = (name, fields = {}) => ({
  destination_state_name: name,
  description: 'Go.',
  ...fields,
});

export const SHOP = {
  general_prompt: 'You work at {{shop}}.',
  general_tools: [
    { type: 'end_call', name: 'end_call' },
    { type: 'agent_swap', name: 'swap', agent_id: 'agent_other' },
    { type: 'custom', name: 'notify', url: 'https://a.example/' },
  ],
  starting_state: 'menu',
  states: [
    {
      name: 'menu',
      state_prompt: 'Ask.',
      edges: [edgeTo('order', { parameters: takes('item') }), edgeTo('refund'), edgeTo('hours')],
    },
    {
      name: 'order',
      state_prompt: 'Sell {{item}} to {{customer}}.',
      tools: [
        {
          type: 'custom',
          name: 'buy',
          url: 'https://a.example/',
          speak_during_execution: true,
          parameters: {
            ...takes(),
            properties: { size: { type: 'string' }, shop: { const: '{{shop}}' }, note: {} },
            required: ['size', 'shop'],
          },
          response_variables: { order_id: 'id' },
        },
        {
          type: 'extract_dynamic_variable',
          name: 'note_name',
          variables: [{ name: 'customer', type: 'string', description: 'Name.', required: true }],
        },
      ],
      edges: [edgeTo('menu'), edgeTo('bye')],
    },
    { name: 'refund', state_prompt: 'Refund.', edges: [edgeTo('menu')] },
    { name: 'hours', state_prompt: 'Tell.', edges: [edgeTo('menu')] },
    { name: 'bye', state_prompt: 'Answer what is left, and hang up.' },
  ],
};

/** A call as Retell logs it. `script` is a list of items, nested at will. */
export const callOf = (script, fields = {}) => ({
  call_id: 'call_1',
  call_status: 'ended',
  disconnection_reason: 'user_hangup',
  transcript_with_tool_calls: script.flat(Infinity),
  ...fields,
});

/** `logs` has the texts or values of the files that are named. */
export function reportOn(logs, { agent = SHOP, guarantees = [], paths, ...options } = {}) {
  const values = {
    [AGENT]: agent,
    'a.agent.test.json': { agent: AGENT, guarantees },
    ...logs,
  };
  const texts = Object.entries(values).map(([path, value]) => [
    path,
    typeof value === 'string' ? value : JSON.stringify(value, null, 2),
  ]);
  const files = memoryFiles(Object.fromEntries(texts));
  return reportCalls(files, AGENT, paths ?? Object.keys(logs), options);
}
