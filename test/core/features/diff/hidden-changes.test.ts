import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { comparisonOf, diffAgents, versionOf } from '../../../../core/features/diff/agent-diff';
import { readableText } from '../../../../core/features/diff/readable-text';
import { printableLines } from '../../../../core/syntax/printable';
import { textOf } from '../../../support/marked';

const read = (source) => source && readAgentFile(textOf(source));
const outlineOf = (source) => printableLines(readableText(read(source)));

async function diff(before, after) {
  const result = await diffAgents(versionOf(read(before)), versionOf(read(after)), DEFAULT_CONFIG);
  return { ...result, edits: result.changes.filter(({ kind }) => !kind.startsWith('finding')) };
}

/** Without findings and tokens, which take most of a diff's time. */
function compare(before, after) {
  const comparison = comparisonOf(versionOf(read(before)), versionOf(read(after)));
  return { edits: comparison.changes(), notes: comparison.notes() };
}

function expectShown(before, after) {
  const { edits } = compare(before, after);
  expect(edits).not.toEqual([]);
  expect(edits.filter(({ from, to }) => from !== undefined && from === to)).toEqual([]);
  expect(outlineOf(after)).not.toBe(outlineOf(before));
}

const BODY = { general_prompt: 'Take orders.' };
const SETTINGS = {
  voice_id: 'calm',
  webhook_url: 'https://a.test/calls',
  post_call_analysis_data: [{ name: 'reason', choices: ['order', 'other'] }],
  pii_config: { mode: 'post_call', id: 4 },
};
const exported = (settings) => ({ ...settings, retellLlmData: BODY });

const example = (name) => JSON.parse(readFileSync(`examples/${name}.agent.json`, 'utf8'));

function filesWithStates() {
  const wrappers = [
    (body) => ({ ...body, ...SETTINGS }),
    (body) => ({ ...SETTINGS, response_engine: { type: 'retell-llm' }, retellLlmData: body }),
    (body) => [{ language: 'de', agent_config: { ...SETTINGS, response_engine: { llm: [body] } } }],
  ];
  return ['clinic', 'bike-shop'].flatMap((name) => {
    const body = example(name);
    delete body.$schema;
    return wrappers.map((wrap) => wrap(body));
  });
}

/** Without positions, which are all that a flow may hide. */
function filesWithFlows() {
  const text = JSON.stringify(example('vet-line').conversationFlow, (key, value) =>
    key.endsWith('display_position') ? undefined : value,
  );
  const flow = JSON.parse(text);
  return [
    flow,
    { ...SETTINGS, response_engine: { type: 'conversation-flow' }, conversationFlow: flow },
    { ...SETTINGS, agent_type: 'flow', flow_config: flow },
  ];
}

