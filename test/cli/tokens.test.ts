import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';

const STATES = [{ name: 'welcome\u001b[2J', state_prompt: 'Greet the caller.' }];

test('writes the counts as JSON', async () => {
  const cwd = folderWith({
    'a.agent.json': { system_prompt: 'Be brief.', states: [{ name: 'welcome' }] },
  });
  const { code, stdout } = await runCli(['tokens', 'a.agent.json', '--format', 'json'], { cwd });
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    generalPrompt: 3,
    total: 8,
    limit: null,
    states: [{ name: 'welcome', prompt: 0, total: 8 }],
  });
});

test('writes a table in which names stay text', async () => {
  const cwd = folderWith({ 'a.json': { general_prompt: 'Be brief.', states: STATES } });
  const { stdout } = await runCli(['tokens', 'a.json'], { cwd });
  expect(stdout).toMatch(/^welcome\\u001b\[2J +5 +about \d+$/m);
  expect(stdout).toContain('32,768');
});

test('a single-prompt agent has a total, which is that of its model view', async () => {
  const tools = [{ type: 'end_call', name: 'end_call', description: 'Hang up.' }];
  const cwd = folderWith({ 'a.json': { general_prompt: 'Be brief.', general_tools: tools } });
  const run = async (...args) => (await runCli([...args, 'a.json'], { cwd })).stdout;
  const { total } = JSON.parse(await run('show', '--format', 'json'));

  expect(total).toBeGreaterThan(3);
  expect(JSON.parse(await run('tokens', '--format', 'json'))).toMatchObject({ total, states: [] });
  expect(await run('tokens')).toMatch(new RegExp(`^General prompt +3 +about ${total}$`, 'm'));
});

test.each([
  [['tokens']],
  [['tokens', 'missing.json']],
  [['tokens', 'a', '--format', 'xml']],
  [['nonsense']],
  [[]],
])('%j is bad usage', async (args) => {
  const { code, stdout, stderr } = await runCli(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).not.toBe('');
});
