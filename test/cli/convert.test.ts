import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentOf, customTool, exampleText, state } from '../core/features/convert/sources';
import { folderWith, runCli } from '../support/cli';

const CLINIC = Object.fromEntries(
  ['json', 'test.json', 'recording.json'].map((end) => [
    `clinic.agent.${end}`,
    exampleText(`clinic.agent.${end}`),
  ]),
);

const convert = (cwd, file, ...flags) =>
  runCli(['convert', file, '--to', 'flow', ...flags], { cwd });

test('prints the flow whole, secrets included, and the report apart', async () => {
  const headers = { Authorization: 'Bearer sk-live-4f9a8b7c6d5e4f3a2b1c' };
  const cwd = folderWith({
    'a.json': agentOf([state('greet', { tools: [customTool('log', { headers })] })]),
  });
  const { code, stdout, stderr } = await convert(cwd, 'a.json', '--format', 'json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout).conversationFlow.tools[0].headers).toEqual(headers);
  expect(JSON.parse(stderr)).toMatchObject({ path: 'a.json', out: null, written: [] });
  expect(stderr).not.toContain('4f9a8b7c');
  expect(readdirSync(cwd)).toEqual(['a.json']);
});

test('carries the tests over, and they replay', async () => {
  const cwd = folderWith({ ...CLINIC, 'clinic.mocks.json': '[]\n' });
  const { code, stdout } = await convert(cwd, 'clinic.agent.json', '--out', 'flow.agent.json');
  expect(code).toBe(0);
  expect(stdout).toContain(
    'Turn 2: "identify_patient" moved to "book_visit" straight after "find_patient".',
  );
  expect(readFileSync(join(cwd, 'flow.mocks.json'), 'utf8')).toBe('[]\n');
  for (const [name, text] of Object.entries(CLINIC)) {
    expect(readFileSync(join(cwd, name), 'utf8')).toBe(text);
  }
  const replay = await runCli(['test', 'flow.agent.json', '--replay'], { cwd });
  expect(replay.stdout).toContain('3 passed');
});

test('makes the folder of --out, and takes no folder for a file', async () => {
  const cwd = folderWith(CLINIC);
  const to = (out) => convert(cwd, 'clinic.agent.json', '--out', out);
  expect(await to('flows/new/a.agent.json')).toMatchObject({ code: 0 });
  expect((await runCli(['test', 'flows', '--replay'], { cwd })).stdout).toContain('3 passed');
  expect(await to('flows')).toMatchObject({
    code: 2,
    stderr: "agent-json: flows: It is a folder. Give the name of the flow's file.\n",
  });
  expect((await convert(cwd, 'flows')).stderr).toContain('flows: It is a folder, not a file.');
});

test('replaces nothing without --force, and nothing of the source with it', async () => {
  const cwd = folderWith({ ...CLINIC, 'flow.agent.test.json': 'mine' });
  const to = (out, ...flags) => convert(cwd, 'clinic.agent.json', '--out', out, ...flags);
  expect(await to('flow.agent.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('flow.agent.test.json: It exists already'),
  });
  for (const out of ['./clinic.agent.json', 'clinic.json']) {
    expect(await to(out, '--force')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('belongs to the old agent'),
    });
  }
  expect(readdirSync(cwd)).toHaveLength(4);
  expect((await to('flow.agent.json', '--force')).code).toBe(0);
  expect(readFileSync(join(cwd, 'flow.agent.test.json'), 'utf8')).toContain('./flow.agent.json');
});

test('refuses an agent with errors', async () => {
  const cwd = folderWith({ 'a.json': exampleText('mistakes.agent.json') });
  expect(await convert(cwd, 'a.json')).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('errors to mend'),
  });
});
