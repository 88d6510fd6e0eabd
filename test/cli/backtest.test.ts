import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, folderWith, runCli } from '../support/cli';
import { edgeTo, equation, flowOf, node, otherwise, talk } from '../support/flow-builder';
import { agent, tool, user } from '../support/call-items.mjs';
import { logOf, movedTo, repairShop, wentTo } from '../support/logged-calls';
import { refusal, startModelServer } from '../support/model-server';
import { startToolServer } from '../support/tool-server';

const CALLS = ['calls', 'a.agent.json', 'logs.json'];
const stayed = (line) => logOf(line, [agent('Hello.'), user(line), agent('Pardon?')]);
const lineOf = ({ messages }) => messages.at(-1).content;

async function setUp(script, logs = [stayed('chain')], file = repairShop()) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const cwd = folderWith({ 'a.agent.json': file, 'logs.json': JSON.stringify(logs) });
  const env = { OPENAI_BASE_URL: server.url };
  return { server, cwd, env, run: (...args) => runCli([...CALLS, ...args], { cwd, env }) };
}

test('sends nothing without --backtest', async () => {
  const { server, run } = await setUp([]);

  expect((await run()).code).toBe(0);
  expect(await run('--limit', '3')).toMatchObject({
    code: 2,
    stderr: 'agent-json: --limit needs --backtest.\n',
  });
  expect(server.received).toEqual([]);
});

test('tells what an edit since a commit changed', async () => {
  const { server, cwd, run } = await setUp(({ messages }) =>
    messages[0].content.includes('chain')
      ? { calls: [{ name: 'transition_to_repair' }] }
      : { text: 'Hm.' },
  );
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd });
  git('init', '-q');
  git('commit', '-qm', 'Nothing', '--allow-empty');
  git('add', '.');
  git('commit', '-qm', 'The agent');
  writeFileSync(
    join(cwd, 'a.agent.json'),
    JSON.stringify(repairShop({ desk: 'A chain is a repair.' })),
  );

  const { code, stdout, stderr } = await run('--backtest', '--base', 'HEAD', '--format', 'json');
  const tooEarly = await run('--backtest', '--base', 'HEAD~1');

  expect(code).toBe(0);
  expect(stderr).toContain(`2 requests will go to ${new URL(server.url).host},`);
  expect(JSON.parse(stdout).differences).toMatchObject([
    { cause: 'edit', state: 'desk', logged: 'stayed', base: 'stayed', now: 'moved to "repair"' },
  ]);
  expect([tooEarly.code, tooEarly.stderr]).toEqual([
    2,
    expect.stringContaining('is not in HEAD~1'),
  ]);
  expect(server.requests).toHaveLength(2);
});

test('runs no tool', async () => {
  const tools = await startToolServer();
  const file = repairShop();
  file.states[1].tools[0].url = tools.url;
  const log = logOf('a', [wentTo('repair'), user('Go'), agent('Hm.')]);
  const { run } = await setUp([{ calls: [{ name: 'find_slot' }] }], [log], file);

  const { stdout } = await run('--backtest', '--format', 'markdown');

  expect(stdout).toContain('Now: called "find_slot"');
  expect(tools.requests).toEqual([]);
});

test('counts a refusal and a hang as not compared, and exits with 1', async () => {
  const replies = { fine: { text: 'Hm.' }, bad: refusal(400, 'No.'), hang: { breaks: 'hang' } };
  const { run } = await setUp((body) => replies[lineOf(body)], Object.keys(replies).map(stayed));

  const { code, stdout } = await run('--backtest', '--timeout', '4');

  expect(code).toBe(1);
  expect(stdout).toContain('3 moments in 3 calls: 0 different, 1 the same, 2 not compared.');
});

test('says how many requests before the first, and still reports after Ctrl+C', async () => {
  const asked = new EventTarget();
  const { cwd, env } = await setUp(() => {
    asked.dispatchEvent(new Event('request'));
    return { breaks: 'hang' };
  });
  const child = spawn(process.execPath, [CLI, ...CALLS, '--backtest'], { cwd, env });

  const [[notice]] = await Promise.all([once(child.stderr, 'data'), once(asked, 'request')]);
  child.kill('SIGINT');
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);

  expect(String(notice)).toContain('1 request will go to');
  expect(stdout).toContain('1 moment in 1 call: Stopped before the model had answered.');
  expect(code).toBe(1);
});

test('needs no endpoint for what a flow decides, and asks for one otherwise', async () => {
  const isNew = equation([['{{kind}}', 'not_exist']]);
  const cwd = folderWith({
    'a.agent.json': flowOf([
      node('who', 'branch', { edges: [edgeTo('a', isNew)], ...otherwise('b') }),
      talk('a'),
      talk('b'),
    ]),
    'logs.json': logOf('x', [wentTo('who'), wentTo('b', 'who'), agent('Hi.')]),
  });

  const decided = await runCli([...CALLS, '--backtest'], { cwd });
  const asked = await runCli([...CALLS, '--backtest'], { cwd: (await setUp([])).cwd });

  expect([decided.code, decided.stdout]).toEqual([0, expect.stringContaining('Now: moved to "a"')]);
  expect([asked.code, asked.stderr]).toEqual([2, expect.stringContaining('No model to talk to.')]);
});

test('--save-test writes a test that passes check and replays', async () => {
  const items = [
    user('Ring 415-867-2671'),
    movedTo('repair'),
    tool('find_slot', { phone: '+14158672671' }),
    agent('Done.'),
  ];
  const inputs = { retell_llm_dynamic_variables: { shop: 'Spokes', crm_id: '7' } };
  const { cwd, run } = await setUp([], [stayed('other'), logOf('c1', items, inputs)]);

  const saved = await run('--save-test', 'c1');
  const unknown = await run('--save-test', 'c2');
  const checked = await runCli(['check', 'a.agent.test.json', '--format', 'json'], { cwd });

  expect(saved.stdout).toMatch(/^Saved "Ring 202-555-0100" in .*a\.agent\.test\.json\./);
  expect(saved.stdout).toContain('Stand-ins replace 1 phone number. Read the rest');
  expect(readFileSync(join(cwd, 'a.agent.recording.json'), 'utf8')).toContain('+12025550100');
  expect([unknown.code, unknown.stderr]).toEqual([
    2,
    expect.stringContaining('No call with the id "c2"'),
  ]);
  expect(checked.stdout).not.toContain('"message"');
  expect((await runCli(['test', '--replay'], { cwd })).code).toBe(0);
});
