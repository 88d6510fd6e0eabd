import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkIn, CONFIG, WITH_ERROR } from '../support/check';
import { folderWith, runCli } from '../support/cli';

const NAME = 'a.agent.json';
const FIXABLE = '\uFEFF{\r\n\t"general_prompt": "Old.",\r\n\t"general_prompt": "Café."\r\n}';
const FIXED = '\uFEFF{\r\n\t"general_prompt": "Café."\r\n}';
const isWindows = process.platform === 'win32';

test('fixes, keeps every other byte, and reports what is left', async () => {
  const cwd = folderWith({ [NAME]: FIXABLE });
  const { code, stdout } = await runCli(['check', '--fix', '--max-warnings', '0'], { cwd });
  expect(readFileSync(join(cwd, NAME), 'utf8')).toBe(FIXED);
  expect([code, readdirSync(cwd)]).toEqual([0, [NAME]]);
  expect(stdout).toContain(`Fixed ${NAME}:\n  Remove the overridden "general_prompt"\n`);
});

test.skipIf(isWindows)('keeps the mode, and writes through a link', async () => {
  const folder = folderWith({ [NAME]: FIXABLE });
  chmodSync(join(folder, NAME), 0o640);
  symlinkSync(NAME, join(folder, 'link.json'));
  await checkIn(folder, '--fix', 'link.json');
  expect(readFileSync(join(folder, NAME), 'utf8')).toBe(FIXED);
  expect(statSync(join(folder, NAME)).mode & 0o777).toBe(0o640);
  expect(lstatSync(join(folder, 'link.json')).isSymbolicLink()).toBe(true);
});

test.each([
  ['nothing can be fixed unseen', { [NAME]: WITH_ERROR }],
  ['the file is broken', { [NAME]: FIXABLE.slice(0, -1) }],
  ['the rule is off', { [NAME]: FIXABLE, [CONFIG]: { rules: { 'duplicate-key': 'off' } } }],
  ['the file is ignored', { [NAME]: FIXABLE, [CONFIG]: { ignore: NAME } }],
  ['the config is wrong', { [NAME]: FIXABLE, [CONFIG]: { ignores: NAME } }],
])('writes nothing when %s', async (_, files) => {
  const folder = folderWith(files);
  const { ino, mtimeMs } = statSync(join(folder, NAME));
  await checkIn(folder, '--fix');
  expect(statSync(join(folder, NAME))).toMatchObject({ ino, mtimeMs });
});

// Root may write to any file.
test.skipIf(process.getuid?.() === 0)('leaves a read-only file, and says so', async () => {
  const folder = folderWith({ [NAME]: FIXABLE });
  chmodSync(join(folder, NAME), 0o444);
  const { code, stderr, found } = await checkIn(folder, '--fix');
  expect([code, readFileSync(join(folder, NAME), 'utf8')]).toEqual([2, FIXABLE]);
  expect(stderr).toContain('The fixes were not written.');
  expect(found).toContain(`${NAME} warning duplicate-key`);
});
