import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLI, folderWith, runCli } from '../../support/cli';
import {
  dialgemAgent,
  dialgemCall,
  retellAgent,
  retellCall,
} from '../../support/platform/accounts';
import { FAULTS, startPlatform } from '../../support/platform/server';

const FOLDER = '.agent-json/calls/retell-agent_1';
const FETCH = ['calls', 'a.json', '--fetch', '--agent', 'agent_1', '--format', 'json'];

async function account(name, calls) {
  const stored = (name === 'retell' ? retellAgent : dialgemAgent)('agent_1', 'Desk');
  const platform = await startPlatform(name, { agents: [stored], calls });
  const cwd = folderWith({ 'a.json': stored.engines?.[0] ?? stored.agent });
  return { platform, cwd, run: (args) => runCli(args, { cwd, env: platform.env }) };
}

const idsIn = ({ stdout }) =>
  JSON.parse(stdout)
    .calls.map(({ id }) => id)
    .sort();
const callsOf = (callOf, ...hours) => hours.map((each) => callOf(`call_${each}`, each));

test.each([
  ['retell', retellCall],
  ['dialgem', dialgemCall],
])('reports on the calls of that time on %s, and git sees none', async (name, callOf) => {
  const { run, cwd } = await account(name, callsOf(callOf, 1, 2, 3, 30));
  const day = await run(FETCH);
  expect(idsIn(day)).toEqual(['call_1', 'call_2', 'call_3']);
  expect(day).toMatchObject({
    code: 0,
    stderr: `agent-json: .agent-json/calls/${name}-agent_1: Fetched 3 calls.\n`,
  });
  expect(idsIn(await run([...FETCH, '--since', '90m']))).toEqual(['call_1']);

  execFileSync('git', ['init', '--quiet'], { cwd });
  expect(String(execFileSync('git', ['status', '--porcelain'], { cwd }))).toBe('?? a.json\n');
});

test('Ctrl+C leaves whole files, and the next run asks only for the rest', async () => {
  const { run, cwd, platform } = await account('retell', callsOf(retellCall, 1, 2, 3));
  const child = spawn(process.execPath, [CLI, ...FETCH], { cwd, env: platform.env });
  platform.fail(/call_3/, () => child.kill('SIGINT'), 1);
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('Stopped.') });
  expect(readdirSync(join(cwd, FOLDER))).toEqual(['.gitignore', 'call_1.json', 'call_2.json']);

  platform.requests.length = 0;
  expect(idsIn(await run(FETCH))).toHaveLength(3);
  expect(platform.requests.filter((line) => line.startsWith('GET'))).toEqual([
    'GET /v2/get-call/call_3',
  ]);
});

test('a call that is missing from the report is named, and the exit code is 2', async () => {
  const calls = callsOf(retellCall, 1, 2);
  calls[0].transcript_with_tool_calls[0].content = 'Hello, {{name}}.';
  const { run, platform } = await account('retell', calls);
  platform.fail(/call_2/, FAULTS.status(404));
  const result = await run(FETCH);
  expect(idsIn(result)).toEqual(['call_1']);
  expect(result).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"call_2" was not fetched'),
  });
});

test('a quiet day is no failure, and options for fetching need --fetch', async () => {
  const { run } = await account('retell', []);
  expect(await run(FETCH)).toMatchObject({ code: 0, stderr: 'agent-json: Fetched 0 calls.\n' });
  expect((await run(['calls', 'a.json', '.', '--since', '1h'])).stderr).toContain(
    '--since needs --fetch',
  );
  expect((await run([...FETCH, '--since', 'ages'])).stderr).toContain('such as 30m, 24h');
});
