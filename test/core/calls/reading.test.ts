import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findCall, readCalls } from '../../../core/api/calls/read-calls';
import { Splitter } from '../../../core/calls/logs/splitter';
import { agent, transition, user } from '../../support/call-items.mjs';
import { memoryFiles } from '../api/memory-files';
import { callOf, reportOn, SHOP } from './report-on';

const SCRIPT = [user('A "refund" \\ } ], please.'), transition('refund'), agent('Done.')];
const call = (id, fields = {}) => callOf(SCRIPT, { call_id: id, ...fields });
const [a, b, c] = ['a', 'b', 'c'].map((id) => call(id));
const line = (value) => `${JSON.stringify(value)}\n`;
const hook = (event, call) => ({ event, call });

const DIALGEM = {
  id: 'd1',
  agent_id: 'ag_1',
  status: 'ended',
  disconnection_reason: 'user_hangup',
  transcript: [
    { role: 'agent', text: 'Hello {{shop}}.', timestamp: 0 },
    { role: 'user', text: 'What?', timestamp: 2 },
  ],
  events: [{ type: 'transition', to: 'refund' }],
  call_cost: { combined_cost: 1250 },
  latency: { e2e: { p50: 900 } },
};

async function read(logs, options) {
  const { calls, skipped } = (await reportOn(logs, options)).report;
  return { ids: calls.map(({ id }) => id).join(' '), skipped: skipped.map(({ reason }) => reason) };
}

describe('shapes', () => {
  test.each([
    ['one call', a, 'a'],
    ['a list of one', [a], 'a'],
    ['a list', [a, b], 'a b'],
    ["Retell's page", { has_more: true, items: [a, b], pagination_key: 'b' }, 'a b'],
    ["Dialgem's page", { calls: [a, b] }, 'a b'],
    ['a list of pages', [{ items: [a] }, { items: [b, c] }], 'a b c'],
    ['a webhook', hook('call_ended', a), 'a'],
    [
      'JSON Lines under any name',
      [a, hook('call_ended', b), { items: [c] }].map(line).join('\r\n'),
      'a b c',
    ],
    ['values in a row', [a, b].map((each) => JSON.stringify(each, null, 1)).join(''), 'a b'],
    ['lines without indentation', JSON.stringify([a, b], null, 1).replace(/^ +/gm, ''), 'a b'],
    ['a byte order mark', `\uFEFF${line(a)}`, 'a'],
    ['bare items', SCRIPT.flat(), 'log.json#1'],
    [
      'a scrubbed call',
      {
        call_id: 'a',
        transcript_with_tool_calls: [],
        scrubbed_transcript_with_tool_calls: SCRIPT.flat(),
      },
      'a',
    ],
  ])('%s', async (_name, log, ids) => {
    const { calls, skipped } = (await reportOn({ 'log.json': log })).report;
    expect(calls.map(({ id, path }) => [id, path])).toEqual(
      ids.split(' ').map((id) => [id, ['menu', 'refund']]),
    );
    expect(skipped).toEqual([]);
  });

  test('folders are searched at any depth, and what else they hold is no failure', async () => {
    const logs = {
      'logs/1.json': a,
      'logs/x/2.JSONL': line(b),
      'logs/x/3.ndjson': line(c),
      'logs/notes.txt': 'Notes',
      'logs/.state.json': '{',
      'logs/agent.json': SHOP,
    };
    const { report } = await reportOn(logs, { paths: ['logs', 'logs/1.json'] });
    expect(report.calls.map(({ file }) => file)).toEqual([
      'logs/1.json',
      'logs/x/2.JSONL',
      'logs/x/3.ndjson',
    ]);
    expect(report.skipped).toMatchObject([{ file: 'logs/agent.json', cause: 'unrelated' }]);
  });

  test('pieces are the same wherever the chunks end', () => {
    const text =
      [{ items: [a, b] }, 'stray "', [c, [a]], c].map(line).join('') + line(a).slice(0, 99);
    const split = (cuts) => {
      const splitter = new Splitter(false);
      const chunks = [0, ...cuts].map((start, index) => text.slice(start, cuts[index]));
      return [...chunks.flatMap((chunk) => splitter.push(chunk)), ...splitter.end()];
    };
    expect(
      split([])
        .map(({ role }) => role)
        .join(' '),
    ).toBe('item item rest whole item item rest whole whole');
    fc.assert(
      fc.property(fc.array(fc.nat(text.length), { size: 'large' }), (cuts) => {
        expect(split(cuts.sort((one, other) => one - other))).toEqual(split([]));
      }),
    );
  });
});

