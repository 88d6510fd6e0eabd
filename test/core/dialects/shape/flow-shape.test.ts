import { describe, expect, test } from 'vitest';
import { checkShape } from '../../../../core/dialects/shape/check-shape';
import { misspelledKeys } from '../../../../core/dialects/shape/misspelled-keys';
import { talk } from '../../../support/flow-builder';
import { dialgemFlow, edge, retellFlow } from '../../../support/flow-parts';
import { read } from './sample-agents';

/** Each problem as the text that it underlines and its message. */
function problemsOf(document) {
  const { text, agent } = read(document);
  expect(agent.dialect.kind).toBe('flow');
  return [undefined, ...agent.stages]
    .flatMap((stage) => checkShape(agent, stage))
    .map(({ span, message }) => [text.slice(span.start, span.end), message]);
}

const node = (type, more = {}) => ({ id: 'n', name: 'Step', type, ...more });
const withNode = (type, more) => retellFlow([node(type, more)]);
const withEdge = (value) => retellFlow([talk('a', { edges: [value] })]);
const equations = (list, operator = '&&') =>
  withEdge(edge('e', 'b', { type: 'equation', operator, equations: list }));
const global = (setting) => retellFlow([talk('a', { global_node_setting: setting })]);
const transfer = {
  transfer_destination: { type: 'predefined', number: '{{desk}}' },
  transfer_option: { type: 'cold_transfer' },
};

describe('accepts', () => {
  test.each(
    Object.entries({
      'a partial update': { global_prompt: 'Be brief.' },
      'an unknown type of node, whatever it holds': withNode('logic_split', { edges: 3 }),
      'unknown keys and models': retellFlow([talk('a', { parameter_mapping: {} })], {
        model_choice: { type: 'cascading', model: 'gpt-99' },
      }),
      nulls: retellFlow(
        [talk('a', { edges: null, else_edge: null, global_node_setting: null, name: null })],
        { tools: null, components: null, start_node_id: null, model_choice: null },
      ),
      'an edge that leads nowhere': withEdge(edge('e')),
      'a stale copy of the condition': withEdge({ ...edge('e', 'b'), condition: 'Old' }),
      'another prompt on an else edge': withNode('branch', { else_edge: edge('e', 'b', 'No') }),
      'a test for presence': equations([{ left: 'day', operator: 'exists' }]),
      'an end that says nothing': withNode('end', { speak_during_execution: true }),
      'an empty global setting': global({}),
      'a template as an SMS': withNode('sms', {
        instruction: { type: 'template', template: 'info_collection' },
        success_edge: edge('s'),
        failed_edge: edge('f'),
      }),
      'a tool without an id': retellFlow([], { tools: [{ type: 'custom', name: 't', url: '' }] }),
      'what only Retell requires, in Dialgem': dialgemFlow(
        [node('function', { tool_id: 't' }), node('branch'), node('transfer_call', transfer)],
        { tools: [{ tool_id: 't' }] },
      ),
      'what Dialgem keeps without reading it': dialgemFlow([node('code'), node('component')], {
        components: [{ nodes: [talk('a', { edges: [edge('e')] })] }],
      }),
      "Dialgem's edges that need no destination": dialgemFlow([
        node('sms', {
          instruction: { type: 'static_text', text: '' },
          success_edge: edge('s'),
          failed_edge: edge('f'),
          global_node_setting: { condition: 'Asked', go_back_conditions: [edge('b')] },
        }),
      ]),
    }),
  )('%s', (_name, document) => {
    expect(problemsOf(document)).toEqual([]);
  });
});

