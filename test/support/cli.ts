import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { textOf } from './marked';

export const CLI = resolve(import.meta.dirname, '../../dist/cli.js');

/** A folder with these files, removed when the test ends. */
export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'agent-json-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), Buffer.isBuffer(content) ? content : textOf(content));
  }
  return folder;
}

/** Runs the built command line, with none of this machine's keys in its environment. */
export async function runCli(args, { cwd = undefined, input = '', env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
  });
  // A command that reads no input may be gone before it is written.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr };
}
