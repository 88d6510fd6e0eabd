import * as vscode from 'vscode';
import { URI } from 'vscode-uri';
import { readAgentFile, soundAgentOf } from '../../core/dialects/agent-file';
import type { Agent } from '../../core/model/agent';
import { messageOf } from '../../core/runtime/interruption';
import type { Refusal } from '../../core/syntax/refusal';
import { agentUriOf } from '../../core/testfiles/agent-uri';
import { isTestFileName, recordingNameFor } from '../../core/testfiles/file-names';
import { readRecordings } from '../../core/testfiles/read-recordings';
import { readTestFile } from '../../core/testfiles/read-test-file';
import type { Recording } from '../../core/testfiles/recording';
import type { TestFile } from '../../core/testfiles/test-file';
import { RECORDING_LOCK, withRecordings } from '../../core/testfiles/write-recordings';
import { fileNameOf, openDocumentAt, readText, writeText } from '../workspace-files';
import { locatorFor, type Locator } from './locations';

/** A test file as it was at one moment, saved or not. */
export interface TestDocument {
  readonly uri: vscode.Uri;
  readonly file: TestFile;
  readonly agentUri: vscode.Uri | undefined;
  readonly locate: Locator;
}

export interface AgentDocument {
  readonly uri: vscode.Uri;
  readonly agent: Agent;
  readonly text: string;
  readonly locate: Locator;
}

export function testDocumentOf(uri: vscode.Uri, text: string): TestDocument {
  const file = readTestFile(text);
  const named = agentUriOf(URI.from(uri), file);
  const agentUri = named && vscode.Uri.from(named);
  return { uri, file, agentUri, locate: locatorFor(uri, text) };
}

/** The agent that an open test file tests. */
export function agentNamedIn(uri: vscode.Uri): vscode.Uri | undefined {
  const document = isTestFileName(uri.path) ? openDocumentAt(uri) : undefined;
  return document && testDocumentOf(uri, document.getText()).agentUri;
}

export async function loadAgent(uri: vscode.Uri): Promise<AgentDocument | Refusal> {
  const name = vscode.workspace.asRelativePath(uri);
  try {
    const text = await readText(uri);
    if (text === undefined) {
      return { reason: `There is no agent file at ${name}.` };
    }
    const agent = soundAgentOf(readAgentFile(text));
    return 'reason' in agent
      ? { reason: `${name} cannot be run. ${agent.reason}` }
      : { uri, agent, text, locate: locatorFor(uri, text) };
  } catch (error) {
    return { reason: `${name} cannot be read. ${messageOf(error)}` };
  }
}

/** A test file's recordings, by the names of their scenarios. */
export async function loadRecordings(
  testUri: vscode.Uri,
): Promise<ReadonlyMap<string, Recording> | Refusal> {
  const uri = recordingUriFor(testUri);
  const recordings = await readText(uri).then(readRecordings, (error: unknown) => ({
    reason: messageOf(error),
  }));
  return 'reason' in recordings
    ? { reason: `${fileNameOf(uri)}: ${recordings.reason}` }
    : new Map(recordings.map((recording) => [recording.name, recording]));
}

/** Each write reads the file first, so two at once would lose a recording. */
let lastWrite: Promise<unknown> = Promise.resolve();

/** `names` are those of the test file's scenarios, in its order. */
export function storeRecording(
  testUri: vscode.Uri,
  recording: Recording,
  names: readonly string[],
): Promise<void> {
  const uri = recordingUriFor(testUri);
  const write = lastWrite.then(async () => {
    const release = await lockAgainstOtherProcesses(uri);
    try {
      const before = await readText(uri);
      const after = withRecordings(before, [recording], { names });
      if (typeof after !== 'string') {
        throw new Error(after.reason);
      }
      if (after !== before) {
        await writeText(uri, after);
      }
    } finally {
      await release?.();
    }
  });
  lastWrite = write.catch(() => undefined);
  return write;
}

/** The command line or another window may be recording too. Gives the way to release the lock. */
async function lockAgainstOtherProcesses(
  uri: vscode.Uri,
): Promise<(() => Promise<void>) | undefined> {
  const { lock } = await import('proper-lockfile');
  return uri.scheme === 'file' ? lock(uri.fsPath, RECORDING_LOCK) : undefined;
}

function recordingUriFor(testUri: vscode.Uri): vscode.Uri {
  return testUri.with({ path: recordingNameFor(testUri.path) });
}
