import type { Agent } from '../../model/agent';
import type { Addition, TestFileText } from '../../scenarios/drafts/add-drafts';
import type { TestFileChange } from '../../scenarios/drafts/append';
import { addChatDraft, type ChatDraft } from '../../scenarios/drafts/chat-draft';
import { coverTheRest } from '../../scenarios/drafts/cover-the-rest';
import type { Drafts } from '../../scenarios/drafts/draft';
import type { ExistingTest } from '../../scenarios/drafts/taken-exits';
import type { Refusal } from '../../syntax/refusal';
import { readTestFile } from '../../testfiles/read-test-file';
import { FileError, type Files } from '../files';
import { readAgentAt } from '../read-agent';
import { agentMocksOf } from './agent-mocks';
import { recordingsOf, storeRecordings } from './recordings';

/** The test file that new scenarios go into. */
export interface Destination extends TestFileText {
  readonly path: string;
  /** For a host that would rather apply the edits, so that they can be undone. */
  readonly write?: (addition: TestFileChange) => Promise<void>;
}

/** Scenarios for the edges that none of these test files takes. Rejects with a `FileError`. */
export async function draftMissingTests(
  files: Files,
  agentPath: string,
  testPaths: readonly string[],
): Promise<Drafts> {
  const agent = await readAgentAt(files, agentPath);
  const tests = await Promise.all(testPaths.map((path) => testsIn(files, path)));
  const agentMocks = await agentMocksOf(files, agentPath);
  return coverTheRest(
    agent,
    tests.flat().map((test) => ({ ...test, agentMocks })),
  );
}

/** Writes a chat as a scenario, with a recording on which it passes. Rejects with a `FileError`. */
export async function saveChatAsTest(
  files: Files,
  destination: Destination,
  agent: Agent,
  draft: ChatDraft,
): Promise<Addition | Refusal> {
  const { path, write = ({ text }: TestFileChange) => files.write(path, text) } = destination;
  // A recording file that cannot be added to must be found before anything is written.
  await recordingsOf(files, path);
  const addition = await addChatDraft(destination, agent, draft);
  if ('reason' in addition) {
    return addition;
  }
  await write(addition);
  if (addition.recording) {
    await storeRecordings(files, path, [addition.recording], { names: addition.names });
  }
  return addition;
}

async function testsIn(files: Files, path: string): Promise<ExistingTest[]> {
  const { problems, scenarios } = readTestFile(await files.read(path));
  if (problems[0]) {
    throw new FileError(path, `Mend this file first. ${problems[0].message}`);
  }
  const recordings = await recordingsOf(files, path);
  return scenarios.map((scenario) => ({
    scenario,
    recording: scenario.name && recordings.get(scenario.name.value),
  }));
}
