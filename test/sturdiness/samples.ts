import { edgeTo, equation, node, runs, talk } from '../support/flow-builder';

/** Small files that use each part of their format. Every name in them is a parameter. */
export function sampleFiles({
  state = 'réserver',
  tool = 'find_table',
  variable = 'day',
  scenario = 'books a café table',
  words = 'Grüß Gott 🍜',
} = {}) {
  const agent = {
    begin_message: words,
    general_prompt: `${words}. You work for {{shop}}.`,
    default_dynamic_variables: { shop: 'Café' },
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up.' }],
    starting_state: 'greet',
    states: [
      {
        name: 'greet',
        state_prompt: `Ask for the day, then call transition_to_${state}.`,
        edges: [
          {
            destination_state_name: state,
            description: `The caller has named a day. ${words}`,
            parameters: {
              type: 'object',
              properties: { [variable]: { type: 'string', description: words } },
              required: [variable],
            },
          },
        ],
      },
      {
        name: state,
        state_prompt: `${words}: call \`${tool}\` for {{${variable}}}, or {{${variable}}.`,
        tools: [{ type: 'custom', name: tool, description: words, url: 'https://example.com/a' }],
      },
    ],
  };
  const mocks = [{ tool_name: tool, input_match_rule: { type: 'any' }, output: words }];
  const expect = { state, variables: { [variable]: 'Monday' }, called: [tool] };
  const tests = {
    agent: './a.agent.json',
    scenarios: [{ name: scenario, tool_mocks: mocks, turns: [{ user: words, expect }] }],
  };
  /** What a model does in the scenario's one turn. It knows the names that it is offered. */
  const reply = ({ messages, tools }) => {
    const results = messages.filter(({ role }) => role === 'tool').length;
    const call = { name: tools.at(-1).function.name, arguments: { [variable]: 'Monday' } };
    return results < 2 ? { calls: [call] } : { text: words };
  };
  return { agent, mocks, tests, reply };
}

/** The same for a flow. `state` is the id of one node, and `label` the name of another. */
export function sampleFlow({
  state = 'nœud-1',
  label = 'Réserver',
  tool = 'find_table',
  variable = 'day',
} = {}) {
  const example = {
    id: 'x',
    destination_node_id: state,
    transcript: [{ role: 'tool_call_invocation', name: tool }],
  };
  return {
    start_speaker: 'agent',
    start_node_id: 'a',
    tools: [{ type: 'custom', tool_id: 't1', name: tool, response_variables: { [variable]: 'd' } }],
    nodes: [
      talk('a', {
        instruction: { type: 'prompt', text: `🍜 {{${variable}}}. Go to the ${label} node.` },
        tool_ids: ['t1'],
        edges: [edgeTo(state, equation([[variable, 'exists']]), 'e')],
        finetune_transition_examples: [example],
      }),
      runs(state, { name: 'Look', else_edge: edgeTo('b', 'Else') }),
      node('b', 'component', {
        name: label,
        component_id: 'p',
        global_node_setting: { condition: 'Help.' },
      }),
    ],
    components: [{ name: 'p', start_node_id: 'a', nodes: [node('a', 'end')] }],
  };
}
