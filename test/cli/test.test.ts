import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { expect, it, onTestFinished } from 'vitest';
import { Progress } from '../../cli/test/progress';
import { workshop } from '../core/runtime/call';
import { CLI, folderWith, runCli } from '../support/cli';
import { refusal, startModelServer } from '../support/model-server';

const RECORDING = 'shop.agent.recording.json';
const KEY = 'sk-test-0123456789';

const scenario = (name, user, state) => ({ name, turns: [{ user, expect: { state } }] });
const BILL = scenario('Asks about a bill', 'bill', 'billing');
const HELLO = scenario('says hello', 'hello', 'desk');
const json = (value) => Buffer.from(JSON.stringify(value, null, 2));
const testFile = (...scenarios) => json({ agent: './shop.agent.json', scenarios });

function answer({ messages }) {
  const movesOn = messages.at(-1).content === 'bill';
  return movesOn ? { calls: [{ name: 'transition_to_billing' }] } : { text: 'Yes?' };
}

async function project(scenarios, { script = answer, files = {} } = {}) {
  const cwd = folderWith({
    'shop.agent.json': json(workshop()),
    'shop.agent.test.json': testFile(...scenarios),
    ...files,
  });
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY };
  return {
    cwd,
    env,
    server,
    live: (...args) => runCli(['test', '--model', 'm', ...args], { cwd, env }),
    replay: (...args) => runCli(['test', '--replay', ...args], { cwd }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    write: (name, content) => writeFileSync(join(cwd, name), content),
  };
}

const statuses = ({ stdout }) => JSON.parse(stdout).results.map(({ status }) => status);
const recorded = (text) => JSON.parse(text).scenarios.map(({ name }) => name);

it('shows the turn, expected against actual, the route and the coverage', async () => {
  const { live, cwd } = await project([HELLO, scenario('stays', 'bill', 'desk')]);
  const { code, stdout, stderr } = await live();
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
  expect(stdout).toMatchInlineSnapshot(`
    "shop.agent.test.json
      passed  says hello
      failed  stays
              Turn 1: expected the state "desk", but the call is in "billing".
                expected  desk
                actual    billing
                at shop.agent.test.json:21:22
              Route: desk → billing
              Conversation:
                Caller: bill
                → billing
                Agent: Yes?

    Coverage of shop.agent.json
      states  1/3 (33.3%), not covered: repair, billing
      edges   0/3 (0%), not covered: desk → repair, desk → billing, repair → desk
      tools   0/2 (0%), not covered: hang_up, find_slot in repair

    Ran 2 scenarios: 1 passed, 1 failed.
    "
  `);
  expect(existsSync(join(cwd, RECORDING))).toBe(false);
});

it('finds the tests of an export by its name', async () => {
  const tests = json({ agent: './my-export.json', scenarios: [HELLO] });
  const files = { 'my-export.json': json(workshop()), 'my-export.agent.test.json': tests };
  const { live } = await project([BILL], { files });
  const { results } = JSON.parse((await live('my-export.json', '--format', 'json')).stdout);
  expect(results).toMatchObject([{ file: 'my-export.agent.test.json', status: 'passed' }]);
});

it('keeps the recordings of runs that finish at once', async () => {
  const names = ['one', 'two', 'three'];
  const { live, read, cwd, server } = await project(
    names.map((name) => scenario(name, name, 'desk')),
  );
  const release = await lock(join(cwd, RECORDING), { realpath: false });
  const runs = Promise.all(names.map((name) => live('--record', '--filter', name)));
  await expect.poll(() => server.requests.length, { timeout: 20_000 }).toBe(names.length);
  expect(existsSync(join(cwd, RECORDING))).toBe(false);
  await release();
  expect((await runs).map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(recorded(read(RECORDING))).toEqual(names);
  expect(readdirSync(cwd).filter((name) => name.includes('recording'))).toEqual([RECORDING]);
});

it.skipIf(process.platform === 'win32')(
  'runs a test once despite a loop, and records nothing out of its folder',
  async () => {
    const { live, cwd } = await project([HELLO]);
    const other = await project([BILL]);
    symlinkSync('.', join(cwd, 'loop'));
    symlinkSync(other.cwd, join(cwd, 'linked'));
    expect(statuses(await live('--format', 'json'))).toEqual(['passed', 'passed']);
    expect((await live('--record')).stderr).toContain('linked/shop.agent.test.json: Not recorded');
    expect(existsSync(join(other.cwd, RECORDING))).toBe(false);

    symlinkSync('gone', join(cwd, 'lost.agent.test.json'));
    const { code, stderr } = await live();
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining('lost.agent.test.json: Cannot open'),
    ]);
  },
);

