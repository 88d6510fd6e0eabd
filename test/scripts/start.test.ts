import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';

const VSIX = resolve('agent-json.vsix');
const EXAMPLES = resolve('examples');

/** Runs the script with only the given editors on PATH. They record their arguments. */
function start(editors, { exitCode = 0 } = {}) {
  const home = mkdtempSync(join(tmpdir(), 'start with spaces '));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const log = join(home, 'calls.jsonl');
  const recorder = join(home, 'record.cjs');
  writeFileSync(
    recorder,
    `const fs = require('fs');
     fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(process.argv.slice(2)) + '\\n');
     process.exitCode = ${exitCode};`,
  );
  const folders = editors.map((editor) => {
    const path = join(home, 'bin', editor);
    const command = `"${process.execPath}" "${recorder}" ${editor}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
    writeFileSync(`${path}.cmd`, `@${command} %*\r\n`);
    return dirname(path);
  });

  const { status, stdout, stderr } = spawnSync(process.execPath, ['scripts/start.mjs'], {
    env: { PATH: folders.join(delimiter), TMPDIR: home, TEMP: home, ComSpec: process.env.ComSpec },
    encoding: 'utf8',
  });
  const lines = existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [];
  return { status, stdout, stderr, home, calls: lines.map((line) => JSON.parse(line)) };
}

const valueOf = (call, flag) => call[call.indexOf(flag) + 1];

describe('npm start', () => {
  it.each([
    [['code-server', 'cursor', 'codium', 'code-insiders', 'code'], 'code'],
    [['code-server', 'cursor', 'codium', 'code-insiders'], 'code-insiders'],
    [['code-server', 'cursor', 'codium'], 'codium'],
    [['code-server', 'cursor'], 'cursor'],
    [['code-server'], 'code-server'],
  ])('among %j, opens the examples in %s with a profile of its own', (editors, expected) => {
    const { status, calls, home } = start(editors);
    const [install, open] = calls;

    expect(status).toBe(0);
    expect(calls.map(([editor]) => editor)).toEqual([expected, expected]);
    expect(valueOf(install, '--install-extension')).toBe(VSIX);
    expect(open.at(-1)).toBe(EXAMPLES);
    for (const flag of ['--user-data-dir', '--extensions-dir']) {
      expect(valueOf(install, flag)).toContain(home);
      expect(valueOf(open, flag)).toBe(valueOf(install, flag));
    }
  });

  it('serves code-server on loopback, behind the password that it prints', () => {
    const { calls, stdout } = start(['code-server']);
    const [, password] = /password (\w+)/.exec(stdout);

    expect(readFileSync(valueOf(calls[1], '--config'), 'utf8')).toBe(
      `bind-addr: 127.0.0.1:0\nauth: password\npassword: "${password}"\n`,
    );
  });

  it.skipIf(process.platform === 'win32')(
    'passes over a command that drives a remote editor',
    () => {
      const { calls } = start(['remote-cli/code', 'codium']);

      expect(calls.map(([editor]) => editor)).toEqual(['codium', 'codium']);
    },
  );

  it('stops with a way out when the editor cannot install the extension', () => {
    const { status, stderr, calls } = start(['code'], { exitCode: 3 });

    expect(status).toBe(1);
    expect(calls).toHaveLength(1);
    expect(stderr).toMatch(/code failed[^]*Install from VSIX/);
  });

  it('without an editor, shows the findings in the examples and how to install', () => {
    const { status, stdout } = start([]);

    expect(status).toBe(0);
    expect(stdout).toContain('unknown-destination');
    expect(stdout).toContain(VSIX);
  });
});
