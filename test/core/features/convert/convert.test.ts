import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { convertToFlow } from '../../../../core/features/convert/convert';
import { quickFixesIn, readyRefactorsAt } from '../../../../core/features/fixes/code-actions';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { findingsIn } from '../../../support/findings';
import { agentOf, converted, customTool, edgeTo, END_CALL, exampleText, state } from './sources';

const TWO_STATES = [state('greet', { edges: [edgeTo('book')] }), state('book')];

describe('the flow', () => {
  test("lets the caller's first line move the call, as the starting state did", async () => {
    const { body, node } = await converted(agentOf(TWO_STATES, { begin_message: 'Hello.' }));
    expect(body.start_node_id).toBe('opening');
    expect(node('opening')).toMatchObject({
      instruction: { type: 'static_text', text: 'Hello.' },
      edges: [{ destination_node_id: 'book' }],
      else_edge: { destination_node_id: 'greet' },
    });
  });

  test.each([
    [{}, 'agent', undefined],
    [{ begin_message: '' }, 'user', undefined],
    [
      { begin_message: 'Hello.', start_speaker: 'user' },
      'user',
      ['"begin_message", since the caller speaks first'],
    ],
  ])('has no opening node for %j', async (settings, speaker, leftOut) => {
    const { body, told } = await converted(agentOf(TWO_STATES, settings));
    expect([body.start_node_id, body.start_speaker]).toEqual(['greet', speaker]);
    expect(told['left-out']).toEqual(leftOut);
  });

  test('of a single prompt is one node', async () => {
    const { body, node, told } = await converted({
      general_prompt: 'Take a message.',
      starting_state: 'gone',
      begin_message: 'Hello.',
      general_tools: [END_CALL],
    });
    expect(body.global_prompt).toBe('Take a message.');
    expect(told['left-out']).toEqual(['"starting_state", since there are no states']);
    expect(node('opening').always_edge.destination_node_id).toBe('main');
    expect(node('main')).toMatchObject({ type: 'subagent', tools: [END_CALL] });
  });

  test('gives added nodes ids that no state has', async () => {
    const states = [
      state('opening', { edges: [edgeTo('book', { day: { type: 'string' } })] }),
      state('values_for_book'),
      state('book'),
    ];
    const { body } = await converted(agentOf(states, { begin_message: 'Hello.' }));
    expect(body.nodes.map(({ id }) => id)).toEqual([
      'opening_2',
      'opening',
      'values_for_book_2',
      'values_for_book',
      'book',
    ]);
  });

  test('defines equal tools once, and keeps namesakes apart', async () => {
    const [log, find] = [customTool('log'), customTool('find')];
    const states = [
      state('a', { tools: [find] }),
      state('b', { tools: [find] }),
      state('c', { tools: [{ ...find, method: 'GET' }] }),
    ];
    const { body } = await converted(agentOf(states, { general_tools: [log] }));
    expect(body.tools).toEqual([
      { tool_id: 'tool-log', ...log },
      { tool_id: 'tool-find', ...find },
      { tool_id: 'tool-find_2', ...find, method: 'GET' },
    ]);
    expect(body.nodes.map((node) => node.tool_ids[1])).toEqual([
      'tool-find',
      'tool-find',
      'tool-find_2',
    ]);
  });

  test.each([
    [{ type: 'boolean' }, { type: 'boolean' }, undefined],
    [{ type: ['number', 'null'] }, { type: 'number' }, undefined],
    [{ type: 'string', enum: ['a', 'b'] }, { type: 'enum', choices: ['a', 'b'] }, undefined],
    [{ type: 'string', const: 'a' }, { type: 'enum', choices: ['a'] }, undefined],
    [{ type: 'integer' }, { type: 'number' }, 'was a whole number'],
    [{ type: 'number', enum: [1, 2] }, { type: 'enum', choices: ['1', '2'] }, 'were not text'],
    [{ type: 'array' }, { type: 'string' }, 'had the type "array"'],
  ])('collects a value of %j', async (schema, variable, change) => {
    const edges = [edgeTo('book', { size: { ...schema, description: 'How many.' } }, ['size'])];
    const { node, told } = await converted(agentOf([state('greet', { edges }), state('book')]));
    expect(node('values_for_book').variables).toEqual([
      { name: 'size', description: 'How many.', ...variable },
    ]);
    expect(told['value-type']).toEqual(change && [expect.stringContaining(change)]);
    expect(told['required-value']).toEqual(['"size" on the edge from "greet" to "book"']);
  });

  test('changes only the names of transitions and of two variables', async () => {
    const prompt = (move, current) =>
      `"Hi"\n🍜 In {{ ${current} }}, use \`${move}\`. The current_agent_state is secret.`;
    const tools = [customTool('log', { url: 'https://example.com/{{previous_agent_state}}' })];
    const greet = state('greet', {
      state_prompt: prompt('transition_to_book', 'current_agent_state'),
      edges: [edgeTo('book')],
    });
    const { body, node } = await converted(agentOf([greet, state('book', { tools })]));
    expect(node('greet').instruction.text).toBe(prompt('transition to book', 'current_node'));
    expect(body.tools[0].url).toBe('https://example.com/{{previous_node}}');
  });

  test("keeps an export's settings, less what ties it to the old agent", async () => {
    const same = { model_temperature: 0.3, knowledge_base_ids: ['kb_1'], kb_config: { top_k: 2 } };
    const llm = { llm_id: 'llm_1', model: 'gpt-5', model_high_priority: true, ...same };
    const { body, around, told } = await converted({
      agent_id: 'agent_1',
      voice_id: 'ann',
      language: 'de-DE',
      response_engine: { type: 'retell-llm', llm_id: 'llm_1' },
      conversationFlow: null,
      retellLlmData: agentOf(TWO_STATES, { ...llm, is_transfer_llm: true }),
    });
    expect(around).toEqual({
      voice_id: 'ann',
      language: 'de-DE',
      response_engine: { type: 'conversation-flow' },
    });
    expect(body).toMatchObject({
      ...same,
      is_transfer_cf: true,
      model_choice: { type: 'cascading', model: 'gpt-5', high_priority: true },
    });
    expect(told['old-id']).toHaveLength(3);
  });

  test('keeps each digit of a long id', async () => {
    const text = JSON.stringify(agentOf([state('a', { tools: [customTool('t', { id: 7 })] })]));
    const { flow } = await converted(text.replace('"id":7', '"id":1234567890123456789'));
    expect(flow).toContain('"id": 1234567890123456789');
  });
});

