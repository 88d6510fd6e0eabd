import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkShape } from '../../../../core/dialects/shape/check-shape';
import {
  dialgem,
  read,
  retell,
  withEdge,
  withParameter,
  withParameters,
  withTool,
} from './sample-agents';

/** Each problem as the text that it underlines and its message. */
function problemsOf(document) {
  const { text, agent } = read(document);
  return [undefined, ...agent.stages]
    .flatMap((stage) => checkShape(agent, stage))
    .sort((first, second) => first.span.start - second.span.start)
    .map(({ span, message }) => [text.slice(span.start, span.end), message]);
}

const custom = { type: 'custom', name: 'lookup', url: 'https://example.com' };
const extract = (variable) =>
  withTool({
    type: 'extract_dynamic_variable',
    name: 'save',
    description: '',
    variables: [{ name: 'size', description: '', ...variable }],
  });
const transfer = (more) => withTool({ type: 'transfer_call', name: 'desk', ...more });

describe('accepts', () => {
  test.each(
    Object.entries({
      'an empty agent': {},
      'unknown keys and models': retell({
        model: 'gpt-99',
        mood: 1,
        states: [{ name: 'a', x: 1 }],
      }),
      'nulls in the agent': retell({ general_tools: null, states: null, starting_state: null }),
      'nulls in a state': retell({
        states: [{ name: 'a', state_prompt: null, tools: null, edges: null }],
      }),
      'nulls in a tool': withTool({
        ...custom,
        description: null,
        headers: null,
        parameters: null,
      }),
      'nulls in a schema': withParameter({ type: null, required: null, items: null, enum: null }),
      'a null among the defaults': retell({ default_dynamic_variables: { a: null, b: '' } }),
      'what other rules own': retell({
        starting_state: 'nowhere',
        states: [{ name: '' }, { name: 'two words' }, { name: 'two words' }],
      }),
      'a legacy edge': withEdge({ description: '', speak_during_transition: true }),
      'empty parameters': withParameters({}),
      'a required name that is no property': withParameters({
        type: 'object',
        properties: {},
        required: ['ghost'],
      }),
      'parameters named like keywords': withParameters({
        type: 'object',
        properties: { type: { type: 'string' }, required: { type: 'boolean' }, properties: true },
      }),
      'rich schemas': withParameter({
        type: ['array', 'null'],
        items: [{ anyOf: [{ const: 1 }, { $ref: 'https://example.com/x' }] }],
        pattern: '(\\-',
        additionalProperties: false,
      }),
      'an unknown type of tool': withTool({ type: 'teleport', name: 'a', url: 1, parameters: [] }),
      'maps written as lists': withTool({
        ...custom,
        request_method: 'GET',
        headers: [],
        query_params: [{ key: 'a', value: 'b' }],
        response_variables: [],
      }),
      'a transfer without a destination': transfer({ speak_after_execution: true }),
      'a legacy transfer': transfer({
        number: '+12025550100',
        show_transferee_as_caller: false,
        warm_transfer_option: {},
      }),
      'a legacy text message': withTool({
        type: 'send_sms',
        name: 'a',
        sms_content: { type: 'predefined', content: 'Hi' },
      }),
      'a Cal.com tool': withTool({
        type: 'book_appointment_cal',
        name: 'a',
        cal_api_key: '',
        event_type_id: '{{event}}',
        cal_fields: [],
      }),
      "an app's list of parameters": withTool({
        type: 'integration_app',
        name: 'a',
        app_id: 'b',
        provider: 'c',
        app_tool_template_name: 'd',
        parameters: [{}],
      }),
      'choices on a string variable': extract({ type: 'string', choices: [], examples: ['x'] }),
      'an MCP server without a name': retell({ mcps: [{ url: 'https://example.com' }] }),
      'a Dialgem agent without a name or states': dialgem({}),
      'a Dialgem edge and tool at their barest': dialgem({
        states: [
          {
            name: 'a',
            tools: [{ name: 'b' }],
            edges: [{ destination_state_name: 'a', parameters: { properties: {} } }],
          },
        ],
      }),
      'a Dialgem tool in full': dialgem({
        general_tools: [
          {
            kind: 'new',
            name: 'a',
            headers: [{ key: 'k', value: 'v' }],
            speak_during_execution: '',
          },
        ],
      }),
      'a wrapper with keys of its own': { model: 1, retellLlmData: retell({}) },
      'a wrong value that a later key overrides': '{"general_prompt": 1, "general_prompt": ""}',
      'a key that waits for its value': '{"states": [{"name": }]}',
    }),
  )('%s', (_, document) => {
    expect(problemsOf(document)).toEqual([]);
  });
});

