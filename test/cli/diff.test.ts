import { execFileSync, spawnSync } from 'node:child_process';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edgeTo, retellAgent } from '../../core/rules/example-parts';
import { CLI, folderWith, runCli } from '../support/cli';
import { textOf } from '../support/marked';

const BOOKING = {
  name: 'booking',
  state_prompt: 'Book a table.',
  edges: [edgeTo('welcome', 'The caller has a question.')],
};
const OLD = retellAgent(
  { name: 'welcome', state_prompt: 'Greet the caller.', edges: [edgeTo('booking')] },
  BOOKING,
);
const NEW = retellAgent({ name: 'welcome', state_prompt: 'Greet the \u001b[2Jguest.' }, BOOKING);

const testWithGit = test.skipIf(spawnSync('git', ['--version']).error);

function repositoryWith(files) {
  const cwd = folderWith(files);
  const git = (...args) =>
    execFileSync(
      'git',
      [
        '-c',
        'user.name=Test',
        '-c',
        'user.email=test@example.com',
        '-c',
        'commit.gpgsign=false',
        ...args,
      ],
      { cwd, encoding: 'utf8' },
    );
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Start');
  return { cwd, git, write: (name, content) => writeFileSync(join(cwd, name), textOf(content)) };
}

test('shows the edits, then their consequences', async () => {
  const cwd = folderWith({ 'old.json': OLD, 'new.json': NEW });
  const { code, stdout } = await runCli(['diff', 'old.json', 'new.json'], { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain(
    'State "welcome"\n  ~ Prompt\n      Greet the [-caller-]{+\\u001b[2Jguest+}.\n  - Edge to "booking" removed\n',
  );
  expect(stdout).toContain('New findings\n  + warning unreachable-state in "booking"');
  expect(stdout).toMatch(/welcome +\d+ → +\d+ +-\d+/);
});

test.each([
  [['old.json', 'new.json', '--exit-code'], 1],
  [['old.json', 'old.json', '--exit-code'], 0],
  [['old.json'], 2],
  [['old.json', 'missing.json'], 2],
  [['old.json', 'broken.agent.json'], 2],
  [['--base', 'HEAD'], 2],
])('diff %j exits with %i', async (args, code) => {
  const cwd = folderWith({ 'old.json': OLD, 'new.json': NEW, 'broken.agent.json': '{' });
  const env = { GIT_CEILING_DIRECTORIES: join(cwd, '..') };
  expect((await runCli(['diff', ...args], { cwd, env })).code).toBe(code);
});

testWithGit('--base compares changed, new, deleted and moved agents, from any folder', async () => {
  const { cwd, git, write } = repositoryWith({
    'agents/café one.json': OLD,
    'agents/gone.agent.json': { general_prompt: 'Bye.' },
    'agents/moved.agent.json': { general_prompt: 'The same wherever it is.' },
    'agents/package.json': { name: 'a' },
    'other.agent.json': OLD,
  });
  write('agents/café one.json', { llm: NEW });
  write('agents/fresh.agent.json', { general_prompt: 'Hello.' });
  write('agents/package.json', '{');
  write('other.agent.json', NEW);
  rmSync(join(cwd, 'agents/gone.agent.json'));
  renameSync(join(cwd, 'agents/moved.agent.json'), join(cwd, 'agents/here.agent.json'));
  git('add', 'agents/here.agent.json');

  const { code, stdout } = await runCli(['diff', '--base', 'HEAD', '--format', 'json'], {
    cwd: join(cwd, 'agents'),
  });
  expect(code).toBe(0);
  expect(JSON.parse(stdout).changes.map(({ file, kind }) => `${file} ${kind}`)).toEqual([
    'café one.json prompt-changed',
    'café one.json edge-removed',
    'café one.json finding-added',
    'gone.agent.json prompt-changed',
    'fresh.agent.json prompt-changed',
  ]);
});

testWithGit(
  '--base names a bad commit, a mistyped path and a broken file, which stops no other',
  async () => {
    const { cwd, write } = repositoryWith({ 'a.agent.json': OLD, 'b.agent.json': OLD });
    write('a.agent.json', '{');
    write('b.agent.json', NEW);
    expect((await runCli(['diff', '--base', '--output=x'], { cwd })).stderr).toContain(
      'no commit "--output=x"',
    );
    expect((await runCli(['diff', '--base', 'HEAD', 'c.json'], { cwd })).stderr).toContain(
      'c.json: There is no such file',
    );

    const { code, stdout, stderr } = await runCli(
      ['diff', '--base', 'HEAD', '--format', 'markdown'],
      { cwd },
    );
    expect(code).toBe(2);
    expect(stderr).toContain('a.agent.json: The file has a syntax error');
    expect(stdout).toContain('### b.agent.json\n\n```mermaid');
  },
);

testWithGit('--base takes a deleted path, which excuses no mistyped one', async () => {
  const { cwd } = repositoryWith({ 'old/a.agent.json': OLD });
  rmSync(join(cwd, 'old'), { recursive: true });
  const diff = (...paths) => runCli(['diff', '--base', 'HEAD', ...paths], { cwd });
  expect((await diff('old/', './old/a.agent.json')).code).toBe(0);
  expect(await diff('old', 'ol')).toMatchObject({
    code: 2,
    stderr: 'agent-json: ol: There is no such file or folder.\n',
  });
});

testWithGit("the manual's two lines make git show readable text", () => {
  const { git, write } = repositoryWith({ 'a.agent.json': { general_prompt: 'One.\nTwo.' } });
  write('.gitattributes', '*.agent.json diff=agent-json');
  git('config', 'diff.agent-json.textconv', `"${process.execPath}" "${CLI}" show --outline`);
  write('a.agent.json', { general_prompt: 'One.\nThree.' });
  expect(git('diff', '--no-color')).toContain('     One.\n-    Two.\n+    Three.\n');
});

testWithGit('--base REV... leaves out what changed on REV since the branch left it', async () => {
  const { cwd, git, write } = repositoryWith({ 'mine.agent.json': OLD, 'theirs.agent.json': OLD });
  git('checkout', '-qb', 'trunk');
  write('theirs.agent.json', NEW);
  git('commit', '-qam', 'Theirs');
  git('checkout', '-q', '-');
  write('mine.agent.json', NEW);

  const filesSince = async (revision) => {
    const { stdout } = await runCli(['diff', '--base', revision, '--format', 'json'], { cwd });
    return [...new Set(JSON.parse(stdout).changes.map(({ file }) => file))];
  };
  expect(await filesSince('trunk')).toEqual(['mine.agent.json', 'theirs.agent.json']);
  expect(await filesSince('trunk...')).toEqual(['mine.agent.json']);
  expect(await filesSince('trunk...HEAD')).toEqual(['mine.agent.json']);
});

testWithGit('a range compares commits, whatever is checked out or on disk', async () => {
  const saying = (words) => ({ general_prompt: words });
  const { cwd, git, write } = repositoryWith({ 'sub/a.agent.json': saying('start') });
  git('branch', 'start');
  for (const branch of ['left', 'right']) {
    git('checkout', '-qb', branch, 'start');
    write('sub/a.agent.json', saying(branch));
    write(`${branch}.agent.json`, saying('more'));
    git('add', '.');
    git('commit', '-qm', branch);
  }
  write('sub/a.agent.json', saying('unsaved'));
  write('sub/untracked.agent.json', saying('untracked'));

  const diff = (...args) => runCli(['diff', '--base', ...args], { cwd: join(cwd, 'sub') });
  const wordsOf = async (...args) => (await diff(...args)).stdout.match(/(\[-|\{\+).*/g);
  expect(await wordsOf('left..right')).toEqual(['[-left-]{+right+}']);
  expect(await wordsOf('left..')).toEqual(['[-left-]{+right+}']);
  expect(await wordsOf('..left')).toEqual(['[-right-]{+left+}']);
  expect(await wordsOf('right...left')).toEqual(['[-start-]{+left+}']);
  expect(await wordsOf('left...')).toEqual(['[-start-]{+unsaved+}', '{+untracked+}']);
  expect(await wordsOf('start..left', '../left.agent.json')).toEqual(['{+more+}']);
  expect((await diff('left..nowhere')).stderr).toContain('Git knows no commit "nowhere".');
});

testWithGit('an export that can no longer be read is named, in the comment too', async () => {
  const { cwd } = repositoryWith({ 'export.json': OLD });
  writeFileSync(join(cwd, 'export.json'), `\uFEFF${JSON.stringify(OLD)}`, 'utf16le');
  const { code, stdout } = await runCli(['diff', '--base', 'HEAD', '--format', 'markdown'], {
    cwd,
  });
  expect(code).toBe(2);
  expect(stdout).toContain('> Not compared. export.json: The file is not UTF-8.');
});

test.each(['text', 'markdown', 'json'])('%s tells of a wrapper on one side', async (format) => {
  const cwd = folderWith({ 'a.json': OLD, 'b.json': { voice_id: 'calm', retellLlmData: OLD } });
  const args = ['diff', 'a.json', 'b.json', '--exit-code', '--format', format];
  const { code, stdout } = await runCli(args, { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain('Only the new version has a wrapper, so its settings were not compared');
});