describe('what cannot be read is named, and stops nothing', () => {
  test.each(['log.jsonl', 'log.json'])('a line of %s that is cut off anywhere', async (name) => {
    const whole = JSON.stringify(b);
    for (let length = 1; length < whole.length; length++) {
      const { ids, skipped } = await read({
        [name]: `${line(a)}${whole.slice(0, length)}\n${line(c)}`,
      });
      expect([ids, skipped], `at ${length}`).toEqual(['a c', [expect.stringMatching(/^Line 2: /)]]);
    }
  });

  test.each([
    ['an empty file', ' \n', '', 'The file is empty.'],
    ['an empty page', { items: [] }, '', 'The file lists no call.'],
    ['a table', 'id,words\n1,hello\n2,bye\n', '', 'Lines 1 to 3: The text is not JSON.'],
    [
      'other JSON',
      { name: 'x' },
      '',
      'Lines 1 to 3: This is not a call: it has neither the id of one nor a transcript.',
    ],
    [
      'a list that is cut off in a call',
      line([a, b]).slice(0, -30),
      'a',
      /^Line 1: The text is not JSON/,
    ],
    [
      'a list that is cut off after a call',
      line([a, b]).slice(0, -2),
      'a b',
      /^Line 1: The list of calls is cut off/,
    ],
    [
      'a bad call in a list',
      `[\n${line(a)},{"call_id": oops},\n${line(c)}]`,
      'a c',
      /^Line 3: The text is not JSON/,
    ],
    [
      'a mistake deep in a call',
      JSON.stringify(a, null, 1).replace('"ended",', '"ended"'),
      '',
      /from line 4 on\. A comma is missing/,
    ],
    [
      'a bracket too many',
      JSON.stringify(a, null, 1).replace('"ended",', '"ended"},'),
      'a',
      /^Lines 3 to \d+: The text is not JSON\.$/,
    ],
    [
      'deep nesting',
      `{"call_id":${'['.repeat(9999)}${']'.repeat(9999)}}\n${line(a)}`,
      'a',
      /nested too deeply/,
    ],
  ])('%s', async (_name, log, ids, reason) => {
    const said = typeof reason === 'string' ? reason : expect.stringMatching(reason);
    expect(await read({ 'bad.json': log, 'z.json': call('z') })).toEqual({
      ids: `${ids} z`.trim(),
      skipped: [said],
    });
  });

  test('a missing file', async () => {
    expect(await read({ 'a.json': a }, { paths: ['gone.json', 'a.json'] })).toEqual({
      ids: 'a',
      skipped: ['There is no such file.'],
    });
  });

  test('a value of any type in any field', async () => {
    const item = fc.record(
      {
        role: fc.constantFrom(
          'agent',
          'user',
          'tool_call_invocation',
          'tool_call_result',
          'node_transition',
        ),
        ...anyFor('content', 'name', 'arguments', 'new_node_id', 'former_node_name', 'words'),
      },
      { requiredKeys: ['role'] },
    );
    const fields = anyFor(
      'call_status',
      'agent_id',
      'start_timestamp',
      'duration_ms',
      'latency',
      'call_cost',
      'transcript',
      'disconnection_reason',
      'retell_llm_dynamic_variables',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(item),
        fc.record(fields, { requiredKeys: [] }),
        async (items, more) => {
          expect(await read({ 'a.json': callOf(items, more) })).toEqual({
            ids: 'call_1',
            skipped: [],
          });
        },
      ),
    );
  });

  const anyFor = (...keys) => Object.fromEntries(keys.map((key) => [key, fc.jsonValue()]));
});

