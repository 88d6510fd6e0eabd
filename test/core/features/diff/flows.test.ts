import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { diffAgents, versionOf } from '../../../../core/features/diff/agent-diff';
import { sectionsOf } from '../../../../core/features/diff/describe';
import { diffsAsMarkdown } from '../../../../core/features/diff/markdown';
import { readableText } from '../../../../core/features/diff/readable-text';
import { reviewFiles } from '../../../../core/features/review/review-files';
import { textOf } from '../../../support/marked';

const read = (source) => source && readAgentFile(textOf(source));
const diff = (before, after) =>
  diffAgents(versionOf(read(before)), versionOf(read(after)), DEFAULT_CONFIG);

const MARKS = {
  same: (text) => text,
  removed: (text) => `[-${text}]`,
  added: (text) => `[+${text}]`,
};

/** Each edit on a line, with what it quotes. */
async function told(before, after) {
  const { kind, changes } = await diff(before, after);
  const edits = changes.filter((change) => !change.kind.startsWith('finding'));
  const quoted = (excerpt) => excerpt.map((piece) => MARKS[piece.kind](piece.text)).join('');
  return sectionsOf({ kind, changes: edits }).flatMap(({ title, entries }) =>
    entries.map(({ summary, excerpts }) => [title, summary, ...excerpts.map(quoted)].join(' | ')),
  );
}

const when = (prompt) => ({ type: 'prompt', prompt });
const edge = (id, to, condition) => ({
  id,
  destination_node_id: to,
  transition_condition: condition,
});
const equation = (...equations) => ({ type: 'equation', operator: '&&', equations });
const ADULT = { left: '{{age}}', operator: '>=', right: '18' };

const FLOW = {
  start_speaker: 'agent',
  global_prompt: 'You sell tickets.',
  start_node_id: 'n1',
  begin_tag_display_position: { x: 0, y: 0 },
  tools: [
    { tool_id: 't1', type: 'custom', name: 'book', url: 'https://a.test/book' },
    { tool_id: 't2', type: 'custom', name: 'hold', url: 'https://a.test/hold' },
  ],
  nodes: [
    {
      id: 'n1',
      name: 'Greet',
      type: 'conversation',
      instruction: { type: 'prompt', text: 'Ask which film.' },
      display_position: { x: 1, y: 2 },
      edges: [edge('e1', 'n2', when('A film is chosen.')), edge('e2', 'n2', equation(ADULT))],
    },
    {
      id: 'n2',
      name: 'Book',
      type: 'function',
      tool_id: 't1',
      else_edge: edge('e3', 'n3', when('Else')),
    },
    { id: 'n3', name: 'Bye', type: 'end' },
  ],
  components: [
    {
      conversation_flow_component_id: 'c1',
      name: 'Payment',
      start_node_id: 'n1',
      tools: [{ tool_id: 't3', type: 'custom', name: 'pay', url: 'https://a.test/pay' }],
      nodes: [{ id: 'n1', name: 'Paid', type: 'end' }],
    },
  ],
};

function edited(edit) {
  const flow = structuredClone(FLOW);
  edit(flow, ...flow.nodes);
  return flow;
}
const replaced = (from, to) => JSON.stringify(FLOW).replaceAll(`"${from}"`, `"${to}"`);

test('positions and the order of nodes are no change', async () => {
  const moved = edited((flow, greet, book) => {
    flow.nodes.reverse();
    flow.begin_tag_display_position.x = 50;
    flow.components[0].begin_tag_display_position = { x: 3, y: 3 };
    delete greet.display_position;
    book.display_position = { x: 9.5, y: 9 };
  });
  expect(await diff(FLOW, moved)).toMatchObject({ changes: [], notes: [] });
  expect(readableText(read(moved))).toBe(readableText(read(FLOW)));
});

