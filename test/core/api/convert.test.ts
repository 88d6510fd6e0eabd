import { expect, test } from 'vitest';
import { convertFile } from '../../../core/api/convert/convert-file';
import { conversionReport, MARKDOWN_REPORT } from '../../../core/api/convert/report';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { recordingOf } from '../../../core/scenarios/recording-of';
import { playRecording, runScenario } from '../../../core/scenarios/run-scenario';
import { readRecordings } from '../../../core/testfiles/read-recordings';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { agentOf, customTool, edgeTo, END_CALL, state } from '../features/convert/sources';
import { memoryFiles } from './memory-files';

const STATES = [
  state('greet', { edges: [edgeTo('book', { day: { type: 'string', description: 'When.' } })] }),
  state('book', { tools: [customTool('reserve')], edges: [edgeTo('bye')] }),
  state('bye'),
];
const AGENT = agentOf(STATES, { begin_message: 'Hello.' });

const USER = { user: 'Yes.' };
const says = (state, ...calls) => ({ state, agent: 'Fine.', calls });
const does = (state, ...calls) => ({ state, agent: '', calls });
const TO_BOOK = does('greet', { move: 'book', variables: { day: 'Monday' } });
const RESERVE = does('book', { tool: 'reserve' });
const TO_BYE = does('book', { move: 'bye' });

/** An agent with one scenario, recorded as if a model had given these replies. */
async function project(source, steps, settings = {}) {
  const scenario = {
    name: 'one',
    tool_mocks: [{ tool_name: 'reserve', input_match_rule: { type: 'any' }, output: '{}' }],
    turns: steps.filter((step) => step.user),
    expect: { never_says: 'sorry' },
    ...settings,
  };
  const texts = {
    'a.agent.json': JSON.stringify(source),
    'a.agent.test.json': JSON.stringify({ agent: './a.agent.json', scenarios: [scenario] }),
  };
  const { agent } = readAgentFile(texts['a.agent.json']);
  const [read] = readTestFile(texts['a.agent.test.json']).scenarios;
  const script = { clock: '2026-03-02T09:00:00Z', call_id: 'call_1', steps };
  const { events, failures } = await playRecording(read, script, { agent });
  expect(failures).toEqual([]);
  const recordings = { version: 1, scenarios: [recordingOf(read, agent, events)] };
  return { ...texts, 'a.agent.recording.json': JSON.stringify(recordings) };
}

async function convert(texts) {
  const plan = await convertFile(memoryFiles(texts), 'a.agent.json', { out: 'b.agent.json' });
  return { plan, proof: plan.proofs[0].scenarios[0] };
}

test.each([
  [
    'a move on the first line',
    AGENT,
    [USER, TO_BOOK, RESERVE, says('book'), USER, TO_BYE, says('bye', { tool: 'end_call' })],
    ['greet', 'book', 'bye'],
    ['opening', 'values_for_book', 'book', 'bye'],
  ],
  [
    'a move on the second line',
    AGENT,
    [USER, says('greet'), USER, TO_BOOK, says('book')],
    ['greet', 'book'],
    ['opening', 'greet', 'values_for_book', 'book'],
  ],
  [
    'an opening that the model words',
    agentOf(STATES),
    [says('greet'), USER, TO_BOOK, says('book')],
    ['greet', 'book'],
    ['greet', 'values_for_book', 'book'],
  ],
  [
    'an edge with constants',
    agentOf([
      state('greet', {
        edges: [
          edgeTo('book', { day: { type: 'string' }, kind: { const: 'new' }, n: { const: 2 } }),
        ],
      }),
      state('book'),
    ]),
    [says('greet'), USER, TO_BOOK, says('book')],
    ['greet', 'book'],
    ['greet', 'values_for_book', 'book'],
  ],
  [
    'a single prompt',
    { general_prompt: 'Listen.', begin_message: 'Hello.', general_tools: [END_CALL] },
    [USER, says(undefined, { tool: 'end_call' })],
    undefined,
    undefined,
  ],
])('%s gets a recording that replays', async (_, source, steps, path, pathInFlow) => {
  const texts = await project(source, steps, path && { expect: { path, visits: ['greet'] } });
  expect((await convert(texts)).proof).toEqual({ name: 'one', outcome: 'same' });
  expect(JSON.parse(texts['b.agent.test.json']).scenarios[0].expect.path).toEqual(pathInFlow);

  const [recording] = readRecordings(texts['b.agent.recording.json']);
  const [scenario] = readTestFile(texts['b.agent.test.json']).scenarios;
  const { agent } = readAgentFile(texts['b.agent.json']);
  expect(recording.converted).toBe(true);
  expect((await runScenario(scenario, { agent, recording, mode: 'replay' })).status).toBe('passed');
});

test.each([
  [
    [USER, TO_BOOK, says('book'), USER, RESERVE, TO_BYE, says('bye')],
    'Turn 2: "book" moved to "bye" straight after "reserve".',
  ],
  [[USER, TO_BOOK, TO_BYE, says('bye')], 'Turn 1: "book" moved to "bye" on arrival.'],
  [
    [USER, does('greet', { move: 'book', arguments: { mood: 'glad' } }), says('book')],
    'Turn 1: the old agent stored {"mood":"glad"}, and the flow stored',
  ],
])('names the first turn that parts, and keeps no recording (%#)', async (steps, reason) => {
  const texts = await project(AGENT, steps);
  const { plan, proof } = await convert(texts);
  expect(proof).toMatchObject({ outcome: 'parts', reason: expect.stringContaining(reason) });
  expect(conversionReport(plan, MARKDOWN_REPORT)).toContain('- Differs: "one". Turn ');
  expect(readRecordings(texts['b.agent.recording.json'])).toEqual([]);
});

test('carries over what the whole file expects', async () => {
  const texts = await project(AGENT, [USER, TO_BOOK, says('book')]);
  const file = { ...JSON.parse(texts['a.agent.test.json']), expect: { visits: ['greet'] } };
  texts['a.agent.test.json'] = JSON.stringify(file);
  expect((await convert(texts)).proof.outcome).toBe('same');
  expect(JSON.parse(texts['b.agent.test.json']).expect).toEqual({ visits: ['opening'] });
});

test('does not pass a stale recording off as fresh', async () => {
  const texts = await project(AGENT, [USER, says('greet')]);
  texts['a.agent.json'] = JSON.stringify({ ...AGENT, general_prompt: 'You sell hats.' });
  expect((await convert(texts)).proof).toMatchObject({
    outcome: 'not-walked',
    reason: expect.stringContaining('have changed since the recording'),
  });
});

test('says that a path is a guess where nothing tells what the first line does', async () => {
  const steps = [USER, TO_BOOK, says('book')];
  const texts = await project(AGENT, steps, { expect: { path: ['greet', 'book'] } });
  delete texts['a.agent.recording.json'];
  expect((await convert(texts)).proof.reason).toContain('Its path assumes');
});

test('carries each test file of the agent, and names one that is broken', async () => {
  const texts = await project(AGENT, [USER, says('greet')], { name: '[x](https://example.com)' });
  texts['more.agent.test.json'] = texts['a.agent.test.json'];
  texts['torn.agent.test.json'] = '{ "agent": "./a.agent.json", "scenarios": [';
  const { plan } = await convert(texts);
  expect(plan.proofs.map(({ to }) => to)).toEqual([
    'b.agent.test.json',
    'b.more.agent.test.json',
    undefined,
  ]);
  const report = conversionReport(plan, MARKDOWN_REPORT);
  expect(report).toContain('The file was not carried over.');
  expect(report).not.toContain('[x](');
});
