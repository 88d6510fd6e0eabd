import { describe, expect, test } from 'vitest';
import { checkPaths } from '../../../core/api/check/check-paths';
import { declareInputs } from '../../../core/api/check/declare-inputs';
import {
  BASELINE_FILE_NAME as BASELINE,
  CONFIG_FILE_NAME as CONFIG,
} from '../../../core/config/config';
import { withInputs } from '../../../core/features/inputs/declare-inputs';
import { globFor, readGlob } from '../../../core/config/globs';
import validate from '../../../schemas/baseline.schema.json?validator';
import { memoryFiles } from './memory-files';

const NAME = 'a.agent.json';
const END = { type: 'end_call', name: 'end_call', description: 'Hang up when done.' };
const hook = (name, description) => ({ type: 'custom', name, description, url: 'https://' });
const edge = (to) => ({ destination_state_name: to, description: 'When the caller is ready.' });
const AGENT = JSON.stringify(
  {
    general_prompt: 'You answer for {{shop}}.',
    begin_message: 'Hello. Welcome to [SHOP NAME].',
    general_tools: [END],
    starting_state: 'greet',
    states: [
      {
        name: 'greet',
        state_prompt: 'Be brief. Ask what {{guest}} wants.',
        tools: [hook('send_note', 'Sends a note to the desk, as send_note does.')],
        edges: [edge('greet')],
      },
      { name: 'spare', state_prompt: 'Offer a voucher.' },
    ],
  },
  null,
  2,
);

async function check(texts, options = {}, paths = ['.']) {
  const { files, baselines, failures } = await checkPaths(memoryFiles(texts), paths, options);
  const rules = files.flatMap(({ findings }) => findings.map(({ rule }) => rule));
  return { rules, failures, ...baselines?.[0] };
}

async function accepted(texts: Record<string, string> = { [NAME]: AGENT }) {
  await check(texts, { baseline: 'write' });
  return texts;
}

const pathsIn = (text) => JSON.parse(text).files.map(({ path }) => path);
const renamed = (from, to) => (text) => text.replaceAll(from, to);

