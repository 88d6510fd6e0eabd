import { expect, test } from 'vitest';
import { callsJson, callsMarkdown, callsText } from '../../../core/api/calls/reports';
import { agent, failedTool, hangUp, tool, transition, user } from '../../support/call-items.mjs';
import { callOf, reportOn } from './report-on';

const toOrder = transition('order', { item: 'tea' });
const fails = [user('Tea.'), toOrder, failedTool('buy', { size: 'S' }, 'HTTP 503')];
const figures = (number, id) => ({
  call_id: id,
  start_timestamp: Date.UTC(2026, 11, number, 9),
  duration_ms: number * 45_000,
  latency: { e2e: { p50: number * 600 } },
  call_cost: { combined_cost: number * 10 },
});
const LOGS = {
  'calls.json': [
    callOf([transition('bye'), hangUp()], {
      ...figures(1, 'a'),
      disconnection_reason: 'agent_hangup',
    }),
    callOf(fails, figures(2, 'b')),
    callOf([toOrder, transition('menu'), fails], figures(3, 'c')),
    { call_id: 'd' },
  ],
  'broken.json': 'Not found',
};

test('the text report', async () => {
  expect(callsText(await reportOn(LOGS))).toMatchInlineSnapshot(`
    "4 calls, 3 with problems. 2026-12-01 09:00 to 2026-12-03 09:00 UTC.

    2 calls: The tool "buy" failed. [tool-failed]
      a.agent.json:56:19
      b (turn 1, HTTP 503), c (turn 1, HTTP 503)

    1 call: The call moved from "menu" to "bye", but the file has no such edge. [unknown-move]
      a.agent.json:22:15
      a (at the start)

    State   Calls  Ended here  Why
    menu        3           0
    order       2           2  2 user_hangup
    refund      0           0
    hours       0           0
    bye         1           1  1 agent_hangup

    Transition                    Calls
    menu → order                      2
    menu → refund                     0
    menu → hours                      0
    order → menu                      1
    order → bye                       0
    refund → menu                     0
    hours → menu                      0
    menu → bye (not in the file)      1

    Ended     2 user_hangup, 1 agent_hangup, 1 unknown
    Latency   median 1,200 ms, 90th percentile 1,800 ms, most 1,800 ms (of 3 calls)
    Duration  median 1 min 30 s, 90th percentile 2 min 15 s, most 2 min 15 s (of 3 calls)
    Cost      $0.60 in all, median $0.20, 90th percentile $0.30, most $0.30 (of 3 calls)

    Notes
      1 call without a transcript, so nothing was checked. Privacy settings and lists of calls leave it out.

    Skipped
      broken.json: Line 1: The text is not JSON.
    "
  `);
});

test('the Markdown report', async () => {
  expect(callsMarkdown(await reportOn(LOGS))).toMatchInlineSnapshot(`
    "## Calls of a.agent.json

    4 calls, 3 with problems. 2026-12-01 09:00 to 2026-12-03 09:00 UTC.

    - **Ended:** 2 user_hangup, 1 agent_hangup, 1 unknown
    - **Latency:** median 1,200 ms, 90th percentile 1,800 ms, most 1,800 ms (of 3 calls)
    - **Duration:** median 1 min 30 s, 90th percentile 2 min 15 s, most 2 min 15 s (of 3 calls)
    - **Cost:** \\$0.60 in all, median \\$0.20, 90th percentile \\$0.30, most \\$0.30 (of 3 calls)

    ### Problems

    - **2 calls**, \`tool-failed\`: The tool "buy" failed.
      - \`a.agent.json:56:19\`
      - b (turn 1, HTTP 503), c (turn 1, HTTP 503)
    - **1 call**, \`unknown-move\`: The call moved from "menu" to "bye", but the file has no such edge.
      - \`a.agent.json:22:15\`
      - a (at the start)

    ### Traffic

    | State | Calls | Ended here | Why |
    | --- | --: | --: | --- |
    | menu | 3 | 0 |  |
    | order | 2 | 2 | 2 user_hangup |
    | refund | 0 | 0 |  |
    | hours | 0 | 0 |  |
    | bye | 1 | 1 | 1 agent_hangup |

    | Transition | Calls |
    | --- | --: |
    | menu → order | 2 |
    | menu → refund | 0 |
    | menu → hours | 0 |
    | order → menu | 1 |
    | order → bye | 0 |
    | refund → menu | 0 |
    | hours → menu | 0 |
    | menu → bye (not in the file) | 1 |

    ### Notes

    - 1 call without a transcript, so nothing was checked. Privacy settings and lists of calls leave it out.

    ### Skipped

    - broken.json: Line 1: The text is not JSON.
    "
  `);
});

