import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkIn, CLEAN, CONFIG, WITH_ERROR, WITH_WARNING } from '../support/check';
import { folderWith, runCli } from '../support/cli';

const WITH_INPUT = { ...CLEAN, general_prompt: 'Take bookings for {{shop}}.' };

test('--min-severity leaves findings out, and the exit code alone', async () => {
  const cwd = folderWith({ 'a.agent.json': WITH_WARNING, 'b.agent.json': WITH_INPUT });
  expect((await checkIn(cwd, '--min-severity', 'warning')).found).toEqual([
    'a.agent.json warning self-edge',
  ]);
  expect(
    await runCli(['check', '--min-severity', 'error', '--max-warnings', '0'], { cwd }),
  ).toMatchObject({
    code: 1,
    stdout:
      'Checked 2 files: 1 warning, 1 info. To see the warnings and infos, use --min-severity info.\n',
  });
});

test('after --write-baseline only errors and new findings count', async () => {
  const cwd = folderWith({ 'a.agent.json': WITH_WARNING, 'b.agent.json': WITH_ERROR });
  expect(await checkIn(cwd, '--write-baseline')).toMatchObject({
    code: 1,
    found: ['b.agent.json error unknown-starting-state'],
  });
  expect(await runCli(['check', 'a.agent.json', '--max-warnings', '0'], { cwd })).toEqual({
    code: 0,
    stdout: 'Checked 1 file: no new findings.\n',
    stderr: 'agent-json: agent-json.baseline.json: Hides 1 accepted finding.\n',
  });
});

test('stdin takes the settings of the name that it is given', async () => {
  const cwd = folderWith({});
  const args = ['check', '-', '--stdin-filename', 'built/shop.json', '--declare-inputs'];
  const { stdout } = await runCli(args, { cwd, input: JSON.stringify(WITH_INPUT) });
  expect(stdout).toBe('Checked 1 file: no findings.\n');
  expect(JSON.parse(readFileSync(join(cwd, CONFIG), 'utf8'))).toEqual({
    overrides: [{ files: ['built/shop.json'], inputs: ['shop'] }],
  });
});

test.each([['check'], ['tokens'], ['show'], ['graph'], ['diff', 'old.json']])(
  '%s reads - as it reads a file',
  async (...args) => {
    const input = JSON.stringify(WITH_WARNING);
    const cwd = folderWith({ 'a.json': input, 'old.json': CLEAN });
    const { code, stdout } = await runCli([...args, 'a.json'], { cwd });
    expect(await runCli([...args, '-'], { cwd, input })).toEqual({
      code,
      stdout: stdout.replaceAll('a.json', '-'),
      stderr: '',
    });
  },
);

test.each([
  [['check', '-'], '-: The file is empty.'],
  [['check', '-', '--fix'], '--fix cannot write to stdin.'],
  [['check', '--stdin-filename', 'a.json'], 'needs - among the paths'],
  [['diff', '-', '-'], 'either OLD or NEW'],
])('%j is bad usage', async (args, message) => {
  expect(await runCli(args, { cwd: folderWith({}) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
