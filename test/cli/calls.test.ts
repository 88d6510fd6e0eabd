import { expect, test } from 'vitest';
import { AGENT, callOf, SHOP } from '../core/calls/report-on';
import { agent, failedTool, user } from '../support/call-items.mjs';
import { folderWith, runCli } from '../support/cli';

const json = (value) => JSON.stringify(value);
const FINE = json(
  callOf([user('Grüß Gott 🍜'), agent('Hello.')], { call_id: 'fine_é', agent_id: 'one' }),
);
const FAILED = json(
  callOf([failedTool('notify', {}, 'No.')], { call_id: 'failed', agent_id: 'two' }),
);
const FILES = {
  [AGENT]: json(SHOP),
  'logs/fine.json': FINE,
  'logs/failed.json': FAILED,
  'cut.json': '{"call',
};

const calls = (args, options = {}) =>
  runCli(['calls', AGENT, ...args], { cwd: folderWith(FILES), ...options });

test.each([
  [['logs/fine.json'], 0, '1 call, no problems found.', ''],
  [['logs'], 1, '2 calls, 1 with problems.', ''],
  [['logs', '--format', 'markdown'], 1, '## Calls of a.agent.json', ''],
  [['logs', '--agent', 'one'], 0, 'Left out: 1 call of another agent, "two".', ''],
  [['logs', '--agent', 'none'], 2, 'No calls.', 'No call of this agent was found'],
  [['cut.json', 'logs'], 2, '2 calls, 1 with problems.', 'Not all of "cut.json" could be read'],
  [['gone.json', 'logs'], 2, 'gone.json: Cannot open the file', '"gone.json"'],
  [[], 2, '', 'Give the files or folders'],
])('calls %j exits with %i', async (args, code, stdout, stderr) => {
  expect(await calls(args)).toEqual({
    code,
    stdout: expect.stringContaining(stdout),
    stderr: stderr && expect.stringContaining(stderr),
  });
});

test('logs may be piped', async () => {
  const { stdout } = await calls(['-', '--format', 'json'], { input: `${FINE}\n${FAILED}\n` });
  expect(JSON.parse(stdout).calls).toMatchObject([{ id: 'fine_é', file: '-' }, { id: 'failed' }]);
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${FINE}\r\n`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${FINE}`, 'utf16le').swap16()],
  ['a byte that is no UTF-8', Buffer.from(FINE).map((byte) => (byte === 0xf0 ? 0xff : byte))],
  [
    'more than 16 MB',
    Buffer.from(
      `[${Array(20)
        .fill(FINE.replace('Hello.', 'Hi. '.repeat(250_000)))
        .join()}]`,
    ),
  ],
])('a log is read with %s', async (_name, bytes) => {
  const cwd = folderWith({ ...FILES, 'log.json': bytes });
  const { code, stdout } = await calls(['log.json', '--format', 'json'], { cwd });
  expect([code, JSON.parse(stdout).calls]).toMatchObject([0, [{ id: 'fine_é', turns: 1 }]]);
});
