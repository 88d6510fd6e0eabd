import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { contentsOf, examples } from '../support/mcp';
import { shortcutAgent } from '../support/shortcut-agent';

const FILE = 'a.agent.json';

test('rename changes the tests too, and a dry run says the same and writes nothing', async () => {
  const cwd = folderWith(examples('clinic'));
  const args = ['rename', 'clinic.agent.json', 'wrap_up', 'goodbye', '--format', 'json'];

  const planned = await runCli([...args, '--dry-run'], { cwd });
  expect(contentsOf(cwd)).toEqual(examples('clinic'));
  const done = await runCli(args, { cwd });

  expect(JSON.parse(done.stdout)).toEqual({ ...JSON.parse(planned.stdout), dryRun: false });
  expect(JSON.parse(done.stdout).changed.sort()).toEqual(Object.keys(examples('clinic')).sort());
  expect(Object.values(contentsOf(cwd)).join()).not.toContain('wrap_up');
  expect((await runCli(['test', '--replay', '--fail-on-stale'], { cwd })).code).toBe(0);
});

test("rename finds the tests in another folder of the agent's repository", async () => {
  const home = folderWith({
    '.git/HEAD': '',
    [`agents/${FILE}`]: shortcutAgent(),
    'tests/all.agent.test.json': {
      agent: `../agents/${FILE}`,
      scenarios: [{ name: 'x', turns: [{ user: 'Hi' }], expect: { visits: ['verify'] } }],
    },
  });

  const { stdout } = await runCli(['rename', FILE, 'verify', 'ask'], { cwd: join(home, 'agents') });

  expect(stdout).toContain(`Wrote ${FILE}, ../tests/all.agent.test.json.`);
});

test('rename leaves a doubtful mention, and gives its place in the new text', async () => {
  const agent = JSON.stringify(shortcutAgent({ verify: 'Ask if the Booking is for today.' }));
  const cwd = folderWith({ [FILE]: agent });

  const { code, stdout } = await runCli(['rename', FILE, 'booking', 'reservation'], { cwd });

  const column = contentsOf(cwd)[FILE].indexOf('Booking is') + 1;
  expect(stdout).toContain(`${FILE}:1:${column}, in "verify": Ask if the Booking is for today.`);
  expect(code).toBe(0);
});

test('prompt prints the text alone, and --set takes it back with its secret', async () => {
  const agent = shortcutAgent({ verify: 'Say "hi".\r\nThe code is k7Qp2m9XvB41.' });
  const cwd = folderWith({ [FILE]: agent });
  const before = contentsOf(cwd)[FILE];
  const args = ['prompt', FILE, '--state', 'verify'];

  const { stdout } = await runCli(args, { cwd });
  expect(stdout).toBe('Say "hi".\r\nThe code is ********.');
  const same = await runCli([...args, '--set'], { cwd, input: stdout });
  expect(same.stdout).toBe('Nothing differs, so nothing was written.\n');
  await runCli([...args, '--set'], { cwd, input: `${stdout.replace('code', 'word')}\n` });
  expect(contentsOf(cwd)[FILE]).toBe(before.replace('The code', 'The word'));
});

test('prompt --set refuses an empty stdin, and exits with 1 if it brings an error', async () => {
  const cwd = folderWith({
    [FILE]: shortcutAgent(),
    'agent-json.config.json': { rules: { 'undeclared-variable': 'error' } },
  });
  const before = contentsOf(cwd);

  const empty = await runCli(['prompt', FILE, '--set'], { cwd });
  expect(empty).toMatchObject({ code: 2, stderr: expect.stringContaining('new text is empty') });
  expect(contentsOf(cwd)).toEqual(before);
  const harmful = await runCli(['prompt', FILE, '--set'], { cwd, input: 'Greet {{stranger}}.' });
  expect(harmful.stdout).toContain('Findings gained:\n  error undeclared-variable: ');
  expect(harmful.code).toBe(1);
});

test('draft makes a test file that checks clean, and then has nothing to add', async () => {
  const cwd = folderWith({ [FILE]: shortcutAgent() });

  const { stdout } = await runCli(['draft', FILE, '--format', 'json'], { cwd });
  const written = contentsOf(cwd)['a.agent.test.json'];
  const { agent, scenarios } = JSON.parse(written);
  expect(agent).toBe(`./${FILE}`);
  expect(scenarios).toHaveLength(2);
  expect(JSON.parse(stdout).scenarios).toEqual(scenarios.map(({ name }) => name));
  expect((await runCli(['check', 'a.agent.test.json'], { cwd })).code).toBe(0);
  expect((await runCli(['draft', FILE], { cwd })).stdout).toContain('There is nothing to draft');
  expect(contentsOf(cwd)['a.agent.test.json']).toBe(written);
});

test("draft --from adds Retell's cases to the tests that the agent has, wherever they are", async () => {
  const cases = [{ name: 'Books', user_prompt: 'Book.', metrics: ['It books.'], llm_model: 'x' }];
  const cwd = folderWith({
    [FILE]: shortcutAgent(),
    'tests/all.agent.test.json': { agent: `../${FILE}`, scenarios: [] },
    'cases.json': cases,
  });

  const { stdout } = await runCli(['draft', FILE, '--from', 'cases.json'], { cwd });

  expect(stdout).toMatch(/Added to tests\/all.agent.test.json:\n {2}Books\nNote: "Books" lost /);
  expect(JSON.parse(contentsOf(cwd)['tests/all.agent.test.json']).scenarios).toEqual([
    { name: 'Books', user_prompt: 'Book.', metrics: ['It books.'] },
  ]);
});

test("draft leaves another agent's test file alone", async () => {
  const cwd = folderWith({ [FILE]: shortcutAgent(), 'a.agent.test.json': { agent: './b.json' } });
  const before = contentsOf(cwd);

  expect(await runCli(['draft', FILE], { cwd })).toMatchObject({ code: 2, stdout: '' });
  expect(contentsOf(cwd)).toEqual(before);
});
