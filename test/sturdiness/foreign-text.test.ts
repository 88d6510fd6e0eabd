import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { analyse, CURSOR_FEATURES, diffFrom, FILE_FEATURES } from './features';
import { AGENT, asTexts, MOCKS, modelOptions, recordedProject, TESTS } from './project';
import { sampleFiles } from './samples';

const CONTROLS = '\u001B[2J\u0007\u009B\r\u202E';
const UNSAFE = /(?![\n\t])[\p{Cc}\u202E]/u;

test('no command lets a control character through, or starts a command to CI', async () => {
  const name = `a${CONTROLS}\n::error::<b>`;
  const names = { state: name, tool: `t${name}`, variable: `v${name}`, scenario: name };
  const sample = sampleFiles({ ...names, words: `w${name}` });
  const files = await recordedProject(sample);
  files[TESTS].scenarios[0].expect = { says: name.repeat(2) };
  files[MOCKS] = [...files[MOCKS], { ...files[MOCKS][0], tool_name: name }];
  // Windows has no such file names.
  const folder = process.platform === 'win32' ? 'a' : name;
  const texts = asTexts(files).map(([file, text]) => [`${folder}/${file}`, text]);
  const cwd = folderWith({ ...Object.fromEntries(texts), 'old.json': '{"general_prompt": ""}' });
  const agent = `${folder}/${AGENT}`;
  const inFormats = (args, ...formats) => formats.map((format) => [...args, '--format', format]);
  const commands = [
    ...inFormats(['check', folder], 'text', 'json', 'github', 'sarif'),
    ...inFormats(['graph', agent], 'mermaid', 'svg', 'json'),
    ...inFormats(['test', '--replay', folder], 'text', 'json', 'junit', 'github'),
    ...inFormats(['diff', 'old.json', agent], 'text', 'markdown'),
    ['tokens', agent],
    ['show', agent, '--state', name],
    ['show', agent, '--outline'],
    ['show', `${agent}.missing`],
    ['chat', agent, '--mocks', `${folder}/${MOCKS}`, ...(await modelOptions(sample.reply))],
  ];
  for (const args of commands) {
    const { stdout, stderr } = await runCli(args, { cwd, input: 'Hello\n' });
    const label = JSON.stringify(args);
    expect(stdout + stderr, label).toContain('2J');
    expect(stdout + stderr, label).not.toMatch(UNSAFE);
    expect(stderr, label).not.toMatch(/^\s*::/m);
    if (args.includes('github')) {
      expect(stdout, label).not.toMatch(/^\s*::error::<b>/m);
    }
    if (['svg', 'junit', 'mermaid'].includes(args.at(-1))) {
      expect(stdout, label).not.toContain('<b>');
    }
  }
});

test('a hover shows markup from the file as text', async () => {
  const markup = '<img src=x> ![a](https://example.com/a) [b](command:c)';
  const text = JSON.stringify(sampleFiles({ words: markup }).agent);
  const shown = await shownAtEachWord(text);
  expect(shown).toContain('img src');
  expect(shown).not.toMatch(/<img src=x>|\[a\]\(|\[b\]\(/);
});

const SECRET = 'q7Zp41LmXw92';

const PLACES_OF_SECRETS = {
  'a link in prose': () => sampleFiles({ words: `See https://a.example/?token=${SECRET}` }).agent,
  'an issued key in prose': () => sampleFiles({ words: `Use sk_live_${SECRET}` }).agent,
  'JSON in prose': () => sampleFiles({ words: `Send {"api_key": "${SECRET}"}` }).agent,
  'a header': () => withTool({ headers: { Authorization: `Bearer ${SECRET}` } }),
  'a pair': () => withTool({ headers: [{ key: 'X-Api-Key', value: SECRET }] }),
  'a URL': () => withTool({ url: `https://me:${SECRET}@a.example/?api_key=${SECRET}` }),
  'a constant': () => withParameter({ type: 'string', const: SECRET }),
  "a parameter's default": () => withParameter({ type: 'string', default: SECRET }),
  "a variable's default": () => ({
    ...sampleFiles({ variable: 'api_key' }).agent,
    default_dynamic_variables: { api_key: SECRET },
  }),
};

test.each(Object.keys(PLACES_OF_SECRETS))('a secret in %s is shown nowhere', async (place) => {
  const text = JSON.stringify(PLACES_OF_SECRETS[place]());
  const analysed = await analyse(text);
  const plain = await analyse(JSON.stringify(sampleFiles().agent));
  const shown = {
    hovers: await shownAtEachWord(text),
    changed: await diffFrom(plain.file, analysed.file),
  };
  for (const name of ['view', 'readableText', 'outline', 'graph', 'mermaid', 'svg', 'diff']) {
    shown[name] = await FILE_FEATURES[name](analysed);
  }
  const leaks = Object.keys(shown).filter((name) => JSON.stringify(shown[name]).includes(SECRET));
  expect(leaks).toEqual([]);
  expect(shown.readableText).toContain('********');
});

function withTool(fields) {
  const { agent } = sampleFiles();
  agent.general_tools.push({ ...agent.states[1].tools[0], name: 'pay', ...fields });
  return agent;
}

function withParameter(schema) {
  return withTool({ parameters: { type: 'object', properties: { api_key: schema } } });
}

async function shownAtEachWord(text) {
  const analysed = await analyse(text);
  const hovers = [];
  for (const { index } of text.matchAll(/\w+/g)) {
    hovers.push((await CURSOR_FEATURES.hover(analysed, index + 1))?.text);
  }
  return hovers.join('\n');
}