it('names the scenario that waits for its reply', async () => {
  const replies = [
    { ...refusal(429, 'Slow down.'), headers: { 'retry-after': '0' } },
    { text: 'Yes?' },
  ];
  const { live } = await project([HELLO], { script: () => replies.shift() });
  const { code, stderr } = await live();
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^agent-json: "says hello": .*429/)]);
});

it('writes JSON', async () => {
  const { live } = await project([BILL]);
  const { results, coverage } = JSON.parse((await live('--format', 'json')).stdout);
  expect(results).toMatchObject([
    { file: 'shop.agent.test.json', name: BILL.name, status: 'passed', message: '' },
  ]);
  expect(results[0].path).toEqual(['desk', 'billing']);
  expect(coverage.edges).toEqual({ covered: 1, total: 3, percent: 33.3 });
  expect(coverage.agents[0].edges.missed).toContainEqual({ from: 'repair', to: 'desk' });
});

it('keeps text as text in every format', async () => {
  const name = '<a href="x">&\n::error::\u001B[2J\u0000\uFFFF\uD800';
  const { live } = await project([scenario(name, 'hello', 'billing')]);
  const [text, junit, github] = await Promise.all(
    ['text', 'junit', 'github'].map(async (format) => (await live('--format', format)).stdout),
  );
  expect((text + junit + github).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(junit).toContain(
    'name="&lt;a href=&quot;x&quot;&gt;&amp;&#10;::error::\\u001b[2J\\u0000\uFFFD\uFFFD"',
  );
  expect(junit).toMatch(/tests="1" failures="1" errors="0"[^]*<failure type="failed"/);
  expect(github.match(/^::.*/gm)).toEqual([
    expect.stringMatching(
      /^::error file=shop.agent.test.json,line=10,.*::Turn 1.*%0ARoute: desk%0AConversation:%0A {2}Caller: /,
    ),
  ]);
});

it('records without the key, and replays without one', async () => {
  const { live, replay, read, write, server } = await project([BILL, HELLO]);
  const unrecorded = await replay('--format', 'json');
  expect([unrecorded.code, ...statuses(unrecorded)]).toEqual([1, 'error', 'error']);
  expect((await live('--record')).code).toBe(0);
  const text = read(RECORDING);
  expect(text).not.toMatch(new RegExp(`${KEY}|127\\.0\\.0\\.1`));
  await live('--record');
  expect(read(RECORDING)).toBe(text);

  const asked = server.received.length;
  expect((await live('--replay', '--fail-on-stale')).code).toBe(0);
  expect(server.received).toHaveLength(asked);

  write('shop.agent.json', json(workshop({ general_prompt: 'Reworded.' })));
  const stale = await replay('--format', 'json');
  expect([stale.code, ...statuses(stale)]).toEqual([0, 'stale', 'stale']);
  const strict = await replay('--fail-on-stale', '--format', 'junit');
  expect([strict.code, strict.stdout.match(/<failure type="stale"/g).length]).toEqual([1, 2]);
});

it('loses no recording to a filter or a failure, and drops only those of removed scenarios', async () => {
  const { live, read, write, server } = await project([BILL, HELLO]);
  await live('--record', '--filter', 'HELLO');
  await live('--record', '--filter', 'asks');
  const text = read(RECORDING);
  expect(recorded(text)).toEqual([BILL.name, HELLO.name]);

  server.queue({ text: 'I stay.' }, refusal(400, 'No.'));
  const failed = await live('--record', '--concurrency', '1', '--format', 'json');
  expect(statuses(failed)).toEqual(['failed', 'error']);
  expect(read(RECORDING)).toBe(text);

  write('shop.agent.test.json', testFile(HELLO));
  await live('--record');
  expect(recorded(read(RECORDING))).toEqual([HELLO.name]);
});

it.skipIf(process.platform === 'win32')('keeps what was done before Ctrl+C', async () => {
  const script = (body) =>
    body.messages.at(-1).content === 'bill' ? { breaks: 'hang' } : answer(body);
  const { cwd, env, server, read } = await project([HELLO, BILL], { script });
  const args = [CLI, 'test', '--record', '--model', 'm', '--concurrency', '1'];
  const child = spawn(process.execPath, args, { cwd, env, stdio: 'ignore' });
  await expect.poll(() => server.requests.length).toBe(2);
  child.kill('SIGINT');
  expect((await once(child, 'close'))[0]).toBe(1);
  expect(recorded(read(RECORDING))).toEqual([HELLO.name]);
});

it('gives a pass rate, and bounds the conversations at once', async () => {
  let [open, most, count] = [0, 0, 0];
  const script = async (body) => {
    most = Math.max(most, ++open);
    await setTimeout(20);
    open--;
    return ++count === 1 ? { text: 'I stay.' } : answer(body);
  };
  const { live } = await project([BILL], { script });
  const { code, stdout } = await live('--repeat', '5', '--concurrency', '2');
  expect(code).toBe(1);
  expect(stdout).toContain('failed  Asks about a bill: 4/5 runs passed (80%)');
  expect(most).toBeLessThanOrEqual(2);
});

it('holds each of states, edges and tools to --min-coverage', async () => {
  const agent = json(
    workshop({ general_tools: [], states: workshop().states.with(1, { name: 'repair' }) }),
  );
  const { live } = await project([BILL], { files: { 'shop.agent.json': agent } });
  expect((await live('--min-coverage', '50')).code).toBe(0);
  expect(await live('--min-coverage', '60%')).toMatchObject({
    code: 1,
    stderr:
      'agent-json: shop.agent.json: The coverage of edges is 1/2 (50%), and --min-coverage asks for 60%.\n',
  });
});

it('holds an agent whose test file has no scenarios to --min-coverage too', async () => {
  const files = {
    'shop.agent.json': json({ general_prompt: 'Help.', begin_message: 'Hello.' }),
    'other.agent.json': json(workshop()),
    'other.agent.test.json': json({ agent: 'other.agent.json', scenarios: [] }),
  };
  const { live } = await project([{ name: 'opens', turns: [], expect: { says: 'hello' } }], {
    files,
  });
  expect(await live('--min-coverage', '100')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('other.agent.json: The coverage of states is 0/3'),
  });
});

