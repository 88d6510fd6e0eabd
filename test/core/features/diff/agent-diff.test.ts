import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { diffAgents, versionOf } from '../../../../core/features/diff/agent-diff';
import { diffsAsMarkdown } from '../../../../core/features/diff/markdown';
import { readableText } from '../../../../core/features/diff/readable-text';
import { edgeTo, retellAgent } from '../../../../core/rules/example-parts';
import { textOf } from '../../../support/marked';

const read = (source) => readAgentFile(textOf(source));
const diff = (before, after) =>
  diffAgents(versionOf(read(before)), versionOf(read(after)), DEFAULT_CONFIG);
const changesOf = async (before, after) => (await diff(before, after)).changes;
const editsOf = async (before, after) =>
  (await changesOf(before, after)).filter(({ kind }) => !kind.startsWith('finding'));
const markdownOf = (result) => diffsAsMarkdown([{ title: 'a', ...result }]);
const marked = (excerpt) =>
  excerpt
    .map(({ kind, text }) => ({ same: text, removed: `[-${text}-]`, added: `{+${text}+}` })[kind])
    .join('');

const EXAMPLES = ['clinic', 'bike-shop', 'mistakes'].map((name) =>
  JSON.parse(readFileSync(`examples/${name}.agent.json`, 'utf8')),
);

function pathsIn(value, path = []) {
  const inner = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  return [path, ...inner.flatMap((key) => pathsIn(value[key], [...path, key]))];
}

function withKeysShuffled(value, random) {
  if (typeof value !== 'object' || value === null) {
    return value;
  }
  if (Array.isArray(value)) {
    return value.map((item) => withKeysShuffled(item, random));
  }
  const keys = random(fc.shuffledSubarray, Object.keys(value), {
    minLength: Object.keys(value).length,
  });
  return Object.fromEntries(keys.map((key) => [key, withKeysShuffled(value[key], random)]));
}

describe('over the examples', () => {
  test('no way of writing or wrapping an agent is a change', async () => {
    const wrappers = fc.constantFrom(
      (body) => body,
      (body) => ({ agent_id: 'agent_1', version: 7, retellLlmData: body }),
      (body) => [{ response_engine: { llm: body } }],
      (body) => ({
        ...body,
        llm_id: 'llm_1',
        version: 2,
        last_modification_timestamp: 1,
        mcps: null,
        knowledge_base_ids: [],
      }),
    );
    const spellings = fc.constantFrom(
      (text) => text,
      (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
      (text) => text.replaceAll('/', '\\/').replaceAll('w', '\\u0077'),
    );
    const indents = fc.constantFrom(0, 2, 4, '\t');
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...EXAMPLES),
        wrappers,
        spellings,
        indents,
        fc.gen(),
        async (agent, wrap, spell, indent, random) => {
          const states = random(fc.shuffledSubarray, agent.states, {
            minLength: agent.states.length,
          });
          const text = spell(
            JSON.stringify(wrap(withKeysShuffled({ ...agent, states }, random)), null, indent),
          );
          expect(await diff(agent, text)).toMatchObject({ changes: [], tokens: [] });
          expect(readableText(read(text))).toBe(readableText(read(agent)));
        },
      ),
    );
  });

  test('an edit to any value is a change', async () => {
    const places = EXAMPLES.flatMap((agent) =>
      pathsIn(agent)
        .slice(1)
        .map((path) => ({ agent, path })),
    );
    const edits = fc.constantFrom(
      (value) => (typeof value === 'string' ? `${value} ` : 12_345),
      (value) => (typeof value === 'object' ? 'text' : [value]),
      (value) => (typeof value === 'string' ? value.slice(1) || 'a' : JSON.stringify(value)),
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...places), edits, async ({ agent, path }, edit) => {
        const edited = structuredClone(agent);
        const holder = path.slice(0, -1).reduce((value, key) => value[key], edited);
        holder[path.at(-1)] = edit(holder[path.at(-1)]);
        expect(await editsOf(agent, edited)).not.toEqual([]);
      }),
      { numRuns: 600 },
    );
  });
});

