import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { occurrencesIn } from '../../../core/symbols/occurrences';
import { textAt, textOf } from '../../support/marked';
import { agentOf, extract, lookUp, script, state, to } from '../rules/variables/agents';

function variablesIn(source) {
  const text = textOf(source);
  return occurrencesIn(readAgentFile(text).agent)
    .filter(({ kind, role }) => kind === 'variable' && role !== 'mention')
    .map(({ role, span }) => `${role} ${textAt(text, span)}`);
}

test('setters and defaults define a variable, and a required entry refers to it', () => {
  const first = state('a', '', [to('b', 'passed')], [lookUp('answered'), extract('heard')]);
  expect(variablesIn(agentOf([first], { default_dynamic_variables: { given: null } }))).toEqual([
    'definition passed',
    'reference passed',
    'definition answered',
    'definition heard',
    'definition given',
  ]);
});

test('a use is the name alone, after escapes and inside another use', () => {
  const prompt = '"Hi"\n{{ shop }} {{current_time_{{zone}} }} {{...}} {{a || b}} {single}';
  expect(variablesIn({ general_prompt: prompt })).toEqual(['reference shop', 'reference zone']);
});

test('code reads variables from dv', () => {
  const code = `dv.a + dv?.b + dv["c d"] + dv['e'] + other.dv.f + adv.g + dv.hasOwnProperty("h")`;
  expect(variablesIn({ general_prompt: '', general_tools: [script(code)] })).toEqual(
    ['a', 'b', 'c d', 'e'].map((name) => `reference ${name}`),
  );
});

test("an export's voicemail and webhook use variables too", () => {
  const exported = {
    webhook_url: 'https://example.com/{{shop}}',
    voicemail_option: { action: { type: 'static_text', text: 'Call {{phone}}.' } },
    retellLlmData: { general_prompt: '' },
  };
  expect(variablesIn(exported)).toEqual(['reference shop', 'reference phone']);
});

test("a tool's argument is no variable", () => {
  const tool = { ...lookUp(), parameters: to('b', 'day').parameters };
  expect(variablesIn({ general_prompt: '', general_tools: [tool] })).toEqual([]);
});
