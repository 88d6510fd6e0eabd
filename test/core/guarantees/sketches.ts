import fc from 'fast-check';
import { edgeTo, equation, flowOf, LOOK_UP, node, talk } from '../../support/flow-builder';

// Small random agents and flows as plain sketches, which the brute-force walk reads as they are.

export const VARIABLES = ['x', 'y'];
/** By tool, the variable that its result may set. */
export const SETS = { find: 'x', pay: 'y' };
const TOOLS = [...Object.keys(SETS), 'end_call'];

const rarely = (value, otherwise: unknown = undefined) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: 4 }, { arbitrary: value, weight: 1 });
const seldom = rarely(fc.constant(true), false);
const someTools = fc.subarray(TOOLS, { maxLength: 2 });
const variable = fc.constantFrom(...VARIABLES);
const defaults = rarely(fc.dictionary(variable, fc.constantFrom('a', '')), {});

const STATES = ['a', 'b', 'c', 'd'];
const stateEdge = fc.record({
  to: fc.constantFrom(...STATES),
  passes: fc.option(variable, { nil: undefined, freq: 2 }),
  isRequired: fc.boolean(),
});
const state = (id) =>
  fc.record({
    id: fc.constant(id),
    tools: someTools,
    edges: fc.uniqueArray(stateEdge, { maxLength: 3, selector: ({ to }) => to }),
  });

export const agentSketch = fc.record({
  nodes: fc.tuple(...STATES.map(state)),
  general: rarely(someTools, []),
  defaults,
});

const term = fc.tuple(
  variable,
  fc.constantFrom('==', '!=', 'exists', 'not_exist'),
  fc.constant('a'),
);
const test = fc.record({
  terms: fc.array(term, { minLength: 1, maxLength: 2 }),
  join: fc.constantFrom('&&', '||'),
});

function flowNode(id, ids, types) {
  const to = fc.constantFrom(...ids.filter((each) => each !== id));
  const when = fc.option(test, { nil: undefined, freq: 2 });
  const global = fc.record({ back: fc.boolean(), coolDown: rarely(fc.constant(2)) });
  return fc.record({
    id: fc.constant(id),
    type: fc.constantFrom(...types),
    tools: someTools,
    tool: fc.constantFrom(...Object.keys(SETS)),
    waits: fc.boolean(),
    edges: fc.array(fc.record({ to, when }), { minLength: 1, maxLength: 2 }),
    otherwise: fc.option(to, { nil: undefined, freq: 2 }),
    fixed: rarely(fc.record({ kind: fc.constantFrom('always', 'skip'), to })),
    outcomes: fc.tuple(to, to),
    global: rarely(global),
  });
}

const TYPES = ['talk', 'talk', 'talk', 'function', 'branch', 'sms', 'end'];
const [OUTER, INNER] = [
  [...STATES, 'e'],
  ['part/p', 'part/q', 'part/r'],
];

export const flowSketch = fc.record({
  isFlow: fc.constant(true),
  nodes: fc.tuple(
    flowNode('a', OUTER, ['talk', 'talk', 'component']),
    ...OUTER.slice(1).map((id) => flowNode(id, OUTER, [...TYPES, 'component'])),
    flowNode('part/p', INNER, ['talk', 'function']),
    flowNode('part/q', INNER, TYPES),
    flowNode('part/r', INNER, ['end']),
  ),
  isFlex: seldom,
  isPartFlex: seldom,
  defaults,
});

export function guaranteeOn(sketch) {
  const stage = fc.constantFrom(...sketch.nodes.map(({ id }) => id));
  const tool = fc.constantFrom(...TOOLS, ...(sketch.isFlow ? ['send_sms'] : []));
  const visit = fc.record({ kind: fc.constant('visit'), name: stage });
  const call = fc.record({ kind: fc.constant('call'), name: tool });
  const anywhere = [
    fc.record({ kind: fc.constant('only-after'), earlier: fc.oneof(visit, call) }),
    fc.record({ kind: fc.constant('needs'), variables: fc.tuple(variable) }),
    fc.record({ kind: fc.constant('at-most'), times: fc.nat(2) }),
  ];
  const place = fc.record({
    kind: fc.constantFrom('only-in', 'never-in'),
    stages: fc.array(stage, { minLength: 1, maxLength: 3 }),
  });
  return fc.oneof(
    fc.record({ subject: visit, conditions: fc.tuple(fc.oneof(...anywhere)) }),
    fc.record({ subject: call, conditions: fc.tuple(fc.oneof(...anywhere, place, place)) }),
  );
}