describe('each call counts once', () => {
  const started = hook('call_started', { call_id: 'a', call_status: 'ongoing' });
  const ended = hook('call_ended', a);
  const analysed = hook('call_analyzed', call('a', { call_cost: { combined_cost: 12.5 } }));

  test.each([
    [[started, ended, analysed], 3],
    [[analysed, started, ended, analysed], 1],
  ])('by its fullest copy', async (copies, at) => {
    const text = copies.map(line).join('') + line(b);
    const { report, agent } = await reportOn({ 'log.jsonl': text });
    expect(report.calls).toMatchObject([{ id: 'a', line: at, costUsd: 0.125 }, { id: 'b' }]);

    const files = memoryFiles({ 'log.jsonl': text });
    const found = [];
    for await (const { id, line } of readCalls(files, agent, ['log.jsonl'])) {
      found.push([id, line]);
    }
    expect(found).toEqual(report.calls.map(({ id, line }) => [id, line]));
    expect(await findCall(files, ['log.jsonl'], 'a')).toMatchObject({ line: at });
    expect(await findCall(files, ['log.jsonl'], 'none')).toBeUndefined();
  });

  test('and one without an id can be found again, with every digit of its numbers', async () => {
    const text = line(callOf(SCRIPT, { call_id: null })).replace(
      '{',
      '{"dynamic_variables":{"n":1234567890123456789},',
    );
    const found = await findCall(
      memoryFiles({ 'x/a.jsonl': line(a) + text }),
      ['x'],
      'x/a.jsonl#2',
    );
    expect(found.log.inputs).toEqual({ n: '1234567890123456789' });
  });
});

describe('calls of other agents', () => {
  const logs = { 'log.json': [call('a', { agent_id: 'one' }), call('b', { agent_id: 'two' }), c] };
  const withId = (id) => ({ agent: { agent_id: id, retellLlmData: SHOP } });

  test.each([withId('one'), { agentId: 'one' }, { ...withId('two'), agentId: 'one' }])(
    'are left out',
    async (options) => {
      expect(await read(logs, options)).toEqual({
        ids: 'a c',
        skipped: ['Left out: 1 call of another agent, "two".'],
      });
    },
  );

  test.each([
    [
      '',
      'The calls are of several agents, "one" and "two", and the file has no id. All were read.',
    ],
    [
      'copy',
      'The file is of the agent "copy", but the calls are of "one" and "two". All were read.',
    ],
  ])('are read, with a note, if none has the id %j of the file', async (id, note) => {
    const { calls, notes } = (await reportOn(logs, withId(id))).report;
    expect([calls.length, notes]).toEqual([3, [note]]);
  });

  test('are left out if no route of theirs touches the file, and those of another do', async () => {
    const mixed = {
      'log.json': [
        callOf([transition('refund')], { call_id: 'a', agent_id: 'one' }),
        callOf([], { call_id: 'b', agent_id: 'one' }),
        callOf([transition('billing')], { call_id: 'c', agent_id: 'two' }),
      ],
    };
    const { calls, skipped, notes } = (await reportOn(mixed)).report;
    expect(calls.map(({ id }) => id)).toEqual(['a', 'b']);
    expect(skipped).toMatchObject([
      { cause: 'other-agent', reason: expect.stringMatching(/"two".*touch this file\.$/) },
    ]);
    expect(notes.join()).not.toContain('several agents');
    expect((await reportOn(mixed, { agentId: 'two' })).report.calls).toMatchObject([{ id: 'c' }]);
  });
});

