import { expect, test } from 'vitest';
import { runOf } from '../../../core/runtime/log/step';
import { markdownOf } from '../../../core/runtime/transcripts/markdown';
import { transcriptOf } from '../../../core/runtime/transcripts/transcript';
import { always, edgeTo, flowOf, node, otherwise, say } from '../../support/flow-builder';
import { agentOf, call, linesOf, startCall } from './call';
import { importCall } from '../../support/import-call';

const PART = {
  conversation_flow_component_id: 'c',
  name: 'Part',
  start_node_id: 'n1',
  nodes: [
    node('n1', 'extract_dynamic_variables', {
      name: 'Note it',
      variables: [{ name: 'pet', type: 'string' }],
      ...otherwise('done'),
    }),
    node('done', 'end'),
  ],
};

const FLOW = flowOf(
  [
    say('n1', 'Hello.', { name: 'Desk', edges: [edgeTo('n2', 'Names a pet.')] }),
    node('n2', 'component', { component_id: 'c', component_type: 'local', ...otherwise('n3') }),
    say('n3', 'Bye {{pet}}.', always('n4')),
    node('n4', 'end', { name: 'Hang up' }),
    say('g', 'At nine.', {
      global_node_setting: {
        condition: 'Hours.',
        go_back_conditions: [edgeTo(undefined, 'Done.', 'back')],
      },
    }),
  ],
  { components: [PART] },
);

async function wholeCall() {
  const chat = startCall(FLOW, { inputs: {} });
  await chat.go([]);
  await chat.say('When?', [call('jump_to_g')]);
  await chat.say('Fine', [call('go_back')]);
  await chat.say('Otto', [
    call('transition_to_n2'),
    call('extract_dynamic_variables', { pet: 'Otto' }),
  ]);
  return chat.say('Bye', []);
}

const move = (from, to) => ({
  role: 'node_transition',
  former_node_id: from[0],
  former_node_name: from.at(-1),
  new_node_id: to[0],
  new_node_name: to.at(-1),
});
const BEGIN = move(['begin'], ['n1', 'Desk']);
const imported = (...items) => importCall(JSON.stringify(items), agentOf(FLOW));

test('a transcript has the ids and names of nodes, and no call for a move', async () => {
  const { transcript_with_tool_calls: items, collected_dynamic_variables } = transcriptOf(
    await wholeCall(),
  );

  expect(items[0]).toEqual(BEGIN);
  expect(items).toContainEqual(move(['n2'], ['n1', 'Note it']));
  expect(items.filter(({ role }) => role.startsWith('tool'))).toMatchObject([
    { name: 'extract_dynamic_variables' },
    { content: '{"pet":"Otto"}' },
    { name: 'end_call' },
  ]);
  expect(collected_dynamic_variables).toEqual({
    pet: 'Otto',
    previous_node: 'n3',
    current_node: 'Hang up',
  });
});

test('it opens again as the same call', async () => {
  const run = await wholeCall();
  const { events, divergence } = importCall(JSON.stringify(transcriptOf(run)), agentOf(FLOW));
  const movesIn = ({ entries }) =>
    entries.flatMap(({ kind, to, exit, via }) => (kind === 'move' ? [[to, exit, via]] : []));

  expect(divergence).toBeUndefined();
  expect(linesOf(runOf(events))).toEqual(linesOf(run));
  expect(movesIn(runOf(events))).toEqual(movesIn(run));
});

test("a real call's extraction has its values in the result, and the call can go on", async () => {
  const { events } = imported(
    BEGIN,
    move(['n1'], ['n2']),
    move(['n2'], ['n1', 'Its old name']),
    {
      role: 'tool_call_invocation',
      tool_call_id: 'a',
      name: 'extract_dynamic_variables',
      arguments: '',
    },
    { role: 'tool_call_result', tool_call_id: 'a', content: '{"pet":"Rex"}' },
  );

  expect(linesOf(await startCall(FLOW, { events }).go([])).at(-1)).toBe('agent: Bye Rex.');
});

test.each([
  [['n4'], 'the call moved from "Desk" to "Hang up", but the file has no such edge'],
  [['n9', 'Survey'], 'the call moved to "Survey", but the file has no such node'],
])('a move to %j is marked', (to, message) => {
  expect(imported(BEGIN, move(['n1'], to)).divergence.message).toContain(message);
});

test('Markdown has names and reasons', async () => {
  expect(markdownOf(await wholeCall(), 'Chat')).toContain(
    'Moved from `Desk` to `n2`\n\n- The model chose',
  );
});
