import { Utils } from 'vscode-uri';
import type { Agent } from '../../model/agent';
import { addDrafts, type Addition, type TestFileText } from '../../scenarios/drafts/add-drafts';
import type { TestFileChange } from '../../scenarios/drafts/append';
import { addChatDraft, type ChatDraft } from '../../scenarios/drafts/chat-draft';
import { coverTheRest } from '../../scenarios/drafts/cover-the-rest';
import type { Draft, Drafts } from '../../scenarios/drafts/draft';
import type { ExistingTest } from '../../scenarios/drafts/taken-exits';
import { importRetellCases } from '../../scenarios/drafts/retell-cases';
import type { Refusal } from '../../syntax/refusal';
import { counted } from '../../syntax/wording';
import { testFileNameFor } from '../../testfiles/file-names';
import { TEST_KEYS } from '../../testfiles/keys';
import { readTestFile } from '../../testfiles/read-test-file';
import { testsAround } from '../edit/tests-around';
import { withAgentLock } from '../edit/write-together';
import { FileError, readIfPresent, type Files } from '../files';
import { readAgentAt } from '../read-agent';
import type { FoundTests } from '../tests-of-agent';
import { agentMocksOf } from './agent-mocks';
import { recordingsOf, storeRecordings } from './recordings';

/** The test file that new scenarios go into. */
export interface Destination extends TestFileText {
  readonly path: string;
  /** For a host that would rather apply the edits, so that they can be undone. */
  readonly write?: (addition: TestFileChange) => Promise<void>;
}

export interface DraftOptions {
  /** A file of Retell's test cases, to import in place of drafting. */
  readonly from?: string;
  readonly dryRun?: boolean;
}

/** This is also the command line's JSON. */
export interface Drafted {
  /** The test file. */
  readonly file: string;
  readonly summary: string;
  /** The names of the new scenarios. */
  readonly scenarios: readonly string[];
  readonly dryRun: boolean;
  readonly notes: readonly string[];
}

/** Adds scenarios to the agent's test file, and makes that if need be. Rejects with a `FileError`. */
export function draftTests(
  files: Files,
  agentPath: string,
  { from, dryRun = false }: DraftOptions,
): Promise<Drafted> {
  const draft = async (): Promise<Drafted> => {
    const tests = await testsAround(files, agentPath);
    const testPaths = tests.found.map(({ path }) => path);
    const { drafts, notes } = await (from === undefined
      ? draftMissingTests(files, agentPath, testPaths)
      : importCases(files, agentPath, from, tests.found));
    const destination = await destinationAmong(files, agentPath, tests.found);
    const addition = addDrafts(destination, drafts);
    if ('reason' in addition) {
      throw new FileError(destination.path, addition.reason);
    }
    if (drafts.length > 0 && !dryRun) {
      await files.write(destination.path, addition.text);
    }
    return {
      file: destination.path,
      summary: from === undefined ? summaryOfDrafts(drafts) : summaryOfImport(drafts),
      scenarios: addition.added.map(({ name }) => name?.value ?? ''),
      dryRun,
      notes: [...tests.notes, ...notes],
    };
  };
  return dryRun ? draft() : withAgentLock(files, agentPath, draft);
}

export function summaryOfDrafts(drafts: readonly Draft[]): string {
  if (drafts.length === 0) {
    return 'There is nothing to draft: no edge that a call can take lacks a scenario.';
  }
  const wayOn = drafts.some(({ fields }) => TEST_KEYS.userPrompt in fields)
    ? 'Fill in any TODO, then record with a model.'
    : 'The flow decides these calls, so they run without a model.';
  return `Drafted ${counted(drafts.length, 'scenario')}. ${wayOn}`;
}

export function summaryOfImport(drafts: readonly Draft[]): string {
  const wayOn = drafts.length > 0 ? ' Record them with a model, and then they replay.' : '';
  return `Imported ${counted(drafts.length, 'scenario')}.${wayOn}`;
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

async function importCases(
  files: Files,
  agentPath: string,
  path: string,
  tests: readonly FoundTests[],
): Promise<Drafts> {
  // Tests for a file that holds no agent could never run.
  await readAgentAt(files, agentPath);
  const existing = tests.flatMap(({ file }) => file.scenarios);
  const imported = importRetellCases(await files.read(path), existing);
  if ('reason' in imported) {
    throw new FileError(path, imported.reason);
  }
  return imported;
}

/** The test file that is named after the agent, or else its first, or else a new one. */
export async function destinationAmong(
  files: Files,
  agentPath: string,
  tests: readonly FoundTests[],
): Promise<Destination> {
  const usual = files.pathOf(files.uriOf(testFileNameFor(agentPath)));
  const existing = tests.find(({ path }) => path === usual) ?? tests[0];
  const path = existing?.path ?? usual;
  const text = (await readIfPresent(files, path)) ?? '';
  if (!existing && text.trim() !== '') {
    const reason = `Its "agent" is not ${agentPath}. Mend that, or make another test file for this agent.`;
    throw new FileError(path, reason);
  }
  return { path, text, agentPath: `./${Utils.basename(files.uriOf(agentPath))}` };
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