it('goes on past files that cannot be used, and exits with 2', async () => {
  const files = {
    'a.agent.test.json': Buffer.from('{"agent": '),
    'b.agent.test.json': json({ agent: 'gone.json', scenarios: [HELLO] }),
    'c.agent.test.json': testFile(HELLO),
    'c.agent.recording.json': json({ version: 2 }),
  };
  const { live, read } = await project([HELLO, HELLO], { files });
  const result = await live('--record', '--format', 'json');
  expect([result.code, ...statuses(result)]).toEqual([2, 'passed', ...Array(4).fill('error')]);
  expect(result.stderr).toMatch(/a\.agent\.test\.json[^]*gone\.json[^]*has version 2/);
  expect(JSON.parse(read('c.agent.recording.json'))).toEqual({ version: 2 });
});

it.each([
  [['--replay', 'empty'], 'No scenarios were found in empty.'],
  [['--replay', '--filter', 'zz'], 'No scenario\'s name holds "zz".'],
  [['--replay', 'other.agent.json'], 'other.agent.test.json: Cannot open the file'],
  [[], '--replay needs no model.'],
  [['--replay', '--record'], 'cannot be used with'],
  [['--repeat', '0'], 'Give a whole number'],
  [['--min-coverage', '101'], 'Give a number from 0 to 100'],
])('is no silent pass with %j', async (args, words) => {
  const { cwd } = await project([HELLO], { files: { 'empty/a.txt': '' } });
  const result = await runCli(['test', ...args], { cwd });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});

it('draws its progress on a terminal, and leaves no trace', () => {
  const written = [];
  const progress = new Progress(4, { isTTY: true, write: (text) => written.push(text) });
  progress.advance(false);
  progress.clear();
  expect(written.slice(1)).toEqual(['\r█████░░░░░░░░░░░░░░░ 1/4, 1 failed\u001B[K', '\r\u001B[K']);
});
