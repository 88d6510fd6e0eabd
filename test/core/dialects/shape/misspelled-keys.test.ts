import { expect, test } from 'vitest';
import { misspelledKeys } from '../../../../core/dialects/shape/misspelled-keys';
import {
  dialgem,
  read,
  retell,
  withEdge,
  withParameter,
  withParameters,
  withTool,
} from './sample-agents';

function misspellingsOf(document) {
  return misspelledKeys(read(document).agent).map(({ key, expected }) => [key.value, expected]);
}

const custom = { type: 'custom', name: 'a', url: '' };

test.each([
  ['beginMessage', 'begin_message', retell({ beginMessage: '' })],
  ['Starting-State', 'starting_state', retell({ 'Starting-State': 1 })],
  ['model ', 'model', retell({ 'model ': '' })],
  ['general_tool', 'general_tools', retell({ general_tool: [] })],
  ['first_mesage', 'first_message', dialgem({ first_mesage: '' })],
  ['egdes', 'edges', retell({ states: [{ name: 'a', egdes: [] }] })],
  ['stat_promt', 'state_prompt', retell({ states: [{ name: 'a', stat_promt: '' }] })],
  ['paramaters', 'parameters', withEdge({ paramaters: {} })],
  ['timeoutMs', 'timeout_ms', withTool({ ...custom, timeoutMs: 1 })],
  ['response_variable', 'response_variables', withTool({ ...custom, response_variable: {} })],
  ['descripton', 'description', withTool({ type: 'new', name: 'a', descripton: '' })],
  ['uri', 'url', dialgem({ general_tools: [{ name: 'a', uri: '' }] })],
  ['requried', 'required', withParameters({ type: 'object', properties: {}, requried: [] })],
  ['tpye', 'type', withParameter({ items: { anyOf: [{ tpye: 'string' }] } })],
  ['first_message', 'begin_message', retell({ first_message: '' })],
  ['prompt', 'state_prompt', retell({ states: [{ name: 'a', prompt: '' }] })],
  ['transitions', 'edges', retell({ states: [{ name: 'a', transitions: [] }] })],
  ['general_prompt', 'system_prompt', { agent_type: 'llm', general_prompt: '' }],
])('takes %j for %j', (written, expected, document) => {
  expect(misspellingsOf(document)).toEqual([[written, expected]]);
});

test.each(
  Object.entries({
    'a key whose right spelling is there too': retell({ model: '', Model: '' }),
    'a key like no other': retell({ notes: '', voice_id: '', constructor: '' }),
    'ordinary words': retell({ mode: 'test', status: null, stages: [] }),
    'a near miss whose value would not suit': retell({ state: 'draft' }),
    'a key that was switched off': retell({ _model: '', '//states': [] }),
    "another dialect's key beside its own": retell({ first_message: '', begin_message: '' }),
    'a synonym whose value would not suit': retell({ states: [{ name: 'a', transitions: 2 }] }),
    "a Dialgem tool's type, which is read as its kind": dialgem({
      general_tools: [{ name: 'a', type: 'end_call' }],
    }),
    "another tool type's key": withTool({ type: 'end_call', name: 'a', timeoutMs: 1 }),
    'the names of parameters': withParameters({
      type: 'object',
      properties: { Type: {}, descripton: {}, item: {} },
    }),
    'keys inside data': withParameter({ default: { Type: '' }, enum: [{ Type: '' }] }),
    'the names of variables and headers': retell({
      default_dynamic_variables: { Model: '' },
      general_tools: [{ ...custom, headers: { Method: '' } }],
    }),
    'keywords that we do not describe': withParameter({ exclusiveMinimum: 0, minProperties: 1 }),
    'the opposite of a keyword': withParameter({ minLength: 1, maximum: 1, minItems: 1 }),
    'a required key, which is an error of shape': retell({ states: [{ Name: 'a' }] }),
    'the keys of a wrapper': { Model: '', retellLlmData: retell({}) },
  }),
)('leaves alone %s', (_, document) => {
  expect(misspellingsOf(document)).toEqual([]);
});

test('lists keys beside errors of shape', () => {
  expect(misspellingsOf(retell({ states: [{ Name: 'a', Tools: [] }], Model: '' }))).toEqual([
    ['Model', 'model'],
    ['Tools', 'tools'],
  ]);
});
