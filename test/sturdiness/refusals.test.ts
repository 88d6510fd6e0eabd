import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { AGENT, asTexts, CONFIG, MOCKS, modelOptions, RECORDING, TESTS } from './project';
import { sampleFiles } from './samples';

const { agent, tests, reply } = sampleFiles({ state: 'book' });

const UNREADABLE = {
  'UTF-16': [Buffer.from(`\uFEFF${JSON.stringify(agent)}`, 'utf16le'), 'not UTF-8'],
  'Latin-1': [Buffer.from('{"general_prompt": "café"}', 'latin1'), 'not UTF-8'],
  'too large': [`{"general_prompt": "${'a'.repeat(2 ** 24)}"}`, 'larger than 16 MB'],
  'too deep': ['['.repeat(50_000) + ']'.repeat(50_000), 'more than 200 levels'],
};
const USELESS = {
  ...UNREADABLE,
  empty: ['\uFEFF\r\n', 'is empty'],
  'no agent': ['{"name": "app"}', 'holds no agent'],
};

async function expectRefusals(name, content, cause, commands) {
  const sound = asTexts({ [AGENT]: agent, 'old.json': agent, [TESTS]: tests });
  const cwd = folderWith({ ...Object.fromEntries(sound), [name]: content });
  const model = await modelOptions(reply);
  const run = (args) => runCli(args[0] === 'chat' ? [...args, ...model] : args, { cwd });
  const outputs = await Promise.all(commands.map(run));
  const stderr = expect.stringMatching(new RegExp(`^agent-json: .*${name}.*${cause}.*\n$`));
  expect(outputs).toMatchObject(commands.map(() => ({ code: 2, stderr })));
}

test.each(Object.keys(USELESS))('every command names the cause for an agent: %s', (kind) =>
  expectRefusals(AGENT, ...USELESS[kind], [
    ['check', AGENT],
    ['tokens', AGENT],
    ['show', AGENT],
    ['graph', AGENT],
    ['chat', AGENT],
    ['test', '--replay'],
    ['diff', 'old.json', AGENT],
  ]),
);

const READERS = {
  [CONFIG]: ['check', AGENT],
  [TESTS]: ['test', '--replay'],
  [RECORDING]: ['test', '--replay'],
  [MOCKS]: ['chat', AGENT, '--mocks', MOCKS],
};

test.each(Object.keys(READERS))('the cause is named for %s too', async (name) => {
  for (const kind of ['UTF-16', 'too large', 'too deep']) {
    await expectRefusals(name, ...UNREADABLE[kind], [READERS[name]]);
  }
});

test.each([
  ['too deep', 'nested too deeply'],
  ['empty', 'is empty'],
])('the cause is named for a log: %s', async (kind, cause) => {
  const [text] = USELESS[kind];
  const cwd = folderWith({ [AGENT]: agent, 'log.json': text });
  const { code, stderr } = await runCli(['calls', AGENT, 'log.json', '--backtest'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