describe.each([
  ['states', filesWithStates()],
  ['a flow', filesWithFlows()],
])('anywhere in a file with %s', (_kind, files) => {
  const placesIn = (value, path = []) => [
    { path, value },
    ...Object.keys(typeof value === 'object' ? (value ?? {}) : {}).flatMap((key) =>
      placesIn(value[key], [...path, key]),
    ),
  ];
  const places = files.flatMap((file) => placesIn(file).map((place) => ({ file, ...place })));
  const scalars = places.filter(({ value }) => typeof value !== 'object');
  const records = places.filter(({ value }) => value?.constructor === Object);

  /** The file's text, with `json` written as it is in the place of a value. */
  function textWith({ file, path }, json) {
    const root = { file: structuredClone(file) };
    const keys = ['file', ...path];
    keys.slice(0, -1).reduce((value, key) => value[key], root)[keys.at(-1)] = '@here';
    return JSON.stringify(root.file).replace('"@here"', () => json);
  }
  const withMembers = (place, members) =>
    textWith(place, `{${[members, JSON.stringify(place.value).slice(1, -1)].filter(Boolean)}}`);

  /** Values that are easily taken for one another. No two mean the same. */
  const lookalikes = fc.constantFrom(
    ['1234567890123456788', '1234567890123456789'],
    ['0.12345678901234567891', '0.12345678901234567892'],
    ['1e999', '2e999'],
    ['[9007199254740992]', '[9007199254740993]'],
    ['1234567890123456789', '"1234567890123456789"'],
    ['7', '"7"'],
    ['true', '"true"'],
    ['[1]', '"[1]"'],
    ['[1,2]', '[2,1]'],
    ['[null]', '[]'],
    ['{"a":1}', '{"a":1,"const":null}'],
    ['{"a":null}', '{"a":"null"}'],
    ['{"a":{}}', '{"a":[]}'],
    ['{"a":{"b":1}}', '{"a.b":1}'],
    ['{"id":1}', '{"id":2}'],
    ['{"__proto__":1}', '{"__proto__":2}'],
    ['{"a":1,"a":3}', '{"a":2,"a":3}'],
    ['[{"a":1}]', '[{"a":1,"a":1}]'],
    ['"a\\nb"', '"a\\r\\nb"'],
    ['"a"', '"a\\n"'],
    ['{"api_key":"oldK7Qe91ZpLm20"}', '{"api_key":"newVx58Rt33Bn71"}'],
  );
  const runs = { numRuns: 250 };

  test('a value that becomes its lookalike shows', () => {
    const property = fc.property(fc.constantFrom(...scalars), lookalikes, (place, pair) =>
      expectShown(...pair.map((json) => textWith(place, json))),
    );
    fc.assert(property, runs);
  });

  test('an unknown key shows when it comes, goes and changes', () => {
    const property = fc.property(
      fc.constantFrom(...records),
      lookalikes,
      fc.shuffledSubarray([0, 1, 2], { minLength: 2, maxLength: 2 }),
      (place, pair, sides) => {
        const members = ['', ...pair.map((json) => `"unheard_of":${json}`)];
        return expectShown(...sides.map((side) => withMembers(place, members[side])));
      },
    );
    fc.assert(property, runs);
  });

  test('each text shows when a letter is added to it', () => {
    const texts = scalars.filter(
      ({ file, value }) => file === files[0] && typeof value === 'string',
    );
    for (const place of texts) {
      expectShown(place.file, textWith(place, JSON.stringify(`${place.value}x`)));
    }
  });

  test('each key is a change or a note when it goes', () => {
    for (const place of records.filter(({ file }) => file === files[0])) {
      for (const key of Object.keys(place.value)) {
        const rest = JSON.stringify({ ...place.value, [key]: undefined });
        const { edits, notes } = compare(place.file, textWith(place, rest));
        // Without it, calls still start in the first state.
        const isMoot = key === 'starting_state';
        expect(edits.length + notes.length > 0, [...place.path, key].join('.')).toBe(!isMoot);
      }
    }
  });

  test('a repeated key shows', () => {
    const property = fc.property(fc.constantFrom(...records), fc.nat(), (place, index) => {
      const keys = Object.keys(place.value);
      fc.pre(keys.length > 0);
      const member = `${JSON.stringify(keys[index % keys.length])}:1`;
      return expectShown(place.file, withMembers(place, member));
    });
    fc.assert(property, runs);
  });

  test('a new null is a change or a note', () => {
    const property = fc.property(fc.constantFrom(...records), (place) => {
      const { edits, notes } = compare(place.file, withMembers(place, '"unheard_of":null'));
      expect(JSON.stringify([edits, notes])).toContain('unheard_of');
    });
    fc.assert(property, runs);
  });
});

test("an export's own settings are compared", async () => {
  const after = exported({ ...SETTINGS, voice_id: 'brisk', webhook_url: null });
  expect((await diff(exported(SETTINGS), after)).changes).toMatchObject([
    { kind: 'setting-changed', wrapper: true, key: 'webhook_url', to: null },
    { kind: 'setting-changed', wrapper: true, key: 'voice_id', from: 'calm', to: 'brisk' },
  ]);
  expect(outlineOf(exported({ voice_id: 'calm' }))).toBe(
    'Wrapper\n  voice_id: calm\n\nAgent (Retell)\n  Prompt\n    Take orders.\n',
  );
});

