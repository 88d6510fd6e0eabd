import { expect, it, onTestFinished } from 'vitest';
import { withTools } from '../core/runtime/call';
import { mock } from '../core/scenarios/rig';
import { folderWith, runCli } from '../support/cli';
import { startModelServer } from '../support/model-server';

const AGENT = withTools({ type: 'custom', name: 'find_slot', url: '{{url}}' });
const MOCKS = [mock('find_slot', 'noon')];

function answer({ messages }) {
  const { role, content } = messages.at(-1);
  return role === 'tool'
    ? { text: `At ${content}, {{name}}.` }
    : { calls: [{ name: 'find_slot' }] };
}

async function project(files) {
  const cwd = folderWith({ 'shop.agent.json': AGENT, ...files });
  const server = await startModelServer(answer);
  onTestFinished(server.close);
  const model = ['--base-url', server.url, '--model', 'm'];
  return (...args) => runCli([...args, ...model], { cwd, input: 'When?\n' });
}

const testFile = (turns, shared = {}) => ({
  agent: 'shop.agent.json',
  ...shared,
  scenarios: [{ name: 'asks', turns }],
});

it("uses the agent's mocks, and notes a spoken placeholder, on which --strict fails", async () => {
  const cli = await project({
    'shop.mocks.json': { tool_mocks: MOCKS },
    'shop.agent.test.json': testFile([
      { user: 'When?', expect: { says: { matches: '^at no+n' } } },
    ]),
  });
  const message = 'Turn 1: The caller would hear "{{name}}".';
  const lenient = await cli('test');
  expect(lenient.code).toBe(0);
  expect(lenient.stdout).toContain(`Note: ${message}`);

  const strict = await cli('test', '--strict', '--format', 'json');
  const [result] = JSON.parse(strict.stdout).results;
  expect(strict.code).toBe(1);
  expect(result).toMatchObject({
    status: 'failed',
    message,
    notes: [],
    durationMs: expect.any(Number),
  });
  expect(result.transcript.map(({ role }) => role)).toEqual([
    'user',
    'tool_call_invocation',
    'tool_call_result',
    'agent',
  ]);
  expect(result).toHaveProperty('tokens');
});

it('shows the conversation up to a failure, and no further', async () => {
  const turns = [{ user: 'When?', expect: { says: 'nine' } }, { user: 'Later?' }];
  const cli = await project({ 'shop.agent.test.json': testFile(turns, { tool_mocks: MOCKS }) });
  const { stdout } = await cli('test');
  expect(stdout).toMatch(
    /Caller: When\?\n +find_slot .*: noon\n +Agent: At noon, {{name}}.\n +Note/,
  );
});

it('chats with the mocks of a test file', async () => {
  const cli = await project({ 'shop.agent.test.json': testFile([], { tool_mocks: MOCKS }) });
  const { stdout } = await cli('chat', 'shop.agent.json', '--mocks', 'shop.agent.test.json');
  expect(stdout).toContain('At noon');
});