describe('the report', () => {
  test('puts what blocks the import first, and invents no hang-up', async () => {
    const calendar = {
      type: 'book_appointment_cal',
      name: 'cal',
      cal_api_key: 'k',
      event_type_id: 1,
    };
    const states = [state('greet', { tools: [calendar], edges: [edgeTo('book')] }), state('book')];
    const { differences, told, body } = await converted(agentOf(states, { general_tools: [] }));
    expect(differences.slice(0, 2).map(({ kind }) => kind)).toEqual([
      'retired-tool',
      'move-after-tool',
    ]);
    expect(told['dead-end']).toEqual(['"book"']);
    expect(body.nodes).toHaveLength(2);
  });

  test('says that a partial update may lack its general tools', async () => {
    const { told } = await converted(agentOf(TWO_STATES, { general_tools: undefined }));
    expect(told['unlisted-tools']).toHaveLength(1);
  });

  test('names an edge to its own state, which a flow may not have', async () => {
    const { told, node } = await converted(agentOf([state('ask', { edges: [edgeTo('ask')] })]));
    expect(node('ask').edges).toEqual([]);
    expect(told['self-edge']).toEqual(['All of the edge from "ask" to "ask"']);
  });

  test('tells a mistake in a general tool once', async () => {
    const general_tools = [{ type: 'transfer_call', name: 'to_desk' }];
    const { told } = await converted(agentOf(TWO_STATES, { general_tools }));
    expect(told['flow-warning']).toEqual([expect.stringContaining('and 1 other')]);
  });

  test.each([
    ['bike-shop.agent.json', 'is a Dialgem agent'],
    ['vet-line.agent.json', 'already a conversation flow'],
    ['mistakes.agent.json', 'errors to mend'],
  ])('is a reason for %s', async (name, reason) => {
    const refusal = await convertToFlow(readAgentFile(exampleText(name)));
    expect(refusal).toMatchObject({ reason: expect.stringContaining(reason) });
  });
});

describe('a state that only calls a tool', () => {
  const lookUp = customTool('look_up', {
    speak_during_execution: true,
    execution_message_description: 'Say that you are looking.',
  });
  const sourceWith = (state_prompt, tools = [lookUp]) =>
    agentOf(
      [
        state('greet', { edges: [edgeTo('find')] }),
        state('find', { state_prompt, tools, edges: [edgeTo('greet')] }),
      ],
      { general_tools: [END_CALL, customTool('log')] },
    );
  const refactorIn = (flow, id) =>
    readyRefactorsAt(readAgentFile(flow), flow.indexOf(`"id": "${id}"`)).find(({ title }) =>
      title.includes('a function node that runs'),
    );

  test('can be made a function node', async () => {
    const { flow, told, node } = await converted(sourceWith('Call look_up, and go on.'));
    expect(told['function-node']).toEqual(['"find" calls "look_up"']);
    const changed = applyEdits(flow, refactorIn(flow, 'find').edits);
    expect(JSON.parse(changed).conversationFlow.nodes[1]).toEqual({
      id: 'find',
      name: 'find',
      type: 'function',
      tool_id: 'tool-look_up',
      tool_type: 'local',
      wait_for_result: true,
      speak_during_execution: true,
      instruction: { type: 'prompt', text: 'Say that you are looking.' },
      edges: node('find').edges,
      display_position: node('find').display_position,
    });
    const findings = await findingsIn(changed);
    expect(findings.filter(({ severity }) => /error|warning/.test(severity))).toEqual([]);
  });

  test('is not one that asks first, or has two tools', async () => {
    const asking = await converted(sourceWith('Ask for the name, and call look_up.'));
    expect(asking.told['function-node']).toBeUndefined();
    const { flow } = await converted(sourceWith('Call look_up.', [lookUp, customTool('other')]));
    expect([refactorIn(flow, 'find'), refactorIn(flow, 'greet')]).toEqual([undefined, undefined]);
  });
});

describe('retired-agent-type', () => {
  const found = async (source) =>
    (await findingsIn(source)).filter(({ rule }) => rule === 'retired-agent-type');

  test('gives both dates, and the conversion as its fix', async () => {
    const findings = await found({ retellLlmData: agentOf(TWO_STATES) });
    expect(findings).toMatchObject([{ message: expect.stringMatching(/2026-12-15.*2027-02-01/) }]);
    expect(quickFixesIn(findings, findings[0].span)).toMatchObject([{ job: 'convert' }]);
  });

  test.each([
    ['a bare agent', agentOf(TWO_STATES)],
    ["someone's own wrapper", { llm: agentOf(TWO_STATES) }],
    ['a single prompt', { llm_id: 'llm_1', general_prompt: 'Hi.', states: [] }],
  ])('says nothing of %s', async (_, source) => {
    expect(await found(source)).toEqual([]);
  });
});
