import { expect, test } from 'vitest';
import { sourceOf } from '../../../core/runtime/log/source';
import { agentOf, call, linesOf, startCall, workshop } from './call';

const CHANGED = 'info: The file changed. Replies from here on use the new text.';
const named = (...names) => workshop({ states: names.map((name) => ({ name })) });

async function inRepair() {
  const chat = startCall(workshop());
  await chat.say('Hi', [call('transition_to_repair', { fault: 'chain' }), 'Ok']);
  return chat;
}

test.each([
  ['reformatted', JSON.stringify(workshop(), null, '\t'), [], ['desk', 'repair']],
  ['edited', workshop({ general_prompt: 'New.' }), [CHANGED], ['desk', 'repair']],
  [
    'renamed, with a state added before it',
    named('new', 'desk', 'fix', 'billing'),
    [`${CHANGED} State "repair" is now "fix".`],
    ['desk', 'fix'],
  ],
  [
    'deleted, with a state added elsewhere',
    named('desk', 'billing', 'new'),
    [CHANGED, 'warning: State "repair" is not in the file, so the call goes on in "desk".'],
    ['desk', 'repair', 'desk'],
  ],
  [
    'emptied of the whole route',
    named('billing'),
    [CHANGED, 'warning: State "repair" is not in the file, so the call goes on in "billing".'],
    ['desk', 'repair', 'billing'],
  ],
  [
    'emptied of states',
    named(),
    [CHANGED, expect.stringContaining('goes on in the general prompt alone')],
    ['desk', 'repair'],
  ],
])('a file that is %s mid-call', async (_name, file, notices, route) => {
  const chat = await inRepair();
  const before = linesOf(chat.conversation.run);
  chat.file = file;
  await chat.say('More', ['One']);
  const run = await chat.say('More', ['Two']);
  const lines = ['caller: More', ...notices, 'agent: One', 'caller: More', 'agent: Two'];
  expect(linesOf(run)).toEqual([...before, ...lines]);
  expect(run.route).toEqual(route);
  expect(/Current State: (\w+)/.exec(chat.requests[2].system)?.[1]).toBe(run.state);
});

test('a single-prompt agent that gains states goes on in the first', async () => {
  const chat = startCall(named());
  chat.file = workshop();
  expect((await chat.say('Hi', ['Ok'])).state).toBe('desk');
});

test('a tool that is deleted after the model called it is not run', async () => {
  const chat = await inRepair();
  const deleteAndCall = () => {
    chat.file = named('desk', 'repair');
    return { text: '', calls: [call('find_slot')] };
  };
  expect(linesOf(await chat.say('When?', [deleteAndCall, 'Sorry']))).toContain(
    'find_slot (not-run): The tool was not run: it is no longer in the file.',
  );
});

test("entries link to today's file", async () => {
  const chat = await inRepair();
  const run = await chat.say('When?', [call('find_slot'), 'Soon']);
  const { entries } = run;
  const text = JSON.stringify(workshop(), null, 2);
  const lineOf = (kind) => {
    const span = sourceOf(
      agentOf(text),
      entries.find((entry) => entry.kind === kind),
      run,
    );
    return text.slice(text.lastIndexOf('\n', span.start), span.end).trim();
  };
  expect(['move', 'tool', 'agent'].map(lineOf)).toEqual([
    '"destination_state_name": "repair"',
    '"name": "find_slot"',
    '"name": "repair"',
  ]);
  expect(sourceOf(agentOf(named('desk')), entries[1], run)).toBeUndefined();
});

test('entries keep their links through renames, heard of or not', async () => {
  const chat = await inRepair();
  await chat.say('When?', [call('find_slot'), 'Soon']);
  chat.file = JSON.stringify(workshop()).replaceAll('"repair"', '"fix"');
  const run = await chat.say('Well?', ['Soon']);
  const text = chat.file.replaceAll('"fix"', '"mend"').replaceAll('"desk"', '"counter"');

  const linked = run.entries
    .filter(({ kind }) => kind === 'move' || kind === 'tool')
    .map((entry) => sourceOf(agentOf(text), entry, run))
    .map((span) => span && text.slice(span.start, span.end));
  expect(linked).toEqual(['"mend"', '"find_slot"']);
});