test('null, absent and the default are equal', async () => {
  const spelledOut = {
    general_prompt: '',
    general_tools: null,
    model_temperature: 0,
    starting_state: 'a',
    states: [
      { name: 'a', state_prompt: '', tools: [], edges: [{ ...edgeTo('b'), parameters: {} }] },
      { name: 'b', edges: null },
    ],
  };
  expect(
    await changesOf({ states: [{ name: 'a', edges: [edgeTo('b')] }, { name: 'b' }] }, spelledOut),
  ).toEqual([]);
});

test('an empty opening is not an absent one', async () => {
  expect(await editsOf({ states: [] }, { states: [], begin_message: '' })).toMatchObject([
    { kind: 'setting-changed', key: 'begin_message', from: null, to: '' },
  ]);
});

test('the order of states counts only where it decides the start', async () => {
  const states = [{ name: 'a' }, { name: 'b' }];
  expect(await editsOf({ states }, { states: states.toReversed() })).toEqual([
    { kind: 'starting-state-changed', from: 'a', to: 'b' },
  ]);
});

describe('renames', () => {
  const agentWith = (name, prompt = 'Ask for the day and the size of the party.') =>
    retellAgent(
      { name, state_prompt: prompt, edges: [edgeTo('confirm')] },
      {
        name: 'confirm',
        state_prompt: `To change it, go back to [${name}].`,
        edges: [edgeTo(name)],
      },
    );

  test('a rename is one change, with its edges, the start and its mentions', async () => {
    expect(await changesOf(agentWith('booking'), agentWith('take-order'))).toEqual([
      {
        kind: 'state-renamed',
        state: 'take-order',
        from: 'booking',
        to: 'take-order',
        mentions: 1,
      },
    ]);
  });

  test('what still leads to the old name no longer leads to the renamed state', async () => {
    const halfRenamed = agentWith('booking');
    halfRenamed.states[0].name = 'order';
    expect(await editsOf(agentWith('booking'), halfRenamed)).toMatchObject([
      { kind: 'starting-state-changed', from: 'order', to: 'booking' },
      { kind: 'state-renamed', from: 'booking', to: 'order' },
      { kind: 'edge-removed', state: 'confirm', destination: 'order' },
      { kind: 'edge-added', state: 'confirm', destination: 'booking' },
    ]);
  });

  test('a state that was also reworded is still renamed', async () => {
    const edits = await editsOf(
      agentWith('booking'),
      agentWith('order', 'Ask for the hour and the size of the party.'),
    );
    expect(edits.map(({ kind }) => kind)).toEqual(['state-renamed', 'prompt-changed']);
  });

  test('another state in the same place is no rename', async () => {
    const edits = await editsOf(
      agentWith('booking'),
      agentWith('survey', 'Request a rating between one and five.'),
    );
    expect(edits.map(({ kind }) => kind).filter((kind) => kind.startsWith('state-'))).toEqual([
      'state-added',
      'state-removed',
    ]);
  });
});

test('a prompt shows the changed words with a little context', async () => {
  const filler = 'Keep to the point and never guess at anything that you do not know.';
  const prompt = (size, ending) => ({
    general_prompt: `# Rules\n${filler} Seat ${size} at most. ${filler}\n${filler}\nSay ${ending}.`,
  });
  const [{ excerpts }] = await editsOf(prompt('six', 'good bye'), prompt('eight', 'see you'));
  expect(excerpts.map(marked)).toEqual([
    '… at anything that you do not know. Seat [-six-]{+eight+} at most. Keep to the point and never …',
    'Say [-good bye-]{+see you+}.',
  ]);
});

