import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { heating, SAFETY_FIRST, testsWith } from '../core/guarantees/heating';
import { folderWith, runCli } from '../support/cli';
import { flowOf, say } from '../support/flow-builder';

const [AGENT, TESTS] = ['heating.agent.json', 'heating.agent.test.json'];
const ONCE = { name: 'once', call: 'book', at_most: 1 };

const project = (options = {}, guarantees: object[] = [SAFETY_FIRST, ONCE]) =>
  folderWith({
    [AGENT]: heating(options),
    [TESTS]: testsWith(...guarantees),
    'old.json': heating(),
  });

async function json(cwd, ...args) {
  const { code, stdout } = await runCli([...args, '--format', 'json'], { cwd });
  return { code, output: JSON.parse(stdout) };
}

test.each([
  ['.', AGENT],
  [AGENT, AGENT],
  [TESTS, TESTS],
])('check %s reports a breach once, in %s', async (path, file) => {
  const { code, output } = await json(project({ shortcut: true }), 'check', path);
  expect(code).toBe(1);
  expect(output.filter(({ rule }) => rule === 'broken-guarantee')).toMatchObject([
    { file, severity: 'error', message: expect.stringContaining('welcome → booking') },
  ]);
});

test('guarantees alone need no model', async () => {
  const { code, stdout } = await runCli(['test'], { cwd: project() });
  expect(stdout).toContain('Checked 2 guarantees: 1 proved, 1 watched.');
  expect(code).toBe(0);
});

test('--min-coverage says that it passes over an agent with guarantees alone', async () => {
  const cwd = project();
  expect(await runCli(['test', '--min-coverage', '100'], { cwd })).toMatchObject({
    code: 0,
    stderr: `agent-json: ${AGENT}: No scenario ran, so --min-coverage was not applied.\n`,
  });
  expect((await runCli(['test'], { cwd })).stderr).toBe('');
});

test('a needed variable that the agent lacks is watched, and named', async () => {
  const { code, output } = await json(project({}, [{ call: 'book', needs: ['tariff'] }]), 'test');
  expect(code).toBe(0);
  expect(output.guarantees).toMatchObject([
    {
      status: 'watched',
      message: expect.stringContaining('no variable "tariff", so only a value that comes with'),
    },
  ]);
});

test('a guarantee whose earlier state is gone is broken, and not called idle', async () => {
  const cwd = project({}, [{ visit: 'booking', only_after: { visit: 'triage' } }]);
  const [{ status, message }] = (await json(cwd, 'test')).output.guarantees;
  expect(status).toBe('broken');
  expect(message).toContain('no state "triage", so no call can meet this part of the guarantee');
});

test('a broken guarantee and a wrong one fail the run', async () => {
  const cwd = project({ shortcut: true }, [SAFETY_FIRST, { ...ONCE, call: 'refund' }]);
  const { code, output } = await json(cwd, 'test');
  expect(code).toBe(1);
  expect(output.guarantees).toMatchObject([
    { file: TESTS, name: 'safety first', status: 'broken', route: ['welcome', 'booking'] },
    { name: 'once', status: 'error', message: expect.stringContaining('no tool "refund"') },
  ]);
  const junit = await runCli(['test', '--format', 'junit'], { cwd });
  expect(junit.stdout).toContain('tests="2" failures="1" errors="1"');
});

test('diff lists what a change breaks', async () => {
  const { output } = await json(project({ shortcut: true }), 'diff', 'old.json', AGENT);
  expect(output.changes.filter(({ rule }) => rule === 'broken-guarantee')).toMatchObject([
    { kind: 'finding-added', state: 'welcome' },
  ]);
});

test('convert carries guarantees over, and proves them again', async () => {
  const cwd = project();
  const { output } = await json(cwd, 'convert', AGENT, '--to', 'flow', '--out', 'flow.agent.json');
  expect(output.tests[0].guarantees).toMatchObject([
    { name: 'safety first', before: 'proved', status: 'proved' },
    { name: 'once', before: 'watched', status: 'watched' },
  ]);
  const carried = JSON.parse(readFileSync(join(cwd, 'flow.agent.test.json'), 'utf8'));
  expect(carried.guarantees).toEqual([SAFETY_FIRST, ONCE]);
});

test('the chat tells of a broken guarantee once', async () => {
  const cwd = folderWith({
    [AGENT]: flowOf([say('hello', 'You are booked.')]),
    [TESTS]: testsWith({ name: 'p', say: 'you are booked', at_most: 0 }),
  });
  const { stderr } = await runCli(['chat', AGENT], { cwd });
  expect(stderr.match(/The guarantee "p" is broken/g)).toHaveLength(1);
});
