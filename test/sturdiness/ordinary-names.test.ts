import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { analyse, CURSOR_FEATURES, FILE_FEATURES } from './features';
import { asTexts, CONFIG, recordedProject } from './project';
import { sampleFiles, sampleFlow } from './samples';

/** Names that every JavaScript object has, each with a plain one of the same build. */
const TWINS = [
  ['__proto__', '__prota__'],
  ['constructor', 'constrictor'],
];

const SAMPLES = { agent: (names) => sampleFiles(names).agent, flow: sampleFlow };

const cases = TWINS.flatMap((twins) => [
  ...['state', 'tool', 'variable'].map((kind) => ['agent', kind, ...twins]),
  ...['state', 'label', 'tool', 'variable'].map((kind) => ['flow', kind, ...twins]),
]);

test.each(cases)('in the %s, a %s named %s is like any other', async (sample, kind, name, twin) => {
  const resultsWith = async (each) => {
    const text = JSON.stringify(SAMPLES[sample]({ state: 'book', [kind]: each }));
    const analysed = await analyse(text);
    const results = {};
    for (const [feature, run] of Object.entries(FILE_FEATURES)) {
      results[feature] = await run(analysed);
    }
    for (const { index } of text.matchAll(new RegExp(each, 'g'))) {
      for (const [feature, run] of Object.entries(CURSOR_FEATURES)) {
        results[`${feature} at ${index}`] = await run(analysed, index + 3);
      }
    }
    // The two names differ in their tokens and their width, and so in every number.
    const written = JSON.stringify(results, null, 1).replace(/ *\d[\d.]*/g, '0');
    return written.replaceAll(each.replaceAll('_', ''), 'NAME');
  };
  expect(await resultsWith(name)).toBe(await resultsWith(twin));
});

test.each(TWINS)('a scenario of which every name is %s records and replays', async (name) => {
  const sample = sampleFiles({ state: name, tool: name, variable: name, scenario: name });
  const cwd = folderWith(Object.fromEntries(asTexts(await recordedProject(sample))));
  const { code, stdout } = await runCli(['test', '--replay', '--format', 'json'], { cwd });
  expect(JSON.parse(stdout).results).toMatchObject([
    { name, status: 'passed', path: ['greet', name] },
  ]);
  expect(code).toBe(0);
});

test('in a config, they are rules that do not exist', async () => {
  const cwd = folderWith({
    'a.agent.json': '{"general_prompt": "Hello."}',
    [CONFIG]: '{"rules": {"__proto__": "off", "constructor": "off"}}',
  });
  const { code, stderr } = await runCli(['check'], { cwd });
  expect(code).toBe(2);
  expect(stderr).toMatch(/rule.*"__proto__".*\n.*rule.*"constructor"/);
});
