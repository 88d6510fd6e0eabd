import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkIn, CLEAN, CONFIG, WITH_ERROR, WITH_WARNING } from '../support/check';
import { folderWith, runCli } from '../support/cli';
import { textOf } from '../support/marked';

test('searches folders for agents, and passes over other JSON', async () => {
  const folder = folderWith({
    'mes agents/café.agent.json': WITH_ERROR,
    'export.json': { retellLlmData: WITH_WARNING },
    'LOUD.AGENT.JSON': WITH_WARNING,
    'package.json': '{ broken',
    'binary.json': Buffer.from([0xff, 0xfe]),
    'words.json': { keys: ['general_prompt'] },
    'node_modules/x/a.agent.json': WITH_ERROR,
  });
  expect(await checkIn(folder)).toMatchObject({
    code: 1,
    stderr: '',
    found: [
      'LOUD.AGENT.JSON warning self-edge',
      'export.json info retired-agent-type',
      'export.json warning self-edge',
      'mes agents/café.agent.json error unknown-starting-state',
    ],
  });
});

test('checks a file once, however it is named', async () => {
  const folder = folderWith({ 'a.agent.json': WITH_WARNING });
  const { found } = await checkIn(folder, '.', './a.agent.json', join(folder, 'a.agent.json'));
  expect(found).toHaveLength(1);
});

test.each([
  ['is empty', ' \n', 'The file is empty.'],
  ['is Latin-1', Buffer.from('{"general_prompt":"café"}', 'latin1'), 'not UTF-8'],
  ['is UTF-16', Buffer.from(`\uFEFF${textOf(CLEAN)}`, 'utf16le'), 'not UTF-8'],
  ['holds no agent', { name: 'x' }, 'holds no agent'],
  ['holds a list', '[]', 'holds no agent'],
  ['is too deep', '['.repeat(5000), 'more than 200 levels'],
  ['is too large', ' '.repeat(17 * 1024 * 1024), 'larger than 16 MB'],
])('a file that %s says so, and stops no other', async (_, content, cause) => {
  const folder = folderWith({ 'a.agent.json': content, 'b.agent.json': WITH_ERROR });
  const { code, stderr, found } = await checkIn(folder);
  expect(stderr).toMatch(new RegExp(`^agent-json: a.agent.json: .*${cause}.*\n$`));
  expect([code, found]).toEqual([2, ['b.agent.json error unknown-starting-state']]);
});

test.each(['gone.json', 'b.agent.json/below.json'])(
  'the missing %s stops no other',
  async (path) => {
    const folder = folderWith({ 'b.agent.json': WITH_ERROR });
    const { code, stderr, found } = await checkIn(folder, path, 'b.agent.json');
    expect(stderr).toContain(`${path}: Cannot open the file`);
    expect([code, found.length]).toEqual([2, 1]);
  },
);

test('a folder with no agent files says so', async () => {
  const folder = folderWith({ 'full/a.agent.json': CLEAN, 'other/package.json': {} });
  expect(await checkIn(folder, 'full', 'other')).toMatchObject({
    code: 0,
    stderr: 'agent-json: other: No agent files were found in this folder.\n',
  });
});

test('a byte order mark and CRLF leave positions as they are', async () => {
  const text = textOf(WITH_ERROR);
  const line = JSON.stringify(WITH_ERROR);
  const folder = folderWith({
    'a.json': text,
    'b.json': `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'c.json': `\uFEFF${line}`,
  });
  const { findings } = await checkIn(folder);
  const finding = {
    rule: 'unknown-starting-state',
    severity: 'error',
    message: expect.any(String),
  };
  const column = line.indexOf('gret') + 1;
  expect(findings).toEqual([
    { file: 'a.json', ...finding, line: 8, column: 22, endLine: 8, endColumn: 26 },
    { file: 'b.json', ...finding, line: 8, column: 22, endLine: 8, endColumn: 26 },
    { file: 'c.json', ...finding, line: 1, column, endLine: 1, endColumn: column + 4 },
  ]);
});

test.each([
  [[], 0, /^$/],
  [['--max-warnings', '1'], 0, /^$/],
  [['--max-warnings', '0'], 1, /Found 1 warning, and --max-warnings allows 0/],
  [['--max-warnings', 'few'], 2, /Give a whole number/],
])('one warning with %j exits with %i', async (args, code, stderr) => {
  const cwd = folderWith({ 'a.agent.json': WITH_WARNING });
  expect(await runCli(['check', ...args], { cwd })).toMatchObject({
    code,
    stderr: expect.stringMatching(stderr),
  });
});

test('each file takes the config above it, wherever the command runs', async () => {
  const folder = folderWith({
    [CONFIG]: {
      rules: { 'self-edge': 'error' },
      ignore: ['team/old'],
      overrides: [{ files: 'team/b.*', rules: { 'self-edge': 'hint' } }],
    },
    'team/a.agent.json': WITH_WARNING,
    'team/b.agent.json': WITH_WARNING,
    'team/old/empty.agent.json': '',
    [`team/own/${CONFIG}`]: {},
    'team/own/c.agent.json': WITH_WARNING,
  });
  expect(await checkIn(join(folder, 'team'))).toMatchObject({
    code: 1,
    stderr: '',
    found: [
      'a.agent.json error self-edge',
      'b.agent.json hint self-edge',
      'own/c.agent.json warning self-edge',
    ],
  });
});

test('says when a config ignores all that was named', async () => {
  const folder = folderWith({ [CONFIG]: { ignore: 'old' }, 'old/a.agent.json': WITH_ERROR });
  const { code, stderr, found } = await checkIn(folder, 'old/a.agent.json', 'old', CONFIG);
  expect([code, found]).toEqual([0, []]);
  expect(stderr.split('\n')).toEqual([
    `agent-json: old/a.agent.json: Not checked, since ${CONFIG} ignores it.`,
    `agent-json: old: No agent files were found in this folder, outside what ${CONFIG} ignores.`,
    '',
  ]);
});

test.each([
  [
    '{\n  "rules": { "self-egde": "off" }\n}',
    '2:14: There is no rule "self-egde". Did you mean "self-edge"?',
  ],
  ['{\n  "inputs" []\n}', '2:12: A colon is missing before this.'],
  [Buffer.from('\uFEFF{}', 'utf16le'), '1:1: The file is not UTF-8. Save it with that encoding.'],
])(
  'a wrong config is reported once, and the files are still checked: %#',
  async (config, message) => {
    const folder = folderWith({
      [CONFIG]: config,
      'a.agent.json': WITH_WARNING,
      'b.json': WITH_WARNING,
    });
    const { code, stderr, found } = await checkIn(folder);
    expect([code, stderr, found.length]).toEqual([2, `agent-json: ${CONFIG}:${message}\n`, 2]);
  },
);