describe('what a log lacks is said, and never made up', () => {
  test("Dialgem's has no route, and its own unit of cost", async () => {
    const { report } = await reportOn({ 'log.json': { calls: [DIALGEM] } });
    expect(report.calls).toMatchObject([
      { id: 'd1', path: [], ended: 'user_hangup', costUsd: 0.125, latencyMs: 900 },
    ]);
    expect(report.problems).toMatchObject([{ kind: 'spoken-placeholder', stage: undefined }]);
    expect([...report.stages, ...report.edges].filter(({ calls }) => calls > 0)).toEqual([]);
    expect(report.notes).toEqual([expect.stringContaining('The route is unknown')]);
  });

  test.each([
    [{ transcript: 'Agent: Hi.\nUser: Hello.\n' }, 1, 'The route is unknown'],
    [{ transcript_with_tool_calls: [] }, 0, 'without a transcript'],
    [{ call_status: 'not_connected', disconnection_reason: 'dial_busy' }, 0, 'not connected'],
  ])('%j', async (fields, turns, note) => {
    const { report } = await reportOn({ 'log.json': { call_id: 'a', ...fields } });
    expect(report.calls).toMatchObject([{ path: [], turns, problems: [] }]);
    expect(report.notes).toEqual([expect.stringContaining(note)]);
  });

  test('a call that goes on has ended nowhere', async () => {
    const { report } = await reportOn({
      'log.json': call('a', { call_status: 'ongoing', disconnection_reason: null }),
    });
    expect(report.stages[2]).toMatchObject({ id: 'refund', calls: 1, endedHere: 0 });
    expect([report.endings, report.notes]).toEqual([
      [],
      [expect.stringContaining('still going on')],
    ]);
  });
});

test('reading tells its progress, and can be stopped', async () => {
  const stop = new AbortController();
  const seen = [];
  const onProgress = (progress) => seen.push(progress) === 2 && stop.abort(new Error('Stopped.'));
  const reading = reportOn(
    { 'a.json': a, 'b.json': b, 'c.json': c },
    { signal: stop.signal, onProgress },
  );
  await expect(reading).rejects.toThrow('Stopped.');
  expect(seen).toEqual([
    { calls: 1, filesDone: 0, files: 3 },
    { calls: 2, filesDone: 1, files: 3 },
  ]);
});

test('a call is found in an older webhook, and in a payload that was passed on', async () => {
  const { report } = await reportOn({
    'old.json': { event: 'call_ended', data: callOf([], { call_id: 'a' }) },
    'n8n.json': [
      { headers: {}, body: { event: 'call_ended', call: callOf([], { call_id: 'b' }) } },
    ],
  });
  expect([report.calls.map(({ id }) => id), report.skipped]).toEqual([['a', 'b'], []]);
});

test('items of an unknown role are noted', async () => {
  const logs = {
    'odd.json': callOf([user('Hi.'), { role: 'bot', content: 'Hi.' }]),
    'sms.json': callOf([user('Hi.'), { role: 'sms', content: 'Hi.' }], { call_id: 'b' }),
  };
  expect((await reportOn(logs)).report.notes).toEqual([
    '1 call with items of an unknown role, which were not checked.',
  ]);
});

test.each([
  1_760_000_000_000,
  '1760000000000',
  1_760_000_000,
  '2025-10-09T08:53:20Z',
  '2025-10-09 08:53:20',
])('a start of %j, and figures as text', async (start) => {
  const fields = { start_timestamp: start, call_cost: { combined_cost: '12.5' } };
  const { report } = await reportOn({ 'log.json': callOf([], fields) });
  expect(report.calls).toMatchObject([{ startedAt: 1_760_000_000_000, costUsd: 0.125 }]);
});

test("a call is not ousted by another agent's of the same id, and counts once without its agent's id", async () => {
  const logs = {
    'log.json': [
      callOf([user('Hi.'), user('Hello?'), user('Bye.')], { agent_id: 'two' }),
      callOf([]),
      callOf([user('Hi.')], { agent_id: 'one' }),
    ],
  };
  const { calls } = (await reportOn(logs, { agentId: 'one' })).report;
  expect(calls).toMatchObject([{ agentId: 'one', turns: 1 }]);
});
