import * as vscode from 'vscode';
import { addChatDraft, draftFromChat } from '../../core/scenarios/drafts/chat-draft';
import type { Chats } from '../chat';
import { asPlainText } from '../foreign-text';
import { accepted, chooseDestination, revealAddition, writeAddition } from './destination';
import type { Discovery } from './discovery';
import { loadAgent, loadRecordings, storeRecording } from './test-document';

export interface SavedTest {
  readonly uri: vscode.Uri;
  readonly name: string;
}

/** Writes a chat as a scenario with its recording. Gives nothing if the person backs out. */
export async function saveChat(
  log: ReturnType<Chats['logOf']>,
  discovery: Discovery,
): Promise<SavedTest | undefined> {
  if (!log) {
    throw new Error('Have a conversation in the test chat first.');
  }
  if (log.uri.scheme === 'untitled') {
    throw new Error('Save the agent first: its tests go beside it.');
  }
  const { agent } = accepted(await loadAgent(log.uri));
  const draft = accepted(await draftFromChat(agent, log.events));
  if (log.isRealCall && !(await confirmRealCall())) {
    return undefined;
  }
  const name = await vscode.window.showInputBox({
    title: 'Save as Test',
    prompt: asPlainText(['Name the scenario.', ...draft.notes].join(' ')),
    value: draft.name,
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' ? 'A scenario needs a name.' : undefined),
  });
  const destination = name === undefined ? undefined : await chooseDestination(log.uri, discovery);
  if (name === undefined || !destination) {
    return undefined;
  }
  const { uri } = destination;
  // A recording file that cannot be added to must be found before anything is written.
  accepted(await loadRecordings(uri));
  const addition = accepted(
    await addChatDraft(destination, agent, { ...draft, name: name.trim() }),
  );
  await writeAddition(destination, addition);
  await storeRecording(uri, addition.recording, addition.names);
  await revealAddition(destination, addition);
  return { uri, name: addition.recording.name };
}

async function confirmRealCall(): Promise<boolean> {
  const choice = await vscode.window.showWarningMessage(
    "This conversation holds a real caller's data.",
    {
      modal: true,
      detail:
        "What was said, the variables, the tool results and the call's id will be written to the test file and its recording. Remove anything private from both before you commit them.",
    },
    'Save as Test',
  );
  return choice !== undefined;
}
