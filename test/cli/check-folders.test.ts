import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edgeTo, retellAgent } from '../../core/rules/example-parts';
import { checkIn, CLEAN, WITH_WARNING } from '../support/check';
import { folderWith } from '../support/cli';

const NOTE = 'Not checked, though it may hold an agent.';
const NOT_UTF8 = 'The file is not UTF-8. Save it with that encoding.';

describe.each([
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'), NOT_UTF8],
  ['cp1252', (text) => Buffer.from(text, 'latin1'), NOT_UTF8],
  [
    'over 16 MB',
    (text) => Buffer.from(' '.repeat(17 << 20) + text),
    'The file is larger than 16 MB, so it was not read.',
  ],
])('a file that is %s', (_, encode, reason) => {
  const agent = () => encode('{"general_prompt": "Café"}');

  test('gets a note if it may hold an agent', async () => {
    const folder = folderWith({ 'export.json': agent(), 'menu.json': encode('["Café"]') });
    expect(await checkIn(folder)).toMatchObject({
      code: 0,
      stderr: `agent-json: export.json: ${NOTE} ${reason}\n`,
    });
  });

  test('fails the run if its name says that it is one', async () => {
    expect(await checkIn(folderWith({ 'a.agent.json': agent() }))).toMatchObject({
      code: 2,
      stderr: `agent-json: a.agent.json: ${reason}\n`,
    });
  });
});

describe.skipIf(process.platform === 'win32')('links', () => {
  test.each([
    ['export.json', 0, `${NOTE} `],
    ['b.agent.json', 2, ''],
  ])('a dangling %s is named', async (name, code, note) => {
    const folder = folderWith({ 'a.agent.json': CLEAN });
    symlinkSync('gone', join(folder, name));
    expect(await checkIn(folder)).toMatchObject({
      code,
      stderr: `agent-json: ${name}: ${note}Cannot open the file: no such file or directory.\n`,
    });
  });

  test('a file counts once, by its own path', async () => {
    const folder = folderWith({ 'in/z/a.agent.json': WITH_WARNING, 'b.agent.json': WITH_WARNING });
    symlinkSync('z', join(folder, 'in/alias'));
    symlinkSync('..', join(folder, 'in/z/loop'));
    symlinkSync('..', join(folder, 'in/up'));
    expect((await checkIn(folder, 'in')).found).toEqual(['in/z/a.agent.json warning self-edge']);
  });

  test('--fix stays in the folders that it was given', async () => {
    const fixable = retellAgent({ name: 'a', edges: [edgeTo('b'), edgeTo('b')] }, { name: 'b' });
    const folder = folderWith({ 'in/a.agent.json': CLEAN, 'out/b.agent.json': fixable });
    symlinkSync('../out', join(folder, 'in/linked'));
    symlinkSync('../out/b.agent.json', join(folder, 'in/c.agent.json'));
    const read = () => readFileSync(join(folder, 'out/b.agent.json'), 'utf8');
    const before = read();

    const { stderr } = await checkIn(folder, '--fix', 'in');
    expect(stderr).toContain('in/c.agent.json: Not fixed');
    expect(stderr).toContain('in/linked/b.agent.json: Not fixed');
    expect(read()).toBe(before);

    await checkIn(folder, '--fix', 'in/linked');
    expect(read()).not.toBe(before);
  });
});
