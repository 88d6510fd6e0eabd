import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli';
import { startModelServer } from '../support/model-server';
import { fixture, fixturesIn, keeping, keepingEach, releasedFiles } from './fixtures';

function expectedOf(command, output) {
  switch (command) {
    case 'check':
      return keepingEach(output);
    case 'diff':
      return expect.objectContaining({
        changes: keepingEach(output.changes),
        tokens: keeping(output.tokens),
      });
    default:
      return keeping(output);
  }
}

test.each(fixturesIn('outputs'))('the command of %s keeps its exit code and keys', async (name) => {
  const { args, code, output } = fixture(`outputs/${name}`);

  const now = await runCli(args, { cwd: releasedFiles() });

  expect(now.code, now.stderr).toBe(code);
  expect(JSON.parse(now.stdout)).toEqual(expectedOf(args[0], output));
});

test('what the config silenced stays silent', async () => {
  const { args, output } = fixture('outputs/check-configured.json');
  const placeOf = ({ file, rule, line, column }) => `${file}:${line}:${column} ${rule}`;
  const isConfigured = ({ file, rule }) =>
    file.includes('archive') ||
    ['no-way-back', 'long-prompt', 'undeclared-variable'].includes(rule);

  const { stdout } = await runCli(args, { cwd: releasedFiles() });

  expect(JSON.parse(stdout).filter(isConfigured).map(placeOf)).toEqual(
    output.filter(isConfigured).map(placeOf),
  );
});

test('chat reads the mocks, and keeps the keys of its transcript', async () => {
  const { args, lines, replies, code, transcript } = fixture('chat.json');
  const model = await startModelServer(replies);
  onTestFinished(model.close);
  const cwd = releasedFiles();

  const now = await runCli([...args, '--base-url', model.url], { cwd, input: lines.join('\n') });

  expect(now.code, now.stderr).toBe(code);
  const written = readFileSync(join(cwd, 'transcript.json'), 'utf8');
  expect(JSON.parse(written)).toEqual(keeping(transcript));
});
