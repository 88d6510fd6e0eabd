import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/cli';
import { connect, examples } from '../support/mcp';

const ROOT = resolve(import.meta.dirname, '../..');

/** Packs a copy without its scripts, which would build again under the other tests' feet. */
function installInto(project) {
  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const source = folderWith({ 'package.json': { ...manifest, scripts: {} } });
  for (const name of ['.npmignore', 'dist', 'schemas']) {
    cpSync(join(ROOT, name), join(source, name), { recursive: true });
  }
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--offline', '--silent', '--cache', join(source, 'cache')], {
      cwd,
      encoding: 'utf8',
    });
  npm(project, 'install', '--no-audit', join(source, npm(source, 'pack').trim()));
  return join(project, 'node_modules/.bin/agent-json');
}

test('the installed package serves the tools, and its other commands never load the SDK', async () => {
  const project = folderWith({ 'package.json': { private: true }, ...examples('clinic') });
  const bin = installInto(project);
  const { ask } = await connect(project, { program: [bin, 'mcp'] });
  const file = 'clinic.agent.json';

  expect(await ask('outline', { file })).toContain('Retell multi-prompt agent, 5 states');
  await ask('rename', { file, name: 'wrap_up', new_name: 'goodbye' });
  expect(await ask('test', { file })).toContain('Replayed 5 scenarios: 5 passed.');

  rmSync(join(project, 'node_modules/agent-json/dist/mcp-sdk.js'));
  const checked = execFileSync(process.execPath, [bin, 'check'], { cwd: project });
  expect(String(checked)).toBe('Checked 2 files: no findings.\n');
});

test('the program that the editor starts serves them too', async () => {
  const program = [join(ROOT, 'dist/mcp.js')];
  const { ask } = await connect(folderWith(examples('vet-line')), { program });

  expect(await ask('test')).toContain('Replayed 7 scenarios: 7 passed.');
});
