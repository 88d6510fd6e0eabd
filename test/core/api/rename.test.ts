import { expect, test } from 'vitest';
import { findFiles } from '../../../core/api/find-files';
import { readAgentFileAt } from '../../../core/api/read-agent';
import { renameInProject } from '../../../core/api/rename';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { symbolNamed } from '../../../core/symbols/identity';
import { applyEdits } from '../../../core/syntax/text-edit';
import { TEST_FILE_SUFFIX } from '../../../core/testfiles/file-names';
import { wordingIn } from '../../../core/testfiles/view-fingerprint';
import { bakery } from '../../support/bakery-flow';
import { textOf } from '../../support/marked';
import { garage } from '../../support/prose-agents';
import { memoryFiles } from './memory-files';

const testsOf = (agent, expect) =>
  textOf({ agent, scenarios: [{ name: 'One', turns: [{ user: 'Hi', expect }] }] });

/** The texts that a rename in `a.agent.json` changes, by their paths. */
async function renamed(texts, named, newName) {
  const [files, path] = [memoryFiles(texts), 'a.agent.json'];
  const file = await readAgentFileAt(files, path);
  const testPaths = (await findFiles(files, ['.'], TEST_FILE_SUFFIX)).map((found) => found.path);
  const target = symbolNamed(file.agent, named);
  const request = { path, file, agent: file.agent, target, newName, testPaths, canConfirm: false };
  const result = await renameInProject(files, request);
  if (result.reason) {
    return result.reason;
  }
  const changed = [{ path, text: file.tree.text, edits: result.edits }, ...result.companions];
  return Object.fromEntries(changed.map((each) => [each.path, applyEdits(each.text, each.edits)]));
}

const PROJECT = {
  'a.agent.json': textOf(garage('Call find_car.')),
  'a.mocks.json': textOf([{ tool_name: 'find_car' }]),
  'tests/x.agent.test.json': `\uFEFF${testsOf('../a.agent.json', { called: ['find_car'] })}`,
};

test("a rename by name reaches the agent's tests and mocks, and no other's", async () => {
  const texts = { ...PROJECT, 'b.agent.test.json': testsOf('b.json', { called: ['find_car'] }) };
  const expected = Object.entries(PROJECT).map(([path, text]) => [
    path,
    text.replaceAll('find_car', 'look_up'),
  ]);
  expect(await renamed(texts, { kind: 'tool', name: 'find_car' }, 'look_up')).toEqual(
    Object.fromEntries(expected),
  );
});

test('a name that the agent lacks is refused', async () => {
  expect(await renamed(PROJECT, { kind: 'tool', name: 'nope' }, 'x')).toBe(
    'The agent has no tool named "nope" to rename.',
  );
});

const FLOW_PROJECT = {
  'a.agent.json': textOf(bakery()),
  'a.mocks.json': textOf([{ tool_name: 'Price' }, { tool_name: 'node-5' }]),
  'a.agent.test.json': testsOf('a.agent.json', {
    visits: ['node-3', 'Check Shelf', 'part-1/done', 'Price', 'node-5'],
    called: ['Price'],
  }),
};

test.each([
  ['state', 'node-3', 'node-3'],
  ['state', 'Check Shelf', 'Check Shelf'],
  ['state', 'part-1/done', 'done'],
  ['state', 'node-5', 'node-5'],
  ['state', 'Price', 'Price'],
  ['tool', 'Price', 'Price'],
])("a flow's tests and mocks follow the %s %j, as they spell it", async (kind, name, old) => {
  const expected = Object.entries(FLOW_PROJECT)
    .filter(([, text]) => text.includes(old))
    .map(([path, text]) => [path, text.replaceAll(old, 'fresh')]);
  expect(await renamed(FLOW_PROJECT, { kind, name }, 'fresh')).toEqual(
    Object.fromEntries(expected),
  );
});

/** What a recording of a few steps in the bakery holds, once `spell` has renamed its parts. */
function recordingOf(flowText, spell = (name) => name) {
  const { agent } = readAgentFile(flowText);
  const step = (id, call) => ({
    state: spell(id),
    agent: '',
    calls: [call],
    wording: wordingIn(agent, spell(id)),
    context: 'same',
  });
  const steps = [
    step('node-1', { move: spell('node-2'), exit: 'e1', variables: {} }),
    step('node-2', { tool: 'extract_dynamic_variables', variables: { [spell('loaf_size')]: 'L' } }),
    step('node-3', { tool: spell('check_stock'), arguments: {} }),
  ];
  const facts = { model: 'm', clock: '2026-03-02T14:00:00.000Z', call_id: 'c', opening: 'same' };
  return textOf({ version: 1, scenarios: [{ name: 'One', ...facts, steps }] });
}

test.each([
  ['state', 'node-2'],
  ['state', 'Take Order'],
  ['tool', 'check_stock'],
  ['variable', 'loaf_size'],
])("a flow's recording is as fresh as before after a rename of the %s %j", async (kind, name) => {
  const recording = { 'a.agent.recording.json': recordingOf(FLOW_PROJECT['a.agent.json']) };
  const texts = await renamed({ ...FLOW_PROJECT, ...recording }, { kind, name }, 'fresh');
  expect(texts['a.agent.recording.json']).toBe(
    recordingOf(texts['a.agent.json'], (each) => (each === name ? 'fresh' : each)),
  );
});
