import { describe, expect, it } from 'vitest';
import { draftMissingTests, saveChatAsTest } from '../../../core/api/tests/drafts';
import { findSuites } from '../../../core/api/tests/find-suites';
import { runSuites } from '../../../core/api/tests/run-suites';
import { draftFromChat } from '../../../core/scenarios/drafts/chat-draft';
import { agentOf, workshop } from '../runtime/call';
import { REPAIR, REPAIR_REPLIES, run } from '../scenarios/rig';
import { memoryFiles } from './memory-files';

const TESTS = 'shop.agent.test.json';
const RECORDING = 'shop.agent.recording.json';

const testFile = (...names) =>
  JSON.stringify({
    agent: './shop.agent.json',
    scenarios: names.map((name) => ({ name, turns: [{ user: 'Hi' }], expect: { ended: false } })),
  });
const folderWith = (more = {}) => ({ 'shop.agent.json': JSON.stringify(workshop()), ...more });
const recorded = (texts) => JSON.parse(texts[RECORDING]).scenarios.map(({ name }) => name);

async function runIn(texts, { filter = undefined, ...options }) {
  const files = memoryFiles(texts);
  const { suites } = await findSuites(files, ['.'], { filter, mode: options.mode });
  const modelFor = () => ({ reply: async () => ({ text: 'Hello.', calls: [] }) });
  return runSuites(files, suites, { modelFor, ...options });
}

describe.each([false, true])('recording, with storesAtOnce %s', (storesAtOnce) => {
  it('drops what has no scenario only once the whole file is recorded', async () => {
    const texts = folderWith({ [TESTS]: testFile('one', 'two', 'gone') });
    await runIn(texts, { mode: 'record', storesAtOnce });
    texts[TESTS] = testFile('one', 'two');
    await runIn(texts, { mode: 'record', storesAtOnce, filter: 'one' });
    expect(recorded(texts)).toEqual(['one', 'two', 'gone']);
    await runIn(texts, { mode: 'record', storesAtOnce });
    expect(recorded(texts)).toEqual(['one', 'two']);
  });

  it('keeps what another run has recorded meanwhile', async () => {
    const other = folderWith({ [TESTS]: testFile('theirs') });
    await runIn(other, { mode: 'record' });
    const texts = folderWith({ [TESTS]: testFile('ours') });
    const beforeRun = async () => void (texts[RECORDING] = other[RECORDING]);
    await runIn(texts, { mode: 'record', storesAtOnce, beforeRun });
    expect(recorded(texts)).toEqual(['ours', 'theirs']);
  });

  it('says so if the agent was changed meanwhile, as by a rename', async () => {
    const texts = folderWith({ [TESTS]: testFile('one') });
    const notesAfter = async (beforeRun) =>
      (await runIn(texts, { mode: 'record', storesAtOnce, beforeRun })).notes.join();
    const change = async () => void (texts['shop.agent.json'] += '\n');
    expect(await notesAfter(undefined)).not.toContain('The agent has changed');
    expect(await notesAfter(change)).toContain('The agent has changed');
  });

  it('has written the file by the end of a run, if it is asked to', async () => {
    const texts = folderWith({ [TESTS]: testFile('one') });
    const seen = [];
    const afterRun = () => seen.push(RECORDING in texts);
    await runIn(texts, { mode: 'record', storesAtOnce, afterRun });
    expect(seen).toEqual([storesAtOnce]);
  });
});

it('a test file whose agent is missing is a fault at the path', async () => {
  const files = memoryFiles({ [TESTS]: testFile('one') });
  expect((await findSuites(files, ['.'], { mode: 'replay' })).faults).toMatchObject([
    { path: TESTS, region: { line: 1, column: 10 }, cause: { path: 'shop.agent.json' } },
  ]);
});

describe('a chat that is saved as a test', () => {
  async function save(texts) {
    const agent = agentOf(workshop());
    const draft = await draftFromChat(agent, (await run(REPAIR, REPAIR_REPLIES)).events);
    const destination = { path: TESTS, text: '', agentPath: './shop.agent.json' };
    return saveChatAsTest(memoryFiles(texts), destination, agent, draft);
  }

  it('replays, and its edge needs no draft', async () => {
    const texts = folderWith();
    await save(texts);
    const { results, coverage } = await runIn(texts, { mode: 'replay' });
    expect(results).toMatchObject([{ status: 'passed' }]);
    expect(coverage[0].edges.map(({ count }) => count)).toEqual([1, 0, 0]);
    const { drafts } = await draftMissingTests(memoryFiles(texts), 'shop.agent.json', [TESTS]);
    expect(drafts.map(({ name }) => name)).toEqual(['desk → billing', 'desk → repair → desk']);
  });

  it('writes nothing beside a damaged recording', async () => {
    const texts = folderWith({ [RECORDING]: '{' });
    await expect(save(texts)).rejects.toMatchObject({ path: RECORDING });
    expect(texts).toEqual(folderWith({ [RECORDING]: '{' }));
  });
});

describe("an agent's path", () => {
  const FAR = 'tests/far.agent.test.json';
  const far = testFile('far').replace('./shop', '../shop');
  const find = (more, ...others) =>
    findSuites(memoryFiles(folderWith(more)), ['shop.agent.json', ...others], { mode: 'replay' });

  it('stands for the test file beside it, and names the others', async () => {
    const both = { [TESTS]: testFile('near'), [FAR]: far };
    expect(await find(both)).toMatchObject({ suites: [{ path: TESTS }], skipped: [{ path: FAR }] });
    expect((await find(both, 'tests')).skipped).toEqual([]);
  });

  it('stands for those elsewhere if none is beside it', async () => {
    expect(await find({ [FAR]: far })).toMatchObject({ suites: [{ path: FAR }], faults: [] });
  });

  it('is a fault that says how to start if it has none', async () => {
    const message = expect.stringContaining('agent-json draft');
    expect((await find({})).faults).toEqual([{ path: TESTS, message }]);
  });
});
