import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edgeTo, retellAgent } from '../../core/rules/example-parts';
import { CLEAN } from '../support/check';
import { CLI, folderWith } from '../support/cli';

const inShell = (script, cwd) =>
  spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd, encoding: 'utf8' });

test.skipIf(!existsSync('/dev/full'))('a report to a full disk gets one line, and exit 2', () => {
  const cwd = folderWith({ 'a.agent.json': CLEAN });
  expect(inShell('"$0" "$1" check > /dev/full', cwd)).toMatchObject({
    status: 2,
    stderr:
      'agent-json: The output is incomplete. Cannot write the file: no space left on device.\n',
  });
});

test.skipIf(process.platform === 'win32')(
  'a file stays whole if only a part of the new one fits',
  () => {
    const agent = retellAgent({ name: 'a', edges: [edgeTo('b'), edgeTo('b')] }, { name: 'b' });
    const before = JSON.stringify({ ...agent, general_prompt: 'Be kind. '.repeat(1000) });
    const cwd = folderWith({ 'a.agent.json': Buffer.from(before) });
    const { status, stderr } = inShell('ulimit -f 2; "$0" "$1" check --fix', cwd);
    expect([status, stderr]).toEqual([2, expect.stringContaining('The fixes were not written.')]);
    expect(readFileSync(join(cwd, 'a.agent.json'), 'utf8')).toBe(before);
    expect(readdirSync(cwd)).toEqual(['a.agent.json']);
  },
);

test('a closed stderr leaves the exit code alone', async () => {
  // A folder without agents gets a note.
  const child = spawn(process.execPath, [CLI, 'check'], { cwd: folderWith({}) });
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