describe('reports a wrong value once, on the value', () => {
  test.each([
    [
      retell({ general_prompt: ['a'] }),
      '["a"]',
      '"general_prompt" must be a string, not a list. Join its lines into one string, with \\n between them.',
    ],
    [
      retell({ model_temperature: '0.3' }),
      '"0.3"',
      '"model_temperature" must be a number, not a string. Write the value itself, without quotes around it.',
    ],
    [
      retell({ starting_state: 1 }),
      '1',
      '"starting_state" must be a string, not a number. Put it in quotes.',
    ],
    [
      retell({ states: ['a'] }),
      '"a"',
      'An item in "states" must be an object, not a string. Write it as { "name": "…", "state_prompt": "…" }.',
    ],
    [
      retell({ states: [{ name: null }] }),
      'null',
      '"name" of this state must be a string, not null. Write it as text in quotes.',
    ],
    [
      retell({ states: [{ name: 'a', edges: {} }] }),
      '{}',
      '"edges" of state "a" must be a list, not an object. Write it as [{ "destination_state_name": "…", "description": "…" }].',
    ],
    [
      '{"general_prompt": "", "default_dynamic_variables": {"__proto__": 5}}',
      '5',
      '"__proto__" of "default_dynamic_variables" must be a string, not a number. Put it in quotes.',
    ],
    [
      withTool({ ...custom, headers: { 'a/~1': true } }),
      'true',
      '"a/~1" of "headers" of tool "lookup" must be a string, not true. Put it in quotes.',
    ],
    [
      withTool({ ...custom, speak_during_execution: 'Hold on' }),
      '"Hold on"',
      '"speak_during_execution" of tool "lookup" must be true or false, not a string. Write one of the two.',
    ],
    [
      dialgem({ general_tools: [{ name: 'a', speak_during_execution: true }] }),
      'true',
      '"speak_during_execution" of tool "a" must be a string, not true. Write the words that the agent should say, or remove it.',
    ],
    [
      withTool({ type: 'mcp', name: 'a', description: 4 }),
      '4',
      '"description" of tool "a" must be a string, not a number. Put it in quotes.',
    ],
    [
      extract({ type: 'enum', choices: [] }),
      '[]',
      '"choices" of variable "size" is empty. Add at least one value.',
    ],
    [
      withParameters([]),
      '[]',
      '"parameters" of the edge to "b" must be an object, not a list. Write it as { "type": "object", "properties": { … } }.',
    ],
    [
      withParameters({ type: 'array', properties: {} }),
      '"array"',
      '"type" of "parameters" of the edge to "b" must be "object", not "array". Change it, and describe each value under "properties".',
    ],
    [
      withParameters({ type: 'object', properties: [] }),
      '[]',
      '"properties" of "parameters" of the edge to "b" must be an object, not a list. Write it as { "name": { "type": "string" } }, with a key for each value.',
    ],
    [
      withParameters({ type: 'object', properties: {}, required: 'day' }),
      '"day"',
      '"required" of "parameters" of the edge to "b" must be a list, not a string. Write it as ["day"].',
    ],
    [
      withParameter('int'),
      '"int"',
      'Parameter "day" must be an object, not a string. Write it as { "type": "integer" }.',
    ],
    [
      withParameter({ required: true }),
      'true',
      '"required" of parameter "day" must be a list, not true. Remove it, and list the required names beside "properties", as "required": ["…"].',
    ],
    [
      withParameter({ required: [7] }),
      '7',
      'An item in "required" of parameter "day" must be a string, not a number. Put it in quotes.',
    ],
    [
      withParameter({ type: 'date' }),
      '"date"',
      '"type" of parameter "day" is "date", which is not a JSON Schema type. Use "string", "number", "integer", "boolean", "object", "array" or "null".',
    ],
    [
      withParameter({ items: { anyOf: [{ properties: { edges: { type: 'Bool' } } }] } }),
      '"Bool"',
      '"type" of parameter "edges" is "Bool", which is not a JSON Schema type. Use "boolean".',
    ],
    [
      withParameter({ type: ['string', null] }),
      'null',
      'An item in "type" of parameter "day" is null, which is not a JSON Schema type. Use "null".',
    ],
  ])('%#: %j', (document, underlined, message) => {
    expect(problemsOf(document)).toEqual([[underlined, message]]);
  });
});