describe('the baseline', () => {
  test('hides what it has accepted, in a file that fits its schema', async () => {
    const { rules } = await check({ [NAME]: AGENT });
    const texts = await accepted();
    expect(new Set(rules).size).toBeGreaterThan(4);
    expect(await check(texts)).toMatchObject({ rules: [], hidden: rules.length, stale: 0 });
    expect((await check(texts, { baseline: 'ignore' })).rules).toEqual(rules);
    expect(validate(JSON.parse(texts[BASELINE]))).toBe(true);
    expect((await accepted({ ...texts }))[BASELINE]).toBe(texts[BASELINE]);
  });

  test.each([
    ['another layout', (text) => JSON.stringify(JSON.parse(text))],
    ['another sentence', renamed('Be brief.', 'Be kind.\\nSmile.')],
    ['an edit of its own sentence', renamed('Welcome to', 'Good day from')],
    ['an earlier use of an input', renamed('You answer', 'You help {{guest}} and answer')],
    ['a renamed state', renamed('"greet"', '"say_hello"')],
    ['a renamed state that is the finding', renamed('"spare"', '"extra"')],
    ['a renamed tool', renamed('send_note', 'notify')],
    ['a renamed variable', renamed('{{guest}}', '{{visitor_name}}')],
    [
      'all renames at once',
      (text) => text.replace(/\b(greet|spare|send_note|guest|shop)\b/g, 'new_$1'),
    ],
  ])('survives %s', async (_, edit) => {
    const texts = await accepted();
    expect(await check({ ...texts, [NAME]: edit(AGENT) })).toMatchObject({ rules: [], stale: 0 });
  });

  test.each([
    ['one more of a kind', renamed('Be brief.', 'Mention {{offer}}.'), 'undeclared-variable', 0],
    [
      'another input in place of one',
      renamed('Ask what {{guest}} wants', 'Quote {{price}}'),
      'undeclared-variable',
      1,
    ],
    [
      'another tool with the same fault',
      (text) => text.replace('send_note', 'book').replace('Sends a note', 'Books a call'),
      'unusable-tool-url',
      1,
    ],
    [
      'another state with the same fault',
      (text) => text.replace('spare', 'other').replace('Offer a voucher', 'Take a message'),
      'unreachable-state',
      1,
    ],
  ])('reports %s', async (_, edit, rule, stale) => {
    const texts = await accepted();
    expect(await check({ ...texts, [NAME]: edit(AGENT) })).toMatchObject({ rules: [rule], stale });
  });

  test('never records or hides an error', async () => {
    const strict = { [CONFIG]: '{"rules": {"self-edge": "error"}}' };
    expect((await check({ ...(await accepted()), ...strict })).rules).toEqual(['self-edge']);
    expect((await accepted({ [NAME]: AGENT, ...strict }))[BASELINE]).not.toContain('self-edge');
  });

  test('follows a moved file, and not a copy', async () => {
    const { [BASELINE]: baseline } = await accepted();
    const moved = { [BASELINE]: baseline, 'shops/b.agent.json': AGENT };
    expect(await check(moved, { baseline: 'prune' })).toMatchObject({ rules: [], stale: 0 });
    expect(pathsIn(moved[BASELINE])).toEqual(['shops/b.agent.json']);
    expect((await check({ ...moved, [NAME]: AGENT }, {}, [NAME])).hidden).toBe(0);
  });

  test('pruning drops what is gone, and accepts nothing', async () => {
    const texts = await accepted({ [NAME]: AGENT, 'b.agent.json': AGENT });
    delete texts['b.agent.json'];
    texts[NAME] = AGENT.replace('Ask what {{guest}} wants', 'Quote {{price}}');
    await check(texts, { baseline: 'prune' });
    expect(pathsIn(texts[BASELINE])).toEqual([NAME]);
    expect(await check(texts)).toMatchObject({ rules: ['undeclared-variable'], stale: 0 });
  });

  test('keeps the entries of files that are not named, half typed or piped', async () => {
    const texts = await accepted({ [NAME]: AGENT, 'b.agent.json': AGENT, 'built.json': AGENT });
    await check(texts, { baseline: 'write', piped: 'built.json' }, ['built.json']);
    const before = texts[BASELINE];
    delete texts['built.json'];
    texts[NAME] = AGENT.slice(0, -9);
    expect(await check(texts, { baseline: 'write' })).toMatchObject({ stale: 0 });
    expect(texts[BASELINE]).toBe(before);
  });

  test('goes beside each config', async () => {
    const texts = await accepted({
      [NAME]: AGENT,
      [`eu/${CONFIG}`]: '{}',
      [`eu/x/${NAME}`]: AGENT,
    });
    expect([pathsIn(texts[BASELINE]), pathsIn(texts[`eu/${BASELINE}`])]).toEqual([
      [NAME],
      [`x/${NAME}`],
    ]);
  });

  test.each(['', '<<<<<<< ours', '{"version": 2}', '{"version": 1, "files": [{}]}'])(
    'the wrong text %j hides nothing, and is kept',
    async (text) => {
      const texts = { [NAME]: AGENT, [BASELINE]: text };
      expect(await check(texts, { baseline: 'write' })).toMatchObject({
        hidden: 0,
        failures: [{ path: expect.stringContaining(BASELINE) }],
      });
      expect(texts[BASELINE]).toBe(text);
    },
  );

  test('holds no secret', async () => {
    const secret = 'q7Zp2Lw9Xr4Tn8Vb3Km6';
    const text = AGENT.replace(
      '"https://"',
      `"http://localhost/?api_key=${secret}", "headers": {"Authorization": "Bearer ${secret}"}`,
    );
    const texts = await accepted({ [NAME]: text });
    expect(texts[BASELINE]).toContain('plaintext-secret');
    expect(texts[BASELINE]).not.toContain(secret);
  });
});

describe('declaring inputs', () => {
  test("leaves another agent's findings as they are", async () => {
    const texts = { [NAME]: AGENT, 'b.agent.json': AGENT };
    const files = memoryFiles(texts);
    const other = async () =>
      (await checkPaths(files, ['b.agent.json'])).files[0].findings.map(
        ({ severity, message }) => severity + message,
      );
    const before = await other();
    await declareInputs(files, (await checkPaths(files, [NAME])).files);
    expect(JSON.parse(texts[CONFIG])).toEqual({
      overrides: [{ files: [NAME], inputs: ['shop', 'guest'] }],
    });
    expect((await check(texts, {}, [NAME])).rules).not.toContain('undeclared-variable');
    expect(await other()).toEqual(before);
  });

  test.each([
    ['{"inputs":["a"]}', '{"inputs":["a"],"overrides":[{"files":["x.json"],"inputs":["b","c"]}]}'],
    [
      '{\r\n\t"overrides": [{ "files": "x.json", "inputs": ["a"] }]\r\n}',
      '{\r\n\t"overrides": [{ "files": "x.json", "inputs": ["a", "b", "c"] }]\r\n}',
    ],
    [
      '{"overrides":[{"files":["x.json","y.json"]}]}',
      '{"overrides":[{"files":["x.json","y.json"]},{"files":["x.json"],"inputs":["b","c"]}]}',
    ],
  ])('keeps the layout of %j', (before, after) => {
    expect(withInputs(before, 'x.json', ['b', 'c'])).toBe(after);
  });

  test.each([
    'a [old].json',
    '{a,b}.json',
    '!a.json',
    'a (1)+$^.json',
    'a*?.json',
    '[id]/@(a).json',
  ])('names the file %s alone', (path) => {
    const glob = readGlob(globFor(path));
    const matches = (each) => 'matches' in glob && !glob.isException && glob.matches(each);
    expect([path, 'a.json', 'a o.json', 'abc.json'].filter(matches)).toEqual([path]);
  });
});
