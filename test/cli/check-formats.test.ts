import { join } from 'node:path';
import { expect, test } from 'vitest';
import { githubAnnotation } from '../../cli/reporters/github-annotation';
import { CLEAN, CONFIG, WITH_ERROR, WITH_WARNING } from '../support/check';
import { folderWith, runCli } from '../support/cli';

const TWICE = `{\n  "{{a}}": 1,\n  "{{a}}": 2,\n${JSON.stringify(CLEAN).slice(1)}`;

async function output(format, files) {
  return (await runCli(['check', '--format', format], { cwd: folderWith(files) })).stdout;
}

test('text has frames, related places and a summary', async () => {
  expect(await output('text', { 'a.json': TWICE, 'b.json': WITH_ERROR, 'c.json': CLEAN }))
    .toMatchInlineSnapshot(`
    "a.json:2:3: warning: "{{a}}" is set again further on, so this value is ignored. Keep one of them. [duplicate-key]
         2 | "{{a}}": 1,
           | ^^^^^^^
      a.json:3:3: This is the value that counts.
         3 | "{{a}}": 2,
           | -------

    b.json:8:22: error: The starting state "gret" does not exist. Did you mean "greet"? [unknown-starting-state]
         8 | "starting_state": "gret",
           |                    ^^^^

    Checked 3 files: 1 error, 1 warning.
    "
  `);
});

test('text says when all is well', async () => {
  expect(await output('text', { 'a.json': CLEAN })).toBe('Checked 1 file: no findings.\n');
});

test.each(['text', 'json', 'github', 'sarif'])(
  '%s shows no secret or control character',
  async (format) => {
    const secret = 'Zq9Zq8Zq7Zq6Zq5';
    const agent = { api_key: secret, starting_state: 'a\u009b2J', states: [{ name: 'greet' }] };
    const text = JSON.stringify({ ...agent, ...CLEAN });
    const stdout = await output(format, {
      'a.agent.json': text,
      'b.agent.json': text.replace('":"Zq', '" "Zq'),
      'c.agent.json': { ...CLEAN, states: `https://example.com/?token=${secret}` },
    });
    expect(stdout).toMatch(/unknown-starting-state[^]*invalid-json[^]*invalid-shape/);
    expect(stdout).not.toMatch(/Zq|\u009b/);
  },
);

test('github gives paths from the root of the repository, and annotates a wrong config', async () => {
  const root = folderWith({ 'app/a, b.agent.json': WITH_WARNING, [`app/${CONFIG}`]: '[]' });
  const { stdout } = await runCli(['check', '--format', 'github'], {
    cwd: join(root, 'app'),
    env: { GITHUB_WORKSPACE: root },
  });
  expect(stdout.split('\n')).toEqual([
    `::error file=app/${CONFIG},line=1,col=1::The config must be an object, such as {}.`,
    expect.stringMatching(
      /^::warning file=app\/a%2C b.agent.json,line=14,endLine=14,col=38,endColumn=43,title=self-edge::\S/,
    ),
    '',
  ]);
});

test('an annotation stays one command, and drops columns when it spans lines', () => {
  const region = { line: 1, column: 2, endLine: 3, endColumn: 4 };
  const annotation = { level: 'notice', path: 'a.json', title: 'a::b,c\n', ...region };
  expect(githubAnnotation({ ...annotation, message: '5%\r\n::error::x\u001b' })).toMatch(
    /a\.json,line=1,endLine=3,title=a%3A%3Ab%2Cc%0A::5%25%0D%0A::error::x\\u001b$/,
  );
});

test('sarif has rules, regions, related places and failures', async () => {
  const log = JSON.parse(await output('sarif', { 'é #1/a.json': TWICE, 'z.agent.json': '' }));
  const [{ tool, results, invocations }] = log.runs;
  const uri = '%C3%A9%20%231/a.json';
  const at = (line) => ({
    artifactLocation: { uri },
    region: { startLine: line, startColumn: 3, endLine: line, endColumn: 10 },
  });
  expect(log.version).toBe('2.1.0');
  expect(results).toMatchObject([
    {
      ruleId: 'duplicate-key',
      level: 'warning',
      message: { text: expect.stringContaining('"{{{{a}}}}" is set again') },
      locations: [{ physicalLocation: at(2) }],
      relatedLocations: [{ id: 0, physicalLocation: at(3) }],
    },
  ]);
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe('duplicate-key');
  expect(invocations).toMatchObject([
    {
      executionSuccessful: false,
      toolExecutionNotifications: [{ message: { text: 'The file is empty.' } }],
    },
  ]);
});
