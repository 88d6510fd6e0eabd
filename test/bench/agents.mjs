import { prose, seededNumbers } from './prose.mjs';

const DEFAULTS = { business_name: 'The Mill', closing_time: 'six', city: 'Leeds' };
const VARIABLES = [...Object.keys(DEFAULTS), 'current_time'];

/** Both servers must find this, which shows that each really checked the file. */
const MISTAKE = { model_temperature: 'warm' };

/**
 * A Retell agent with prompts of 1 to 6 KB, and a tool and up to three edges in each state.
 * `routes` adds that many edges to each state, `faults` that many findings, and `generalTools` that
 * many tools to the agent.
 */
export function seededAgent({ states, routes = 0, faults = 0, generalTools = 0 }) {
  const below = seededNumbers(states);

  const edgeTo = (index) => ({
    destination_state_name: `step_${index}`,
    description: `The caller has given what step ${index} needs.`,
    ...(index > 0 && { parameters: schemaOf(`answer_${index}`) }),
  });

  const state = (index) => ({
    name: `step_${index}`,
    state_prompt: [
      promptOf(index, states, below),
      ...times(faults, (fault) => `Mention {{unknown_${fault}}}.`),
    ].join('\n'),
    tools: [toolNamed(`look_up_${index}`)],
    edges: destinationsOf(index, states, routes, below).map(edgeTo),
  });

  return textOf({
    general_prompt: prose(below, 1500, { variables: VARIABLES, tools: ['end_call'] }),
    general_tools: [
      { type: 'end_call', name: 'end_call', description: 'Hang up.' },
      ...times(generalTools, (index) => toolNamed(`find_${index}`)),
    ],
    default_dynamic_variables: DEFAULTS,
    starting_state: 'step_0',
    states: times(states, state),
  });
}

/** A conversation flow with the same prompts, in which each node has a tool and an equation too. */
export function seededFlow({ nodes }) {
  const below = seededNumbers(nodes);

  const edge = (from, to, condition) => ({
    id: `edge-${from}-${to}-${condition.type}`,
    destination_node_id: `node-${to}`,
    transition_condition: condition,
  });
  const judged = (to) => ({
    type: 'prompt',
    prompt: `The caller has given what step ${to} needs.`,
  });
  const answered = (index) => ({
    type: 'equation',
    operator: '&&',
    equations: [{ left: `{{answer_${index}}}`, operator: '==', right: 'done' }],
  });

  const node = (index) => ({
    id: `node-${index}`,
    type: 'subagent',
    name: `step_${index}`,
    display_position: { x: 400 * index, y: below(900) },
    instruction: { type: 'prompt', text: promptOf(index, nodes, below) },
    tool_ids: [`tool-${index}`],
    edges: [
      ...destinationsOf(index, nodes, 0, below).map((to) => edge(index, to, judged(to))),
      edge(index, 'end', answered(index + 1)),
    ],
  });

  return textOf({
    global_prompt: prose(below, 1500, { variables: VARIABLES, tools: ['look_up_0'] }),
    start_speaker: 'agent',
    model_choice: { type: 'cascading', model: 'gpt-4.1' },
    default_dynamic_variables: DEFAULTS,
    start_node_id: 'node-0',
    nodes: [...times(nodes, node), { id: 'node-end', type: 'end', name: 'goodbye' }],
    tools: times(nodes, (index) => ({
      ...toolNamed(`look_up_${index}`),
      tool_id: `tool-${index}`,
      response_variables: { [`answer_${index + 1}`]: 'answer' },
    })),
  });
}

/** The first line of a stage's prompt, which no other prompt has. */
export function openingOf(index) {
  return index > 0 ? `The caller has said: {{answer_${index}}}.` : 'Greet the caller.';
}

function promptOf(index, stages, below) {
  return [
    openingOf(index),
    prose(below, 900 + below(5000), { variables: VARIABLES, tools: [`look_up_${index}`] }),
    `Call \`look_up_${index}\`, and then transition to [step_${(index + 1) % stages}].`,
  ].join('\n');
}

function destinationsOf(index, stages, routes, below) {
  const others = times(routes + 1, () => below(stages));
  return [...new Set([(index + 1) % stages, 0, ...others])].filter((each) => each !== index);
}

function toolNamed(name) {
  return {
    type: 'custom',
    name,
    description: 'Find the record that the caller means.',
    url: `https://example.com/records/${name}`,
    parameters: schemaOf('query'),
  };
}

function schemaOf(name) {
  return {
    type: 'object',
    properties: { [name]: { type: 'string', description: 'As the caller said it.' } },
    required: [name],
  };
}

function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

function textOf(agent) {
  return JSON.stringify({ ...agent, ...MISTAKE }, null, 2);
}
