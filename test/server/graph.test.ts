import { expect, test } from 'vitest';
import { afterEdit, sourcesAt } from '../../core/features/graph/sources';
import { agentWith, state } from '../core/features/graph/graphs';
import { startLanguageServer } from '../support/language-server';
import { textAt } from '../support/marked';

async function graphOfFile(source, params = {}) {
  const { connection, open } = await startLanguageServer();
  const document = await open(source);
  const ask = () => connection.sendRequest('agentJson/graph', { uri: document.uri, ...params });
  return { document, ask, ...(await ask()) };
}

const AGENT = agentWith([{ ...state('a', 'b', 'gone'), state_prompt: 'Hello.' }, state('b', 'a')], {
  starting_state: 'a',
});

test('a finding is noted on its edge and on its state, and on no other', async () => {
  const { graph, notes } = (await graphOfFile(AGENT)).picture;
  const withError = notes.filter(({ findings }) =>
    findings.some(({ message }) => message.includes('"gone"')),
  );
  expect(withError.map(({ id }) => id)).toEqual([graph.nodes[0].id, graph.edges[1].id]);
});

test('a change to a prompt changes the tokens and not the graph', async () => {
  const { picture, document, ask } = await graphOfFile(AGENT);
  await document.replace('Hello.', 'Hello there.');
  const after = (await ask()).picture;
  expect(after.graph).toEqual(picture.graph);
  expect(after.notes[0].tokens).toBe(picture.notes[0].tokens + 1);
});

test('sources point at names, and follow an edit that breaks the file', async () => {
  const { sources, picture, document } = await graphOfFile(AGENT);
  const text = `{"${document.text()}`;
  const moved = afterEdit(sources, { span: { start: 0, end: 0 }, text: '{"' });
  expect(moved.map(({ kind, target }) => `${kind} ${textAt(text, target)}`)).toEqual([
    'node "a"',
    'node "b"',
    'edge "b"',
    'edge "gone"',
    'node "gone"',
    'edge "a"',
  ]);
  const { nodes, edges } = picture.graph;
  expect(sourcesAt(moved, text.indexOf('gone')).map(({ id }) => id)).toEqual([
    nodes[0].id,
    edges[1].id,
  ]);
});

test.each([
  ['half-typed', 'syntax error on line 1', '{"general_prompt": "a", "states": ['],
  ['no-states', 'single prompt', { general_prompt: 'Help.' }],
  ['no-states', 'This flow has no nodes', { start_node_id: 'a', nodes: [] }],
])('a file without a graph says why: %s', async (cause, words, source) => {
  expect(await graphOfFile(source)).toMatchObject({
    cause,
    reason: expect.stringContaining(words),
  });
});