describe('gives one short message for', () => {
  test.each([
    [
      withNode('conversation'),
      '"Step"',
      'Node "Step" needs "instruction". Add it, with { "type": "prompt", "text": "…" }.',
    ],
    [
      retellFlow([{ id: 'a' }]),
      '"a"',
      'Node "a" needs "type". Add it, with the kind of node, such as "conversation" or "function".',
    ],
    [
      withNode('function', { tool_id: 't' }),
      '"Step"',
      'Node "Step" needs "tool_type" and "wait_for_result". Add them.',
    ],
    [
      withNode('branch'),
      '"Step"',
      'Node "Step" needs "else_edge". Add it, with the edge to take when no other is.',
    ],
    [
      withNode('transfer_call', transfer),
      '"Step"',
      'Node "Step" needs "edge". Add it, with the edge to take when the transfer fails.',
    ],
    [
      withNode('conversation', { instruction: 'Hi' }),
      '"Hi"',
      '"instruction" of node "Step" must be an object, not a string. Write it as { "type": "prompt", "text": "…" }.',
    ],
    [
      withNode('end', { instruction: { type: 'prompt', prompt: 'Bye' } }),
      '"prompt"',
      '"instruction" of node "Step" needs "text". Rename "prompt" to "text".',
    ],
    [
      withEdge({ id: 'e', condition: 'Ready' }),
      '"condition"',
      'This edge needs "transition_condition". Rename "condition" to "transition_condition".',
    ],
    [
      withEdge('b'),
      '"b"',
      'An item in "edges" of node "a" must be an object, not a string. Write it as { "id": "…", "destination_node_id": "…", "transition_condition": { … } }.',
    ],
    [
      equations(['a == 1']),
      '"a == 1"',
      'An item in "equations" of "transition_condition" of this edge must be an object, not a string. Write it as { "left": "{{…}}", "operator": "==", "right": "…" }.',
    ],
    [
      equations([{ left: 'a', operator: 'not_exists' }]),
      '"not_exists"',
      '"operator" of this equation is "not_exists", which Retell does not take. Use "not_exist".',
    ],
    [
      equations([], 'and'),
      '"and"',
      '"operator" of "transition_condition" of this edge is "and", which Retell does not take. Use "&&" or "||".',
    ],
    [
      equations([{ left: 'a', operator: '>', right: 18 }]),
      '18',
      '"right" of this equation must be a string, not a number. Put it in quotes.',
    ],
    [
      global({ condition: '' }),
      '""',
      '"condition" of "global_node_setting" of node "a" is empty, which Retell refuses. Fill it in.',
    ],
    [
      global({ condition: 'Asked', cool_down: 0 }),
      '0',
      '"cool_down" of "global_node_setting" of node "a" must be at least 1. Raise it, or remove it.',
    ],
    [
      withNode('extract_dynamic_variables', {
        variables: [{ type: 'enum', name: 'size', description: '', choices: [] }],
      }),
      '[]',
      '"choices" of variable "size" is empty. Add at least one value.',
    ],
    [
      retellFlow([], { tools: [{ type: 'custom', name: 't' }] }),
      '"t"',
      'Tool "t" needs "url". Add it, with the address to call.',
    ],
    [
      retellFlow([], {
        components: [{ name: 'Part', nodes: [node('code', { wait_for_result: true })] }],
      }),
      '"Step"',
      'Node "Step" needs "code". Add it.',
    ],
    [
      retellFlow([], { components: [{ nodes: [talk('a'), talk('b')] }] }),
      '{',
      'This component needs "name". Add it.',
    ],
    [
      dialgemFlow([talk('a', { edges: [edge('e')] })]),
      '{',
      'This edge needs "destination_node_id". Add it, with the id of the node to move to.',
    ],
  ])('$2', (document, underlined, message) => {
    expect(problemsOf(document)).toEqual([[underlined, message]]);
  });

  test('too many equations', () => {
    const many = (count) => equations(Array(count).fill({ left: 'a', operator: 'exists' }));
    expect(problemsOf(many(50))).toEqual([]);
    expect(problemsOf(many(51)).map(([, message]) => message)).toEqual([
      '"equations" of "transition_condition" of this edge has more than 50 items, which is the most that Retell takes.',
    ]);
  });
});

describe('misspelled keys', () => {
  const found = (document) =>
    misspelledKeys(read(document).agent).map(({ key, expected }) => `${key.value} → ${expected}`);

  test.each([
    [retellFlow([], { general_prompt: 'Hi' }), 'general_prompt → global_prompt'],
    [retellFlow([talk('a', { elseEdge: edge('e') })]), 'elseEdge → else_edge'],
    [
      retellFlow([talk('a', { global_node_settings: {} })]),
      'global_node_settings → global_node_setting',
    ],
    [
      withNode('code', { code: '', wait_for_result: true, response_variable: {} }),
      'response_variable → response_variables',
    ],
    [withEdge({ ...edge('e'), target: 'b' }), 'target → destination_node_id'],
    [global({ condition: 'Asked', cooldown: 2 }), 'cooldown → cool_down'],
    [
      retellFlow([], { components: [{ name: 'Part', nodes: [], start_node: 'a' }] }),
      'start_node → start_node_id',
    ],
    [dialgemFlow([], { tools: [{ tool_id: 't', kind: 'custom' }] }), 'kind → type'],
  ])('$1', (document, expected) => {
    expect(found(document)).toEqual([expected]);
  });

  test.each(
    Object.entries({
      "the dashboard's own additions": retellFlow(
        [talk('a', { start_speaker: 'agent', skippable: false, tool_ids: [] })],
        { notes: [], version: 1 },
      ),
      'an empty list on a transfer': dialgemFlow([
        node('transfer_call', { ...transfer, edges: [] }),
      ]),
      'a key that its absence already reports': withNode('branch', { elseEdge: edge('e') }),
    }),
  )('are not %s', (_name, document) => {
    expect(found(document)).toEqual([]);
  });
});
