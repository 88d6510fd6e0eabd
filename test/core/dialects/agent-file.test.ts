import { describe, expect, test } from 'vitest';
import { readAgentFile, soundAgentOf } from '../../../core/dialects/agent-file';
import { textOf } from '../../support/marked';

const BODY = { general_prompt: 'Take bookings.', states: [{ name: 'welcome' }] };
const detect = (source) => readAgentFile(textOf(source), { declared: false });

describe('finding the agent by content', () => {
  test.each([
    ['a bare body', BODY],
    ['an API response', { llm_id: 'llm_1', version: 3, ...BODY }],
    ['a dashboard export', { agent_name: 'Desk', conversationFlow: null, retellLlmData: BODY }],
    ['llm', { llm: BODY }],
    ['agent_config', { agent_config: BODY }],
    ['response_engine.llm', { response_engine: { type: 'retell-llm', llm: BODY } }],
    ['any other wrapper', { agent: { voice_id: 'v' }, engine: { latest: BODY } }],
    ['a list of one', [{ retellLlmData: BODY }]],
    ['states alone', { states: [{ name: 'welcome', state_prompt: '' }] }],
    ['a Dialgem agent', { agent_type: 'multi_prompt', states: [{ name: 'welcome' }] }],
  ])('%s', (_, source) => {
    expect(detect(source).agent.stages.map((stage) => stage.label.value)).toEqual(['welcome']);
  });

  test.each([
    { name: 'a-package', states: [{ name: 'Ohio' }] },
    { system_prompt: 'Some other chat tool.' },
    { properties: { general_prompt: { type: 'string' } } },
    { general_prompt: { type: 'string' } },
    { notes: 'Mentions "general_prompt" in passing.' },
    { labels: { general_prompt: 'General prompt', save: 'Save', cancel: 'Cancel' } },
    { start_node_id: 1, nodes: [{ id: 1, next: 2 }] },
    [1, 2],
  ])('%j is not ours', (source) => {
    expect(detect(source).isServed).toBe(false);
  });

  const FLOW = { start_node_id: 'a', nodes: [{ id: 'a', instruction: { text: 'Greet.' } }] };

  test.each([
    [FLOW, 'retell'],
    [{ retellLlmData: null, conversationFlow: FLOW }, 'retell'],
    [{ conversation_flow: FLOW }, 'retell'],
    [[{ response_engine: { conversationFlow: FLOW } }], 'retell'],
    [
      {
        response_engine: { type: 'conversation-flow' },
        retellLlmData: BODY,
        conversationFlow: FLOW,
      },
      'retell',
    ],
    [{ agent_type: 'flow', system_prompt: '', flow_config: FLOW }, 'dialgem'],
  ])('%j is a flow of %s', (source, id) => {
    const { dialect, stages } = detect(source).agent;
    expect(dialect).toMatchObject({ id, kind: 'flow' });
    expect(stages.map((stage) => stage.id)).toEqual(['a']);
  });
});

test.each([
  [{ general_prompt: '' }, 'retell'],
  [{ general_prompt: '', system_prompt: '' }, 'retell'],
  [{ states: [] }, 'retell'],
  [{ system_prompt: '' }, 'dialgem'],
  [{ agent_type: 'llm', general_prompt: '' }, 'dialgem'],
])('the dialect of %j is %s', (source, dialect) => {
  expect(readAgentFile(textOf(source)).agent.dialect.id).toBe(dialect);
});

test('a wrapper gives the time zone', () => {
  expect(detect({ timezone: 'Europe/Oslo', retellLlmData: BODY }).agent.timeZone).toBe(
    'Europe/Oslo',
  );
});

test.each([
  [' \n', 'The file is empty.'],
  ['{\n"general_prompt": "a"\n"states": []}', 'syntax error on line 3'],
  ['{"agent_type": "flow"}', 'holds no "flow_config"'],
  ['{"a": {"general_prompt": ""}, "b": {"general_prompt": ""}}', 'holds 2 agents'],
  ['{"colour": "red"}', 'holds no agent'],
])('says why %j gives no agent', (text, reason) => {
  expect(soundAgentOf(readAgentFile(text)).reason).toContain(reason);
});
