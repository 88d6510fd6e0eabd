import { expect, test } from 'vitest';
import { readAgentFile } from '../../core/dialects/agent-file';
import { runOf, step } from '../../core/runtime/log/step';
import { analyse, CURSOR_FEATURES, diffFrom, FILE_FEATURES } from './features';
import { sampleFiles } from './samples';
import { importCall } from '../support/import-call';

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));
const edgeTo = (name) => ({ destination_state_name: name, description: 'The caller agrees.' });
const agentOf = (states) => ({ general_prompt: '', starting_state: states[0].name, states });
const withTool = (fields) =>
  agentOf([
    { name: 'a', tools: [{ type: 'custom', name: 'b', url: 'https://a.example', ...fields }] },
  ]);
const withPrompt = (prompt) => agentOf([{ name: 'a', state_prompt: prompt }]);

const EXTREMES = {
  '100 KB of one letter in a prompt': () => withPrompt('a'.repeat(100_000)),
  '100 KB of one letter in a URL': () => withTool({ url: `https://${'a'.repeat(100_000)}` }),
  '50,000 openings of a variable': () => withPrompt('{{'.repeat(50_000)),
  '50,000 each of brackets, back-ticks and quotes': () =>
    withPrompt([...'[`"'].map((mark) => mark.repeat(50_000)).join('')),
  'a path of 50,000 keys into a result': () => {
    const agent = withTool({ response_variables: { day: 'a.'.repeat(50_000) } });
    return agentOf([{ ...agent.states[0], edges: [edgeTo('c')] }, { name: 'c' }]);
  },
  'a list of 200,000 items': () =>
    withTool({ parameters: { properties: { day: { enum: listOf(200_000, (index) => index) } } } }),
  'an edge between every two states': () =>
    agentOf(
      listOf(40, (from) => ({ name: `s${from}`, edges: listOf(40, (to) => edgeTo(`s${to}`)) })),
    ),
  'a chain of 10,000 states': () =>
    agentOf(listOf(10_000, (index) => ({ name: `s${index}`, edges: [edgeTo(`s${index + 1}`)] }))),
};

test.each(Object.keys(EXTREMES))('every feature has an answer for %s', async (name) => {
  const text = JSON.stringify(EXTREMES[name]());
  const analysed = await analyse(text);
  for (const [feature, run] of Object.entries(FILE_FEATURES)) {
    expect(await run(analysed), feature).toBeDefined();
  }
  const onFirstState = analysed.agent.stages[0].label.span.start + 1;
  for (const [feature, run] of Object.entries(CURSOR_FEATURES)) {
    expect(await run(analysed, onFirstState), feature).toBeDefined();
    await run(analysed, text.length >> 1);
  }
});

test('a long call log is followed to its end, and folds as it would step by step', () => {
  const { agent } = readAgentFile(JSON.stringify(sampleFiles({ state: 'book' }).agent));
  const turn = [
    { role: 'user', content: 'Monday.' },
    { role: 'tool_call_invocation', name: 'find_table' },
  ];
  const move = { role: 'tool_call_invocation', name: 'transition_to_book' };
  const log = JSON.stringify([move, ...listOf(20_000, () => turn).flat()]);
  const { events, divergence } = importCall(log, agent);
  expect(divergence).toBeUndefined();
  expect(runOf(events)).toMatchObject({ turn: 20_000, route: ['greet', 'book'] });
  const first = events.slice(0, 20);
  expect(runOf(first)).toEqual(first.reduce(step, runOf([])));
});

async function piecesBetween(before, after) {
  const [old, current] = [before, after].map((text) =>
    readAgentFile(JSON.stringify({ general_prompt: text })),
  );
  const [change] = (await diffFrom(old, current)).changes;
  return change.excerpts.flat();
}

const wordsOf = (stem) => listOf(900, (index) => stem + index).join(' ');

test('a rewritten prompt shows as replaced, between the ends that it kept', async () => {
  expect(await piecesBetween(`Hi ${wordsOf('a')}.`, `Hi ${wordsOf('b')}.`)).toEqual([
    { kind: 'same', text: 'Hi ' },
    { kind: 'removed', text: wordsOf('a') },
    { kind: 'added', text: wordsOf('b') },
    { kind: 'same', text: '.' },
  ]);
});

test('changes far apart in a long prompt show one by one', async () => {
  const pieces = await piecesBetween(`x ${wordsOf('a')} x`, `y ${wordsOf('a')} z`);
  const changed = pieces.filter(({ kind }) => kind !== 'same');
  expect(changed.map(({ text }) => text)).toEqual(['x', 'y', 'x', 'z']);
});

test('the context of a change is never cut within a character', async () => {
  const pieces = await piecesBetween(
    `!${'🍜'.repeat(30)}!a!${'🍜'.repeat(30)}`,
    `!${'🍜'.repeat(30)}!b!${'🍜'.repeat(30)}`,
  );
  expect(pieces.map(({ text }) => text).join('')).not.toMatch(/\p{Surrogate}/u);
});