test("a wrapper's last setting is missed, and so are those of a deleted file", async () => {
  const before = exported({ voice_id: 'calm' });
  for (const after of [exported({}), undefined]) {
    const { edits, notes } = await diff(before, after);
    expect([edits[0], notes]).toMatchObject([{ key: 'voice_id', to: null }, []]);
  }
});

test('a wrapper on one side is a note, and no change', async () => {
  const wrapped = exported({ voice_id: 'calm', version: 3 });
  expect(await diff(wrapped, BODY)).toMatchObject({
    changes: [],
    notes: ['Only the old version has a wrapper, so its settings were not compared: "voice_id".'],
  });
  expect((await diff(BODY, wrapped)).notes[0]).toContain('Only the new version');
});

test.each([
  (stamp) => ({
    agent_id: `agent_${stamp}`,
    base_version: stamp,
    response_engine: { type: 'retell-llm', llm_id: `llm_${stamp}`, version: stamp },
    retellLlmData: { ...BODY, last_modification_timestamp: stamp },
  }),
  (stamp) => ({ system_prompt: 'Hi.', id: stamp, call_count: stamp, created_at: stamp }),
])("the platform's bookkeeping is silent (%#)", async (file) => {
  expect(await diff(file(1), file(2))).toMatchObject({ changes: [], notes: [] });
  expect(outlineOf(file(1))).toBe(outlineOf(file(2)));
});

test('a key that sets nothing on both sides is noted, and one that came to be set is not', async () => {
  const before = {
    general_prompt: null,
    model_temperature: 0,
    states: [{ name: 'a', tools: null }],
  };
  const after = { ...BODY, general_tools: [], states: [{ name: 'a', tools: [{ name: 't' }] }] };
  expect((await diff(before, after)).notes).toEqual([
    'Written differently, but null, empty, absent or the default on both sides: "model_temperature" and "general_tools".',
  ]);
});

test('a number shows each digit, and its spelling is no change', async () => {
  const agent = (number) => `{"general_prompt": "", "account": ${number}}`;
  expect(
    (await diff(agent('1234567890123456788'), agent('1234567890123456789'))).edits,
  ).toMatchObject([{ key: 'account', from: '1234567890123456788', to: '1234567890123456789' }]);
  expect((await diff(agent('1500'), agent('1.50e3'))).edits).toEqual([]);
});

test('model_config is compared, and no default stands in for the keys that it replaces', async () => {
  const config = (model) => ({ ...BODY, model_config: { primary: { model } } });
  expect((await diff(config('a'), config('b'))).edits).toMatchObject([
    { key: 'model_config.primary.model', from: 'a', to: 'b' },
  ]);
  expect((await diff({ ...BODY, model: 'a' }, config('a'))).edits).toMatchObject([
    { key: 'model', from: 'a', to: null },
    { key: 'model_config.primary.model', from: null, to: 'a' },
  ]);
});

test("a move to the other platform's keys shows", async () => {
  expect((await diff({ general_prompt: 'Hi.' }, { system_prompt: 'Hi.' })).edits).toMatchObject([
    { key: 'platform', from: 'Retell', to: 'Dialgem' },
  ]);
});

test.each([
  (key) => `{"webhook_secret": "${key}", "retellLlmData": {"general_prompt": ""}}`,
  (key) => `{"general_prompt": "", "api_key": "${key}", "api_key": ""}`,
  (key) => {
    const parameters = { type: 'object', properties: { api_key: { const: key } } };
    return { states: [{ name: 'a', edges: [{ destination_state_name: 'a', parameters }] }] };
  },
])('a changed secret shows, masked (%#)', async (file) => {
  const [before, after] = [file('oldK7Qe91ZpLm20'), file('newVx58Rt33Bn71')];
  expectShown(before, after);
  const shown = [await diff(before, after), await diff(undefined, after), outlineOf(after)];
  expect(JSON.stringify(shown)).not.toMatch(/K7Qe|Vx58/);
});
