import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { outlineOf } from '../../client/calls/outline';
import { Reading } from '../../client/calls/reading';
import { paged } from '../../client/calls/row';
import { trafficOf } from '../../client/calls/traffic';
import { reportCalls } from '../../core/api/calls/report-calls';
import { readAgentFile } from '../../core/dialects/agent-file';
import { graphOf } from '../../core/features/graph/agent-graph';
import { describeAll } from '../../core/features/graph/descriptions';
import { withTraffic } from '../../core/features/graph/traffic';
import { graphBasisOf } from '../../core/symbols/bases';
import { memoryFiles } from '../core/api/memory-files';
import { agentWith, state } from '../core/features/graph/graphs';
import { agent, BEGIN, move, transition, user } from '../support/call-items.mjs';
import { madeUpCalls } from '../support/made-up-calls.mjs';

const DESK = agentWith([
  { ...state('desk', 'pay', 'help'), state_prompt: 'Greet.' },
  state('pay'),
  state('help'),
]);
const DESK_CALLS = [
  call('c1', 'user_hangup'),
  call('c2', 'agent_hangup', transition('pay')),
  call('c3', 'user_hangup', transition('pay'), transition('desk')),
  { ...call('c4', undefined), call_status: 'ongoing' },
];

function call(id, ended, ...moves) {
  const items = [agent('Hello.'), user('Hi.'), ...moves].flat();
  return { call_id: id, disconnection_reason: ended, transcript_with_tool_calls: items };
}

function callsOf(file, logs) {
  const text = typeof file === 'string' ? file : JSON.stringify(file, null, 2);
  const files = memoryFiles({ 'a.agent.json': text, 'logs/all.json': JSON.stringify(logs) });
  return reportCalls(files, 'a.agent.json', ['logs']);
}

/** What the hover of each card and edge says of calls, by its title. */
function mapOf(calls) {
  const graph = withTraffic(graphOf(calls.agent).graph, trafficOf(calls));
  return [...describeAll(graph, []).values()].map(({ title, lines }) =>
    [title, ...lines.filter((line) => /\d calls? |No calls|ended here/.test(line))].join(' | '),
  );
}

function linesOf(rows, indent = '') {
  return rows.flatMap(({ label, description, children }) => [
    indent + [label, description].filter(Boolean).join(' | '),
    ...linesOf(children?.() ?? [], `${indent}  `),
  ]);
}

test('the rows lead from causes, states and endings to their calls', async () => {
  const rows = outlineOf(await callsOf(DESK, DESK_CALLS), String);
  expect(linesOf(rows).join('\n')).toMatchInlineSnapshot(`
    "Problems | 1 cause in 1 of 4 calls
      1 call: The call moved from "pay" to "desk", but the file has no such edge. | unknown-move
        c3 | turn 1 · user_hangup
    Where calls ended | 2 states reached
      desk | 4 calls, 2 ended here
        Ended here: user_hangup | 2 calls
          c1 | user_hangup
          c3 | unknown-move · user_hangup
        Did not end here | 2 calls
          c2 | agent_hangup
          c4
      pay | 2 calls, 1 ended here
        Ended here: agent_hangup | 1 call
          c2 | agent_hangup
        Did not end here | 1 call
          c3 | unknown-move · user_hangup
    Why calls ended | most often user_hangup
      user_hangup | 2 calls
        c1 | user_hangup
        c3 | unknown-move · user_hangup
      agent_hangup | 1 call
        c2 | agent_hangup
    Without problems | 3 calls
      c1 | user_hangup
      c2 | agent_hangup
      c4
    1 call still going on when logged, and so without an ending."
  `);
});

test('a long list is folded into pages, and loses nothing', () => {
  const numbers = Array.from({ length: 230 }, (_, index) => String(index));
  const rows = paged(numbers, (label) => ({ key: label, label }));
  expect(rows.slice(100).map(({ label }) => label)).toEqual(['101 to 200', '201 to 230']);
  expect(rows.flatMap((row) => row.children?.() ?? row).map(({ label }) => label)).toEqual(numbers);
});

test('the map tells of counts, endings and moves that the file lacks', async () => {
  expect(mapOf(await callsOf(DESK, DESK_CALLS))).toMatchInlineSnapshot(`
    [
      "desk | 4 calls came this way, 100% of all. | 2 ended here: user_hangup (2)",
      "pay | 2 calls came this way, 50% of all. | 1 ended here: agent_hangup (1) | 1 call went to desk, a move that the file lacks.",
      "help | No calls came this way.",
      "desk → pay | 2 calls came this way, 50% of all.",
      "desk → help | No calls came this way.",
    ]
  `);
});

test('the way back from a global node is not drawn as unused', async () => {
  const flow = readFileSync('examples/vet-line.agent.json', 'utf8');
  const calls = await callsOf(flow, [...madeUpCalls('vet-line', 50)]);
  const { calls: visits } = calls.report.stages.find(({ title }) => title === 'Opening hours');
  expect(visits).toBeGreaterThan(1);
  const wayBack = mapOf(calls).find((line) => line.startsWith('Opening hours → '));
  expect(wayBack).toContain(`${visits} calls came this way`);
});

test('two edges with the same ends do not each claim all calls', async () => {
  const edge = (id) => ({
    id,
    destination_node_id: 'bye',
    transition_condition: { type: 'prompt', prompt: id },
  });
  const ask = { id: 'ask', name: 'Ask', type: 'conversation', edges: [edge('yes'), edge('no')] };
  const bye = { id: 'bye', name: 'Bye', type: 'end' };
  const log = call('c1', 'agent_hangup', move(ask, bye));
  log.transcript_with_tool_calls.unshift(...move(BEGIN, ask));
  const calls = await callsOf({ start_node_id: 'ask', nodes: [ask, bye] }, [log]);
  expect(mapOf(calls).slice(2)).toEqual(
    Array(2).fill('Ask → Bye | Up to 1 call came this way, 100% of all.'),
  );
});

test('logs without a route make no map', async () => {
  const log = { id: 'c1', transcript: [{ role: 'user', content: 'Hi.' }] };
  const calls = await callsOf(DESK, [log]);
  expect(calls.report.calls).toHaveLength(1);
  expect(trafficOf(calls)).toBeUndefined();
});

test.for([
  { old: 'Greet.', text: 'Greet the caller warmly.', holds: true },
  { old: 'Greet.', text: 'Greet {{name}}.', holds: false },
  { old: 'desk', text: 'front_desk', holds: false },
])('after $old becomes $text, the report holds: $holds', async ({ old, text, holds }) => {
  const calls = await callsOf(DESK, DESK_CALLS);
  const before = readAgentFile(calls.agentText);
  const reading = new Reading(calls, graphBasisOf(before.agent));
  const start = calls.agentText.indexOf(old);
  const edited = calls.agentText.replace(old, text);
  reading.follow({ span: { start, end: start + old.length }, text });

  const after = readAgentFile(edited, { declared: true, previous: before });
  expect(reading.holdsFor(after.agent, edited)).toBe(holds);
  const place = reading.placeOf(calls.report.problems[0]);
  expect(edited.slice(place.start, place.end)).toBe('"pay"');
});