test('the JSON report', async () => {
  const json = callsJson(await reportOn(LOGS));
  const problem = { kind: 'tool-failed', state: 'order', message: 'The tool "buy" failed.' };
  expect(json.calls[2]).toEqual({
    id: 'c',
    file: 'calls.json',
    path: ['menu', 'order', 'menu', 'order'],
    ended: 'user_hangup',
    problems: [{ ...problem, turn: 1, detail: 'HTTP 503' }],
    line: expect.any(Number),
    status: 'ended',
    agentVersion: null,
    startedAt: '2026-12-03T09:00:00.000Z',
    turns: 1,
    durationMs: 135_000,
    latencyMs: 1800,
    costUsd: 0.3,
  });
  expect(json.calls[3]).toMatchObject({ id: 'd', path: [], ended: null, costUsd: null });
  expect(json.states[1]).toMatchObject({ name: 'order', calls: 2, endedHere: 2, inFile: true });
  expect(json.edges.filter(({ calls }) => calls > 0)).toEqual([
    { from: 'menu', to: 'order', calls: 2, inFile: true },
    { from: 'order', to: 'menu', calls: 1, inFile: true },
    { from: 'menu', to: 'bye', calls: 1, inFile: false },
  ]);
  expect(json.problems[0]).toMatchObject({ ...problem, file: 'a.agent.json', calls: ['b', 'c'] });
  expect(json.skipped).toEqual([
    { file: 'broken.json', line: 1, cause: 'unreadable', reason: 'Line 1: The text is not JSON.' },
  ]);
  expect(json.costUsd).toEqual({ calls: 3, total: 0.6, median: 0.2, p90: 0.3, max: 0.3 });
});

test("no report holds a caller's words or a call's private fields", async () => {
  const script = [
    Array(9).fill([user('I am PRIVATE.'), agent('Hello {{customer}}, or PRIVATE {{"PRIVATE"}}.')]),
    transition('order', { other: 'PRIVATE {{item}}' }),
    failedTool('buy', { note: 'PRIVATE' }, 'PRIVATE'),
    tool('old', { a: 'PRIVATE' }, 'PRIVATE'),
  ];
  const keys = ['from_number', 'to_number', 'recording_url', 'access_token', 'public_log_url'];
  const call = callOf(script, {
    ...Object.fromEntries(keys.map((key) => [key, 'PRIVATE'])),
    direction: 'inbound',
    retell_llm_dynamic_variables: { name: 'PRIVATE' },
  });
  const calls = await reportOn({ 'a.json': call, 'b.json': '{"content": PRIVATE}\nPRIVATE' });
  expect(calls.report.problems).toHaveLength(6);
  const all = [calls.report, callsJson(calls), callsText(calls), callsMarkdown(calls)];
  expect(JSON.stringify(all)).not.toContain('PRIVATE');
});

test("a log's text stays text", async () => {
  const name = '\u001B[2J\u202E\n# <img src=x> [a](b) | `';
  const script = [transition(name), failedTool(name, {}, '')];
  const fields = { call_id: name, disconnection_reason: name };
  const calls = await reportOn({ [`${name}.json`]: callOf(script, fields), [name]: '' });
  const [text, markdown] = [callsText(calls), callsMarkdown(calls)];
  expect(text).toContain('2J');
  expect(text + markdown).not.toMatch(/(?!\n)[\p{Cc}\u202E]|^# /mu);
  expect(markdown).not.toMatch(/(?<!\\)(<img|\[a\])/);
  const rows = markdown.split('\n').filter((line) => line.startsWith('|'));
  expect(new Set(rows.map((row) => row.split(/(?<!\\)\|/).length))).toEqual(new Set([6, 4]));
});
