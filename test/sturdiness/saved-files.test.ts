import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findCall } from '../../core/api/calls/read-calls';
import { followLog } from '../../core/runtime/transcripts/import-call';
import { memoryFiles } from '../core/api/memory-files';
import { REGULAR_LAYOUTS } from '../support/agents';
import { folderWith, runCli } from '../support/cli';
import { startLanguageServer } from '../support/language-server';
import { analyse, diffFrom, FILE_FEATURES } from './features';
import { AGENT, asTexts, CONFIG, MOCKS, modelOptions, recordedProject } from './project';
import { sampleFiles } from './samples';

const clean = REGULAR_LAYOUTS['two spaces'];

/** Optional fields, by a key that only their owner has. */
const OPTIONAL_KEYS = {
  general_prompt: ['model', 'model_temperature', 'start_speaker', 'knowledge_base_ids', 'mcps'],
  state_prompt: ['tools', 'edges'],
  url: ['parameters', 'headers', 'method', 'response_variables', 'speak_during_execution'],
  tool_name: ['result'],
  turns: ['clock', 'starting_state', 'dynamic_variables', 'expect', 'metrics'],
  called: ['says', 'ended', 'not_called'],
  rules: ['inputs', 'ignore', 'overrides'],
  steps: ['verdicts', 'user_prompt'],
  wording: ['calls'],
  transcript_with_tool_calls: ['call_id', 'collected_dynamic_variables'],
};

const FORMS = {
  ...REGULAR_LAYOUTS,
  'keys in reverse': (value) => clean(withEntries(value, (entries) => entries.reverse())),
  nulls: (value) => clean(withEntries(value, withNulls)),
  'escaped non-ASCII': (value) => escaped(clean(value)),
  'all at once': (value) => {
    const changed = withEntries(value, (entries) => withNulls(entries).reverse());
    return `\uFEFF${escaped(REGULAR_LAYOUTS['tabs and CRLF'](changed))}`;
  },
};

function withEntries(value, change) {
  return JSON.parse(JSON.stringify(value), (_key, each) =>
    each?.constructor === Object ? Object.fromEntries(change(Object.entries(each))) : each,
  );
}

function withNulls(entries) {
  const keys = entries.map(([key]) => key);
  const absent = keys.flatMap((key) => OPTIONAL_KEYS[key] ?? []);
  return [...entries, ...absent.filter((key) => !keys.includes(key)).map((key) => [key, null])];
}

function escaped(text) {
  return text.replace(/[\u0080-\uFFFF]/g, (unit) => `\\u${hexOf(unit)}`);
}

function hexOf(unit) {
  return unit.charCodeAt(0).toString(16).padStart(4, '0');
}

const sample = sampleFiles();

test.each(Object.keys(FORMS))('an agent saved with %s means the same', async (form) => {
  const resultsOf = async (text) => {
    const analysed = await analyse(text);
    const results = { findings: analysed.findings.map((each) => describe(each, text)).sort() };
    for (const name of ['readableText', 'mermaid', 'coverTheRest']) {
      results[name] = await FILE_FEATURES[name](analysed);
    }
    return { file: analysed.file, results };
  };
  const describe = ({ message, span }, text) =>
    `${message} ${JSON.parse(`"${text.slice(span.start, span.end).replaceAll('"', '')}"`)}`;
  const expected = await resultsOf(clean(sample.agent));
  const actual = await resultsOf(FORMS[form](sample.agent));
  expect(expected.results.findings).not.toEqual([]);
  expect(actual.results).toEqual(expected.results);
  expect((await diffFrom(expected.file, actual.file)).changes).toEqual([]);
});

test.each(Object.keys(FORMS))('a call log saved with %s means the same', async (form) => {
  const { agent } = await analyse(clean(sample.agent));
  const log = {
    call_id: 'c1',
    transcript_with_tool_calls: [
      { role: 'user', content: 'Grüß Gott 🍜' },
      { role: 'tool_call_invocation', name: 'transition_to_réserver', arguments: '{"day":"1"}' },
    ],
  };
  const read = async (text) => {
    const found = await findCall(memoryFiles({ 'log.json': text }), ['log.json'], 'c1');
    return followLog(found.log, agent, () => 0);
  };
  const imported = await read(FORMS[form](log));
  expect(imported).toEqual(await read(clean(log)));
  expect(imported.events.at(-1).calls[0].effect.destination).toBe('réserver');
});

test('the server points at the right text in every form', async () => {
  const server = await startLanguageServer({ capabilities: { textDocument: { diagnostic: {} } } });
  const { agent } = sampleFiles({ state: 'book' });
  for (const [form, write] of Object.entries(FORMS)) {
    const text = write(agent).replace('for {{day}}', 'for {{d$0ay}}');
    const document = await server.open(text, `file:///my%20caf%C3%A9/${encodeURI(form)}/${AGENT}`);
    const places = await document.request('references', { context: { includeDeclaration: true } });
    const { items } = await document.request('diagnostic');
    const malformed = items.filter(({ code }) => code === 'malformed-variable');
    const texts = [...places, ...malformed].map(({ range }) => document.text(range));
    expect(texts, form).toEqual(['day', 'day', 'day', '{{day}']);
  }
});

test('each command gives the clean result for a project saved in every odd way at once', async () => {
  const config = { rules: { 'invalid-name': 'off', 'malformed-variable': 'hint' } };
  const files = { ...(await recordedProject(sample)), [CONFIG]: config };
  const model = await modelOptions(sample.reply);
  const rulesIn = (findings) => findings.map(({ severity, rule }) => severity + rule).sort();
  const outputsIn = async (folder, write) => {
    const texts = asTexts(files, write).map(([name, text]) => [join(folder, name), text]);
    const cwd = join(folderWith(Object.fromEntries(texts)), folder);
    const run = (...args) => runCli(args, { cwd, input: '\uFEFFMonday\r\n' });
    const checked = await run('check', '--format', 'json');
    return {
      check: [checked.stderr, rulesIn(JSON.parse(checked.stdout))],
      tokens: await run('tokens', AGENT),
      test: await run('test', '--replay', '--fail-on-stale'),
      chat: await run('chat', AGENT, '--mocks', MOCKS, ...model),
    };
  };
  const expected = await outputsIn('plain', clean);
  expect([expected.test.code, expected.chat.code]).toEqual([0, 0]);
  expect(await outputsIn('my café [1] (a&b) #%', FORMS['all at once'])).toEqual(expected);
});
