import { expect, test } from 'vitest';
import { BIKE_HIRE, flowWith, talk } from '../core/features/graph/flows';
import { agentWith, state } from '../core/features/graph/graphs';
import { folderWith, runCli } from '../support/cli';

function graph(agent, ...options) {
  const cwd = folderWith({ 'a.agent.json': agent });
  return runCli(['graph', 'a.agent.json', ...options], { cwd });
}

const PAIR = agentWith([state('a', 'end'), state('end')]);
const LARGE = agentWith(Array.from({ length: 200 }, (_, at) => state(`s${at}`, `s${at + 1}`)));

test('writes Mermaid unless asked otherwise', async () => {
  expect(await graph(PAIR)).toEqual({
    code: 0,
    stdout: 'flowchart TD\n  start((start))\n  s0["a"]\n  s1["end"]\n  s0 --> s1\n  start --> s0\n',
    stderr: '',
  });
});

test('writes JSON in which edges refer to nodes', async () => {
  const { nodes, edges } = JSON.parse((await graph(PAIR, '--format', 'json')).stdout);
  expect(nodes).toMatchObject([{ label: 'a', isStart: true }, { label: 'end' }]);
  expect(edges).toMatchObject([{ from: nodes[0].id, to: nodes[1].id }]);
});

test('in SVG, text from the file stays text', async () => {
  const name = '</text><script>&\u0000';
  const edge = { destination_state_name: name, description: '"><a href="x">' };
  const { stdout } = await graph(agentWith([state('a', edge), state(name)]), '--format', 'svg');
  const tags = new Set(stdout.match(/(?<=<)\w+/g));
  expect([...tags].sort()).toEqual(['g', 'path', 'rect', 'svg', 'text', 'title']);
  expect(stdout).toContain('>&lt;/text&gt;&lt;script&gt;&amp;\uFFFD</text>');
});

test('--around draws a part of an agent that is too large for a picture', async () => {
  const { stdout } = await graph(LARGE, '--format', 'svg', '--around', 's100');
  expect(stdout).toContain('>s100</text>');
  expect(stdout).not.toContain('>s50</text>');
});

test('--neighbours takes the name or the id of a node', async () => {
  const byName = await graph(BIKE_HIRE, '--format', 'json', '--neighbours', 'Reserve');
  const labels = JSON.parse(byName.stdout).nodes.map(({ label }) => label);
  expect(labels).toEqual(['Take payment', 'Reserve', 'Goodbye']);
  expect(await graph(BIKE_HIRE, '--format', 'json', '--neighbours', 'book')).toEqual(byName);
});

test('--layout dashboard puts nodes where the file says', async () => {
  const flow = flowWith([
    talk('a', 'First', [], { display_position: { x: 900, y: 0 } }),
    talk('b', 'Second', [], { display_position: { x: 0, y: 0 } }),
  ]);
  const { stdout } = await graph(flow, '--format', 'svg', '--layout', 'dashboard');
  const xOf = (name) => Number(stdout.match(`<text x="(\\d+)"[^>]*>${name}<`)[1]);
  expect(xOf('First')).toBeGreaterThan(xOf('Second'));
});

test.each([
  [
    '"Same" is ambiguous. Several nodes have that name. Give the id',
    flowWith([talk('a', 'Same'), talk('b', 'Same')]),
    ['--around', 'Same'],
  ],
  ['single prompt', { general_prompt: 'Help.' }, []],
  ['syntax error', '{"states": [', []],
  ['There is no state named "b"', PAIR, ['--around', 'b']],
  ['at most 150 states', LARGE, ['--format', 'svg']],
])('says why it draws nothing: %s', async (words, agent, options) => {
  expect(await graph(agent, ...options)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
});