describe('reports missing keys once, on the name, the brace or the key that was meant', () => {
  test.each([
    [
      dialgem({ states: [{}] }),
      '{',
      'This state needs "name". Add it, with the name that edges will use for it.',
    ],
    [
      withEdge({ description: undefined }),
      '"b"',
      'The edge to "b" needs "description". Add it, with the condition on which the model should move.',
    ],
    [withTool({}), '{', 'This tool needs "type" and "name". Add them.'],
    [
      withTool({ name: 'a' }),
      '"a"',
      'Tool "a" needs "type". Add it, with the kind of tool, such as "custom" or "end_call".',
    ],
    [
      withTool({ type: 'custom', name: 'a' }),
      '"a"',
      'Tool "a" needs "url". Add it, with the address to call.',
    ],
    [
      transfer({ transfer_destination: { type: 'predefined' } }),
      '{',
      '"transfer_destination" of tool "desk" needs "number". Add it, with the number to dial.',
    ],
    [
      withParameters({ day: { type: 'string' } }),
      '{',
      '"parameters" of the edge to "b" needs "type" and "properties". Write it as { "type": "object", "properties": { … } }, with the values inside.',
    ],
    [
      retell({ states: [{ nmae: 'a' }] }),
      '"nmae"',
      'This state needs "name". Rename "nmae" to "name".',
    ],
    [
      withEdge({ destination_state_name: undefined, destinationStateName: 'b' }),
      '"destinationStateName"',
      'This edge needs "destination_state_name". Rename "destinationStateName" to "destination_state_name".',
    ],
    [
      withTool({ kind: 'end_call', name: 'a' }),
      '"kind"',
      'Tool "a" needs "type". Rename "kind" to "type".',
    ],
  ])('%#: %j', (document, underlined, message) => {
    expect(problemsOf(document)).toEqual([[underlined, message]]);
  });
});

test('lists problems in the order of the file', () => {
  const document = { model: 1, states: [{ name: 2 }], general_prompt: 3 };
  expect(problemsOf(document).map(([underlined]) => underlined)).toEqual(['1', '2', '3']);
});

test('keeps a long name with line breaks to one short line', () => {
  expect(problemsOf(withTool({ type: 'code', name: `\n${'x'.repeat(5000)}` }))[0][1]).toBe(
    `Tool "\\n${'x'.repeat(78)}…" needs "code". Add it, with the JavaScript to run.`,
  );
});

test('reports each of 10,000 faulty states', () => {
  const states = Array.from({ length: 10_000 }, (_, index) => ({ name: index }));
  const underlined = problemsOf(retell({ states })).map(([text]) => text);
  expect(underlined).toEqual(states.map(({ name }) => `${name}`));
});

test('has words of its own for any value in any place', () => {
  const places = [
    (value) => retell({ states: value }),
    (value) => dialgem({ general_tools: [{ name: 'a', headers: value, parameters: value }] }),
    (value) => withParameter({ type: value, items: value, properties: value, required: value }),
    (value) => transfer({ transfer_destination: value }),
    withTool,
    withParameters,
  ];
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.jsonValue(), (place, value) => {
      for (const [underlined, message] of problemsOf(place(value))) {
        expect(underlined).not.toBe('');
        expect(message).toMatch(/ (must be \S|needs "|is not a JSON Schema type).*\. [A-Z].*\.$/);
      }
    }),
  );
});