test.each([
  [
    'a name, and not the edges that lead to it',
    edited((_, _greet, book) => (book.name = 'Reserve')),
    ['Node "Reserve" | Renamed from "Book"'],
  ],
  ['an id, with its references', replaced('n2', 'book'), ['Node "Book" | Id: "n2" → "book"']],
  ["an edge's id", replaced('e3', 'e9'), ['Node "Book" | Edge "Else" to "Bye": id | [-e3][+e9]']],
  [
    'one of two edges to a node',
    edited((_, greet) => greet.edges.shift()),
    ['Node "Greet" | Edge to "Book" removed | prompt: A film is chosen.'],
  ],
  [
    'the order of two edges to a node',
    edited((_, greet) => greet.edges.reverse()),
    ['Node "Greet" | Edges reordered: now "Book (e2)" and "Book (e1)"'],
  ],
  [
    'a destination',
    edited((_, greet) => (greet.edges[0].destination_node_id = 'n3')),
    ['Node "Greet" | Edge redirected: "Book" → "Bye"'],
  ],
  [
    'an edge that is no longer connected',
    edited((_, _greet, book) => delete book.else_edge.destination_node_id),
    ['Node "Book" | Edge "Else" redirected: "Bye" → none'],
  ],
  [
    'an edge that has moved to another place in its node',
    edited((_, _greet, book) => {
      book.always_edge = edge('e3', 'n3', when('Always'));
      delete book.else_edge;
    }),
    ['Node "Book" | Edge "Else" to "Bye" removed', 'Node "Book" | Edge "Always" to "Bye" added'],
  ],
  [
    'an equation, as a formula',
    replaced('18', '21'),
    ['Node "Greet" | Edge to "Book": equation | {{age}} >= [-18][+21]'],
  ],
  [
    'braces, which a formula would add',
    replaced('{{age}}', 'age'),
    ['Node "Greet" | Edge to "Book": transition_condition.equations.1.left set | [+age]'],
  ],
  [
    'a prompt that only looks like the equation',
    edited((_, greet) => (greet.edges[1].transition_condition = when('{{age}} >= 18'))),
    [
      'Node "Greet" | Edge to "Book": equation unset | [-{{age}} >= 18]',
      'Node "Greet" | Edge to "Book": prompt set | [+{{age}} >= 18]',
    ],
  ],
  [
    'the tool that a node runs',
    edited((_, _greet, book) => (book.tool_id = 't2')),
    ['Node "Book" | Setting: tool_id | [-book][+hold] ([-t1][+t2])'],
  ],
  [
    "a tool's name, and not the nodes that run it",
    replaced('book', 'buy'),
    ['Agent | Tool "buy": name | [-book][+buy]'],
  ],
  [
    'the start and the global prompt',
    { ...FLOW, start_node_id: 'n2', global_prompt: 'You sell seats.' },
    [
      'Agent | Start node: "Greet" → "Book"',
      'Agent | Global prompt | You sell [-tickets][+seats].',
    ],
  ],
  [
    "a component's tool, and its node whose id the flow has too",
    edited(({ components: [payment] }) => {
      payment.tools[0].max_retry = 2;
      payment.nodes[0].speak_during_execution = true;
    }),
    [
      'Component "Payment" | Tool "pay": max_retry | [-0][+2]',
      'Node "Paid" in "Payment" | Setting: speak_during_execution set | [+true]',
    ],
  ],
  [
    'a node in the place of another, under a name that repeats',
    edited((flow, _greet, book) => {
      flow.nodes[2] = { id: 'n4', name: 'Greet', type: 'end' };
      book.else_edge.destination_node_id = 'n4';
    }),
    [
      'Node "Book" | Edge "Else" redirected: "Bye" → "Greet (n4)"',
      'Node "Greet (n4)" | Node added | type: end',
      'Node "Bye" | Node removed | type: end',
    ],
  ],
])('tells of %s', async (_name, after, lines) => {
  expect(await told(FLOW, after)).toEqual(lines);
});

test('the first node counts where no start is named', async () => {
  const before = { ...FLOW, start_node_id: undefined };
  expect(await told(before, { ...before, nodes: FLOW.nodes.toReversed() })).toEqual([
    'Agent | Setting: (first node) | [-n1][+n3]',
  ]);
});

test('a change has ids for programs and labels for people, in a Dialgem flow too', async () => {
  const dialgem = (flow) => ({ agent_type: 'flow', flow_config: flow });
  const after = JSON.parse(replaced('A film is chosen.', 'A film is named.'));
  const result = await diff(dialgem(FLOW), dialgem(after));
  expect(result.changes).toMatchObject([
    { state: 'n1', label: 'Greet', exit: 'e1', destination: 'n2', destinationLabel: 'Book' },
  ]);
});

test("a finding stays the same one when its node's name changes", async () => {
  const loose = (name) => edited((flow) => flow.nodes.push({ id: 'n4', name, type: 'end' }));
  const added = await diff(FLOW, loose('Spare'));
  expect(added.changes).toContainEqual(
    expect.objectContaining({ rule: 'unreachable-state', state: 'n4', label: 'Spare' }),
  );
  expect((await diff(loose('Spare'), loose('Other'))).changes).toMatchObject([
    { kind: 'label-changed' },
  ]);
});

