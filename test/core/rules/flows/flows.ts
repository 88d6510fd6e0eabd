import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { findingsIn } from '../../../support/findings';
import { textOf } from '../../../support/marked';

export const END = { id: 'end', type: 'end' };

export const LOOK_UP = {
  type: 'custom',
  tool_id: 'tool-1',
  name: 'find_pet',
  url: 'https://example.com/pets',
  response_variables: { pet: 'name' },
};

/** A whole flow that starts in its first node. Edges get their ids here: `edge-1` and so on. */
export function flow(nodes, more = {}) {
  let count = 0;
  const body = {
    start_speaker: 'agent',
    model_choice: { type: 'cascading', model: 'gpt-5' },
    start_node_id: nodes[0].id,
    nodes,
    ...more,
  };
  return JSON.parse(JSON.stringify(body), (_key, value) =>
    value?.transition_condition ? { id: `edge-${++count}`, ...value } : value,
  );
}

export const talk = (id, text, more = {}) => ({
  id,
  type: 'conversation',
  instruction: { type: 'prompt', text },
  ...more,
});

export const branch = (id, edges, otherwise?) => ({
  id,
  type: 'branch',
  edges,
  else_edge: on('Else', otherwise),
});

export const run = (id, next, more = {}) => ({
  id,
  type: 'function',
  tool_id: 'tool-1',
  tool_type: 'local',
  wait_for_result: true,
  else_edge: on('Else', next),
  ...more,
});

export const extract = (id, variable, next) => ({
  id,
  type: 'extract_dynamic_variables',
  variables: [{ type: 'string', description: 'As said.', ...variable }],
  else_edge: on('Else', next),
});

export const transfer = (id, ifFailed, number = '+14155550100') => ({
  id,
  type: 'transfer_call',
  transfer_destination: { type: 'predefined', number },
  transfer_option: { type: 'cold_transfer' },
  edge: on('Transfer failed', ifFailed),
});

export const on = (prompt, to?) => ({
  transition_condition: { type: 'prompt', prompt },
  destination_node_id: to,
});

/** Edges that the model chooses. */
export const to = (...ids) => ({ edges: ids.map((id) => on(`The caller asks for ${id}.`, id)) });

/** `when('{{a}} == 1 && {{b}} exists', 'end')`. */
export function when(formula, destination) {
  const equations = formula.split(/ (?:&&|\|\|) /).map((term) => {
    const [left, operator, right] = term.split(' ');
    return { left, operator, right };
  });
  const operator = formula.includes('||') ? '||' : '&&';
  return {
    transition_condition: { type: 'equation', operator, equations },
    destination_node_id: destination,
  };
}

export const isGlobal = (more = {}) => ({
  global_node_setting: { condition: 'The caller asks for help.', ...more },
});

export const GOES_BACK = { go_back_conditions: [on('The caller is done.')] };

export const component = (nodes, more = {}) => ({
  conversation_flow_component_id: 'part',
  name: 'Part',
  start_node_id: nodes[0].id,
  nodes,
  ...more,
});

export const enter = (id, next, more = {}) => ({
  id,
  type: 'component',
  component_id: 'part',
  component_type: 'local',
  else_edge: on('Else', next),
  ...more,
});

async function findings(source, inputs) {
  const all = await findingsIn(source, { ...DEFAULT_CONFIG, inputs });
  return all.filter(({ severity }) => severity !== 'hint');
}

/** Every finding but hints, as `severity rule «underlined»`. */
export async function found(source, inputs?) {
  return (await findings(source, inputs)).map(
    ({ severity, rule, at }) => `${severity} ${rule} «${at}»`,
  );
}

export async function firstMessage(source) {
  return (await findings(source, undefined))[0].message;
}

/** What is found after the first finding's first fix. */
export async function foundAfterFix(source, inputs?) {
  const [{ edits }] = (await findings(source, inputs))[0].fixes();
  return found(applyEdits(textOf(source), edits), inputs);
}
