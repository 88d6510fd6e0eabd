import { expect, test } from 'vitest';
import { runScenario } from '../../../core/scenarios/run-scenario';
import { writeJson } from '../../../core/syntax/exact-json';
import { readRecordings } from '../../../core/testfiles/read-recordings';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { withRecordings } from '../../../core/testfiles/write-recordings';
import { agentOf } from '../runtime/call';

const ID = 1234567890123456789n;
const agent = agentOf({
  general_prompt: 'Help.',
  begin_message: 'Hi.',
  general_tools: [
    {
      type: 'custom',
      name: 'find',
      url: 'https://example.com/find',
      response_variables: { order: 'id' },
      parameters: { type: 'object', properties: { id: { type: 'integer' } } },
    },
  ],
});

function scenarioExpecting(id) {
  const scenario = {
    name: 'finds',
    dynamic_variables: { customer: ID },
    tool_mocks: [
      {
        tool_name: 'find',
        input_match_rule: { type: 'partial_match', args: { id: ID } },
        output: writeJson({ id: ID }),
      },
    ],
    turns: [{ user: 'Hello' }],
    expect: {
      variables: { customer: String(id), order: id },
      called: [{ name: 'find', args: { id } }],
    },
  };
  return readTestFile(writeJson({ agent: 'a.agent.json', scenarios: [scenario] })).scenarios[0];
}

test('a 19-digit id keeps its last digit in a test, its recording and the replay', async () => {
  const replies = [
    { text: '', calls: [{ id: '1', name: 'find', arguments: writeJson({ id: ID }) }] },
  ];
  const model = { reply: async () => replies.shift() ?? { text: 'Found.', calls: [] } };
  const live = await runScenario(scenarioExpecting(ID), { agent, mode: 'record', model });
  expect(live.failures).toEqual([]);

  const stored = withRecordings(undefined, [live.recording], { names: ['finds'] });
  expect(stored).toContain(`"id": ${ID}`);

  const [recording] = readRecordings(stored);
  const replay = (id) => runScenario(scenarioExpecting(id), { agent, mode: 'replay', recording });
  expect((await replay(ID)).status).toBe('passed');
  expect((await replay(ID + 1n)).failures.map(({ actual }) => actual)).toEqual([
    `"${ID}"`,
    `"${ID}"`,
    `"find" with {"id":${ID}}`,
  ]);
});
