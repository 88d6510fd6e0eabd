import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { folderWith, runCli } from '../support/cli';
import { startModelServer } from '../support/model-server';
import { agentOf } from '../core/runtime/call';
import { runOf } from '../../core/runtime/log/step';
import { transcriptOf } from '../../core/runtime/transcripts/transcript';
import { addChatDraft, draftFromChat } from '../../core/scenarios/drafts/chat-draft';
import { runScenario } from '../../core/scenarios/run-scenario';
import { readRecordings } from '../../core/testfiles/read-recordings';
import { readTestFile } from '../../core/testfiles/read-test-file';
import { SCRIPTED_REPLIES } from './scripted-replies';
import { importCall } from '../support/import-call';

const EXAMPLES = resolve(import.meta.dirname, '../../examples');
const read = (name) => readFileSync(join(EXAMPLES, name), 'utf8');

async function replay(name, { agent = read(`${name}.agent.json`), tests = undefined } = {}) {
  const { scenarios } = readTestFile(
    tests ? JSON.stringify(tests) : read(`${name}.agent.test.json`),
  );
  const recordings = readRecordings(read(`${name}.agent.recording.json`));
  return Promise.all(
    scenarios.map((scenario, index) =>
      runScenario(scenario, {
        agent: agentOf(agent),
        mode: 'replay',
        recording: recordings[index],
      }),
    ),
  );
}

describe.each([
  ['clinic', 5],
  ['bike-shop', 5],
  ['vet-line', 7],
])('the scenarios of %s', (name, count) => {
  // After a change to an example, `npx vitest run test/examples --update` records it again.
  it('have the recording that --record makes from the scripted replies', async () => {
    const recording = `${name}.agent.recording.json`;
    const names = [`${name}.agent.json`, `${name}.agent.test.json`, recording];
    const present = names.filter((each) => existsSync(join(EXAMPLES, each)));
    const cwd = folderWith(
      Object.fromEntries(present.map((each) => [each, Buffer.from(read(each))])),
    );
    const server = await startModelServer(SCRIPTED_REPLIES[name]);
    onTestFinished(server.close);
    const options = ['--base-url', server.url, '--model', 'scripted', '--concurrency', '1'];
    const { code, stdout } = await runCli(['test', '--record', ...options], { cwd });
    expect(code, stdout).toBe(0);
    expect(server.requests).toHaveLength(SCRIPTED_REPLIES[name].length);
    const recorded = readFileSync(join(cwd, recording), 'utf8');
    await expect(recorded).toMatchFileSnapshot(join(EXAMPLES, recording));
  });

  it('replay with no key, and cover every state, edge and tool', async () => {
    const strictly = ['--replay', '--fail-on-stale', '--min-coverage', '100'];
    const args = ['test', `${name}.agent.test.json`, ...strictly];
    const { code, stdout, stderr } = await runCli(args, { cwd: EXAMPLES });
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toContain(`Replayed ${count} scenarios: ${count} passed.`);
  });
});

describe.each(['clinic', 'bike-shop'])('the scenarios of %s', (name) => {
  const edges = JSON.parse(read(`${name}.agent.json`)).states.flatMap((state) =>
    state.edges.map((edge) => [state.name, edge.destination_state_name]),
  );
  it.each(edges)('fail where they take a deleted edge: %s to %s', async (from, to) => {
    const agent = JSON.parse(read(`${name}.agent.json`));
    const state = agent.states.find((each) => each.name === from);
    state.edges = state.edges.filter((edge) => edge.destination_state_name !== to);
    const takers = (await replay(name)).map(({ path }) =>
      path.some((each, index) => each === from && path[index + 1] === to),
    );
    const results = await replay(name, { agent });
    expect(takers).toContain(true);
    expect(results.map(({ status }) => status === 'failed')).toEqual(takers);
    expect(results[takers.indexOf(true)].message).toMatch(
      new RegExp(`^Turn \\d: the recording moves to "${to}", but "${from}" no longer has`),
    );
  });
});

it.each([
  ['a chat', (events) => events],
  [
    'a real call',
    (events, agent) => importCall(JSON.stringify(transcriptOf(runOf(events))), agent).events,
  ],
])('each call of the example flow can be saved as a test from %s', async (_source, open) => {
  const agent = agentOf(read('vet-line.agent.json'));
  for (const { events, path } of await replay('vet-line')) {
    const draft = await draftFromChat(agent, open(events, agent));
    expect(draft).toMatchObject({ fields: { expect: { path } } });
    expect(await addChatDraft({ text: '', agentPath: 'a' }, agent, draft)).toHaveProperty(
      'recording.steps',
    );
  }
});

it.each([
  { state: 'reception' },
  { path: ['reception', 'identify_patient', 'book_visit'] },
  { visits: ['cancel_visit'] },
  { never_visits: ['book_visit'] },
  { variables: { visit_type: 'follow-up' } },
  { called: ['release_slot'] },
  { called: [{ name: 'reserve_slot', args: { slot_id: 's_2' } }] },
  { not_called: ['find_patient'] },
  { says: 'Wednesday' },
  { never_says: ['TUESDAY'] },
  { ended: false },
])('a broken expectation fails its own scenario alone: %j', async (broken) => {
  const tests = JSON.parse(read('clinic.agent.test.json'));
  Object.assign(tests.scenarios[0].expect, broken);
  const results = await replay('clinic', { tests });
  expect(results.map(({ status }) => status)).toEqual(['failed', ...Array(4).fill('passed')]);
  expect(results[0].failures).toHaveLength(1);
});