export function fileOf(sketch) {
  return sketch.isFlow ? flowFile(sketch) : agentFile(sketch);
}

const toolOf = (name) =>
  name === 'end_call'
    ? { type: name, name }
    : { ...LOOK_UP, tool_id: name, name, response_variables: { [SETS[name]]: 'value' } };

function agentFile({ nodes, general, defaults }) {
  const edgeOf = ({ to, passes, isRequired }) => ({
    destination_state_name: to,
    description: 'Ready.',
    parameters: passes && {
      type: 'object',
      properties: { [passes]: { type: 'string' } },
      required: isRequired ? [passes] : [],
    },
  });
  return {
    general_prompt: 'Help.',
    general_tools: general.map(toolOf),
    default_dynamic_variables: defaults,
    starting_state: 'a',
    states: nodes.map(({ id, tools, edges }) => ({
      name: id,
      tools: tools.map(toolOf),
      edges: edges.map(edgeOf),
    })),
  };
}

function flowFile({ nodes, isFlex, isPartFlex, defaults }) {
  const within = (ids) => nodes.filter(({ id }) => ids.includes(id)).map(nodeOf);
  const part = { name: 'part', conversation_flow_component_id: 'part', start_node_id: 'p' };
  return flowOf(within(OUTER), {
    tools: Object.keys(SETS).map(toolOf),
    flex_mode: isFlex,
    default_dynamic_variables: defaults,
    components: [{ ...part, flex_mode: isPartFlex, nodes: within(INNER) }],
  });
}

function nodeOf({ id, type, tools, tool, waits, edges, otherwise, fixed, outcomes, global }) {
  const keyOf = (each) => each.replace('part/', '');
  const link = (to, condition, name) => edgeTo(keyOf(to), condition, `${id}-${name}`);
  const conditionOf = ({ terms, join }) =>
    equation(
      terms.map(([name, ...rest]) => [`{{${name}}}`, ...rest]),
      join,
    );
  const back = { id: `${id}-back`, transition_condition: { type: 'prompt', prompt: 'Done.' } };
  const common = {
    global_node_setting: global && {
      condition: 'Asked for.',
      cool_down: global.coolDown,
      go_back_conditions: global.back && type === 'talk' ? [back] : [],
    },
  };
  const listed = {
    ...common,
    edges: edges.map(({ to, when }, index) => link(to, when ? conditionOf(when) : 'Go.', index)),
    else_edge: otherwise && link(otherwise, 'Else', 'else'),
  };
  const key = keyOf(id);
  switch (type) {
    case 'talk':
      return talk(key, {
        ...listed,
        type: 'subagent',
        tool_ids: tools.filter((name) => name in SETS),
        tools: tools.filter((name) => !(name in SETS)).map(toolOf),
        always_edge: fixed?.kind === 'always' ? link(fixed.to, 'Always', 'fixed') : undefined,
        skip_response_edge:
          fixed?.kind === 'skip' ? link(fixed.to, 'Skip response', 'fixed') : undefined,
      });
    case 'function':
      return node(key, type, {
        ...listed,
        tool_id: tool,
        tool_type: 'local',
        wait_for_result: waits,
      });
    case 'component':
      return node(key, type, { ...listed, component_id: 'part', component_type: 'local' });
    case 'sms':
      return node(key, type, {
        ...common,
        instruction: { type: 'static_text', text: 'Hi.' },
        success_edge: link(outcomes[0], 'Sent successfully', 'sent'),
        failed_edge: link(outcomes[1], 'Failed to send', 'failed'),
      });
    default:
      return node(key, type, type === 'end' ? common : listed);
  }
}