test('a value that is no longer passed shows what it breaks', async () => {
  const parameters = { type: 'object', properties: { day: { type: 'string' } }, required: ['day'] };
  const agent = (shortcut) =>
    retellAgent(
      {
        name: 'welcome',
        edges: [
          { ...edgeTo('ask'), parameters },
          { ...edgeTo('book'), ...shortcut },
        ],
      },
      { name: 'ask', edges: [edgeTo('book')] },
      { name: 'book', state_prompt: 'Book a table for {{day}}.', edges: [edgeTo('welcome')] },
    );
  const { changes, tokens } = await diff(agent({ parameters }), agent({}));
  expect(changes).toMatchObject([
    { kind: 'value-removed', state: 'welcome', destination: 'book', value: 'day' },
    { kind: 'finding-added', state: 'book', rule: 'maybe-unset-variable' },
  ]);
  expect(tokens.map(({ state, from, to }) => [state, to < from])).toEqual([['welcome', true]]);
});

test('a changed secret is reported, and shown nowhere', async () => {
  const agent = (key) => ({
    general_tools: [
      {
        type: 'custom',
        name: 'book',
        url: `https://example.com/?token=${key}`,
        headers: { 'X-Api-Key': key },
      },
    ],
  });
  const [before, after] = [agent('oldK7Qe91ZpLm20'), agent('newVx58Rt33Bn71')];
  const result = await diff(before, after);
  expect(result.changes.map(({ kind, key }) => [kind, key])).toEqual([
    ['tool-changed', 'headers.X-Api-Key'],
    ['tool-changed', 'url'],
  ]);
  const outlines = [before, after].map((each) => readableText(read(each)));
  const added = await diff({ states: [] }, after);
  expect(outlines[0]).not.toBe(outlines[1]);
  expect(JSON.stringify([result, added, markdownOf(result), outlines])).not.toMatch(/K7Qe|Vx58/);
});

test('in Markdown, prompts and names stay text', async () => {
  const hostile = '</pre><img src=x>\n\n```\n# @all [a](b)';
  const agent = (state) => ({
    agent_type: 'multi_prompt',
    starting_state: 'a',
    states: [{ name: 'a' }, ...state],
  });
  const markdown = markdownOf(
    await diff(agent([]), agent([{ name: hostile, state_prompt: hostile }])),
  );
  expect(markdown).toContain(
    '<pre>&lt;/pre&gt;&lt;img src=x&gt;<br><br>```<br># @all [a](b)</pre>',
  );
  expect(markdown).not.toMatch(/(?<!\\)<img|^# /m);
  expect(markdown.match(/^```.*/gm)).toEqual(['```mermaid', '```']);
});

test.each([
  ['a URL', (text) => ({ webhook_url: text })],
  ['a prompt', (text) => ({ general_prompt: text })],
])('a changed secret shows beside another change to %s', async (_, holding) => {
  const agent = (path, key) => ({
    states: [],
    ...holding(`https://a.test/${path}?api_key=${key}`),
  });
  const shown = async (key) => {
    const [change] = await editsOf(agent('v1', 'oldK7Qe91ZpLm20'), agent('v2', key));
    return marked(change.excerpts[0]);
  };
  const unchanged = 'https://a.test/[-v1-]{+v2+}?api_key=********';
  expect(await shown('oldK7Qe91ZpLm20')).toBe(unchanged);
  expect(await shown('newVx58Rt33Bn71')).toBe(`${unchanged}{+ (new)+}`);
});

test.each([{ model: 'gpt-5.6-terra' }, {}])(
  'a change from the default names it: %j',
  async (usual) => {
    const [before, after] = [usual, { model: 'gpt-5' }].map((each) => ({ states: [], ...each }));
    expect(await editsOf(before, after)).toMatchObject([{ from: 'gpt-5.6-terra', to: 'gpt-5' }]);
    expect(await editsOf(after, before)).toMatchObject([{ from: 'gpt-5', to: 'gpt-5.6-terra' }]);
  },
);
