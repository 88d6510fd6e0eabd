import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { VARIABLE_RULES } from '../../../../core/rules/variables';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { findingsIn, summaryOf } from '../../../support/findings';
import { textOf } from '../../../support/marked';

/** An edge that passes these names. One that ends in `?` is not required. */
export function to(destination, ...names) {
  const edge = { destination_state_name: destination, description: 'The caller has said so.' };
  if (names.length === 0) {
    return edge;
  }
  const entries = names.map((name) => [name.replace(/\?$/, ''), { type: 'string' }]);
  const required = names.filter((name) => !name.endsWith('?'));
  return {
    ...edge,
    parameters: { type: 'object', properties: Object.fromEntries(entries), required },
  };
}

export function state(name, prompt = '', edges = [], tools = []) {
  return { name, state_prompt: prompt, edges, tools };
}

export function agentOf(states, more = {}) {
  const tools = [{ type: 'end_call', name: 'end_call' }];
  return { general_tools: tools, starting_state: states[0]?.name, states, ...more };
}

/** A tool whose response sets these variables. */
export function lookUp(...names) {
  const variables = Object.fromEntries(names.map((name) => [name, 'data.value']));
  return {
    type: 'custom',
    name: 'look_up',
    url: 'https://example.com',
    response_variables: variables,
  };
}

export function extract(...names) {
  const variables = names.map((name) => ({ type: 'string', name, description: 'As said.' }));
  return { type: 'extract_dynamic_variable', name: 'note', description: 'Note it.', variables };
}

export function script(code) {
  return { type: 'code', name: 'compute', code };
}

export function withInputs(...inputs) {
  return { ...DEFAULT_CONFIG, inputs };
}

export function summary(source, config?) {
  return summaryOf(VARIABLE_RULES, source, config);
}

export async function variableFindings(source, config?) {
  const ids = new Set(VARIABLE_RULES.map((rule) => rule.id));
  return (await findingsIn(source, config)).filter((finding) => ids.has(finding.rule));
}

export async function messages(source, config?) {
  return (await variableFindings(source, config)).map((finding) => finding.message);
}

/** The agent after each fix of the first finding, by the fix's title. */
export async function fixed(source, config?) {
  const [finding] = await variableFindings(source, config);
  const after = ({ title, edits }) => [title, JSON.parse(applyEdits(textOf(source), edits))];
  return Object.fromEntries((finding.fixes?.() ?? []).map(after));
}
