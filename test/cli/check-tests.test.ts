import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';

const FILES = {
  'a.agent.json': { general_prompt: 'Help.', start_speaker: 'user' },
  'tests/a.agent.test.json': {
    agent: '../a.agent.json',
    scenarios: [{ name: 'one', turns: [], expect: { called: ['refund'] } }],
  },
};

test.each(['tests', 'tests/a.agent.test.json'])('checks the test file in %s', async (path) => {
  const { code, stdout, stderr } = await runCli(['check', path], { cwd: folderWith(FILES) });
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toContain('test-unknown-tool');
  expect(stdout).toContain('The agent has no tool "refund"');
});

test('a missing agent is a finding', async () => {
  const cwd = folderWith({ 'x.agent.test.json': { agent: 'gone.agent.json', scenarios: [] } });
  const { code, stdout } = await runCli(['check'], { cwd });
  expect(code).toBe(1);
  expect(stdout).toContain('test-missing-agent');
});

test('the config sets the level', async () => {
  const config = { rules: { 'test-unknown-tool': 'warning' } };
  const cwd = folderWith({ ...FILES, 'agent-json.config.json': config });
  const { code, stdout, stderr } = await runCli(['check', 'tests'], { cwd });
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('1 warning');
});

test("the examples' tests have no findings", async () => {
  const cwd = join(import.meta.dirname, '../../examples');
  const paths = ['clinic.agent.test.json', 'bike-shop.agent.test.json'];
  expect(await runCli(['check', '--format', 'github', ...paths], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining('::'),
  });
});