test('a new or deleted flow is told in the words of flows', async () => {
  const text = readFileSync('examples/vet-line.agent.json', 'utf8');
  for (const result of [await diff(undefined, text), await diff(text, undefined)]) {
    const comment = diffsAsMarkdown([{ title: 'a.json', ...result }]);
    expect(comment).toContain('#### Component "Owner lookup"');
    expect(comment).toContain('| Node | Before');
    expect(comment).not.toMatch(/State |General /);
  }
});

test('the outline has names and formulas', () => {
  expect(readableText(read({ ...FLOW, tools: FLOW.tools.slice(0, 1) }))).toBe(`Flow (Retell)
  Starts in Greet (n1)
  start_speaker: agent
  Prompt
    You sell tickets.
  Tool book (t1)
    type: custom
    url: https://a.test/book

Node Greet (n1)
  instruction.type: prompt
  type: conversation
  Prompt
    Ask which film.
  Edge to Book (n2) [e1]
    prompt: A film is chosen.
  Edge to Book (n2) [e2]
    equation: {{age}} >= 18

Node Book (n2)
  tool_id: book (t1)
  type: function
  Edge "Else" to Bye (n3) [e3]

Node Bye (n3)
  type: end

Component Payment (c1)
  start_node_id: Paid (n1)
  Tool pay (t3)
    type: custom
    url: https://a.test/pay

Node Paid (c1/n1)
  type: end
`);
});

describe('between states and a flow', () => {
  const book = { type: 'custom', name: 'book', url: 'https://a.test/book' };
  const states = {
    general_prompt: 'You sell tickets.',
    general_tools: [book],
    states: [
      {
        name: 'ask',
        state_prompt: 'Ask which film.',
        edges: [{ destination_state_name: 'confirm', description: 'A film is chosen.' }],
      },
      { name: 'confirm', state_prompt: 'Read it back.' },
    ],
  };
  const node = (id, name, text, rest) => ({
    id,
    name,
    type: 'subagent',
    instruction: { type: 'prompt', text },
    ...rest,
  });
  const flow = {
    global_prompt: 'You sell tickets.',
    start_node_id: 'ask',
    tools: [{ ...book, tool_id: 't1' }],
    nodes: [
      node('ask', 'ask', 'Ask which film.', {
        tool_ids: ['t1'],
        edges: [edge('e1', 'n2', when('A film is named.'))],
      }),
      node('n2', 'confirm', 'Read it back.'),
    ],
  };

  test('only what a call would notice is told', async () => {
    expect(await told(states, flow)).toEqual([
      'Agent | Setting: kind | [-states][+flow]',
      'Node "ask" | Edge to "confirm": prompt | A film is [-chosen][+named].',
      'Node "confirm" | Id: "confirm" → "n2"',
      'Node "confirm" | Setting: tools unset | [-book]',
    ]);
  });

  test('a note says how they were paired, either way round', async () => {
    expect((await diff(states, flow)).notes[0]).toContain('Only the new version is a conversation');
    expect((await diff(flow, states)).notes[0]).toContain('Only the old version is a conversation');
    expect(await told(flow, states)).toContain('State "confirm" | Setting: tools set | [+book]');
  });
});

test('a review marks edges by their ids, and leads to what changed', async () => {
  const after = textOf(
    edited((flow, greet, book) => {
      greet.edges[0].transition_condition.prompt = 'A film is named.';
      greet.edges[1].destination_node_id = 'n3';
      book.name = 'Reserve';
      flow.components[0].tools[0].url = 'https://a.test/charge';
    }),
  );
  const { review, links } = await reviewFiles(read(FLOW), read(after), DEFAULT_CONFIG);
  const selected = review.changes
    .flatMap(({ items }) => items)
    .map(({ id }) => links.find((link) => link.id === id).target)
    .map(({ start, end }) => after.slice(start, end));
  expect(selected).toEqual(['https://a.test/charge', 'n3', 'named', 'Reserve']);

  const { graph, marks } = review.picture;
  const labelOf = (id) => graph.nodes.find((each) => each.id === id)?.label;
  const wayOf = (id) => {
    const { condition, to } = graph.edges.find((each) => each.id === id);
    return `${condition} > ${labelOf(to)}`;
  };
  expect(marks.map(({ id, mark }) => `${mark}: ${labelOf(id) ?? wayOf(id)}`).sort()).toEqual([
    'changed: A film is named. > Book → Reserve',
    'changed: {{age}} >= 18 > Bye',
    'removed: {{age}} >= 18 > Book → Reserve',
    'renamed: Book → Reserve',
  ]);
});
