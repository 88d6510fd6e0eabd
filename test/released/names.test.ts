import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { folderWith, runCli } from '../support/cli';
import { fixture, fixtureText } from './fixtures';

const { flags, formats, rules, settings, commands } = fixture('names.json');

test.each(Object.keys(flags))('%s keeps its flags and formats', async (command) => {
  const { code, stdout } = await runCli([command, '--help']);

  expect(code).toBe(0);
  expect(stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags[command]));
  for (const format of formats[command] ?? []) {
    expect(stdout).toContain(`"${format}"`);
  }
});

test('a config may name every rule', async () => {
  const cwd = folderWith({
    'agent-json.config.json': { rules: Object.fromEntries(rules.map((id) => [id, 'hint'])) },
    'clinic.agent.json': fixtureText('files/examples/clinic.agent.json'),
  });

  expect(await runCli(['check'], { cwd })).toMatchObject({ code: 0, stderr: '' });
});

test.each(Object.keys(settings))('%s keeps its type, default and values', (name) => {
  const { type, default: byDefault, values = [], keys = [] } = settings[name];
  const now = manifest.contributes.configuration.properties[name];

  expect([now.type, now.default]).toEqual([type, byDefault]);
  expect(now.enum ?? []).toEqual(expect.arrayContaining(values));
  expect(Object.keys(now.properties ?? {})).toEqual(expect.arrayContaining(keys));
});

test('the editor keeps its commands', () => {
  const contributed = manifest.contributes.commands.map(({ command }) => command);

  expect(contributed).toEqual(expect.arrayContaining(commands));
});
