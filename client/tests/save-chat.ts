import * as vscode from 'vscode';
import { saveAsTest, type ProposedTest } from '../../core/api/call-tests';
import type { CallRecord } from '../../core/chat/storage';
import type { CallLog } from '../../core/runtime/transcripts/call-log';
import { askToType } from '../ask';
import { editorFiles } from '../editor-files';
import { asPlainText } from '../foreign-text';
import { accepted, chooseDestination, revealAddition } from './destination';
import type { Discovery } from './discovery';

export interface SavedTest {
  readonly uri: vscode.Uri;
  readonly name: string;
}

/** Writes a chat or a log as a scenario with its recording. Gives nothing if the person backs out. */
export async function saveChat(
  agentUri: vscode.Uri,
  call: CallRecord | CallLog,
  discovery: Discovery,
): Promise<SavedTest | undefined> {
  if (agentUri.scheme === 'untitled') {
    throw new Error('Save the agent first: its tests go beside it.');
  }
  const outcome = await saveAsTest(editorFiles, agentUri.toString(), call, async (draft) => {
    const name = (await confirmPrivacy(draft)) ? await askName(draft) : undefined;
    const destination = name && (await chooseDestination(agentUri, discovery));
    return name && destination ? { name, destination } : undefined;
  });
  if (!outcome) {
    return undefined;
  }
  const { destination, addition, name } = accepted(outcome);
  await revealAddition(destination, addition);
  return { uri: destination.uri, name };
}

async function confirmPrivacy({ privacy }: ProposedTest): Promise<boolean> {
  if (privacy === undefined) {
    return true;
  }
  const choice = await vscode.window.showWarningMessage(
    "This conversation holds a real caller's data.",
    { modal: true, detail: privacy },
    'Save as Test',
  );
  return choice !== undefined;
}

async function askName({ name, notes }: ProposedTest): Promise<string | undefined> {
  const typed = await askToType({
    title: 'Save as Test',
    prompt: asPlainText(['Name the scenario.', ...notes].join(' ')),
    value: name,
    validateInput: (text) => (text.trim() === '' ? 'A scenario needs a name.' : undefined),
  });
  return typed?.trim();
}
