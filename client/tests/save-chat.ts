import * as vscode from 'vscode';
import { readAgentAt } from '../../core/api/read-agent';
import { saveChatAsTest } from '../../core/api/tests/drafts';
import { draftFromChat } from '../../core/scenarios/drafts/chat-draft';
import type { Chats } from '../chat';
import { editorFiles } from '../editor-files';
import { asPlainText } from '../foreign-text';
import { accepted, chooseDestination, revealAddition } from './destination';
import type { Discovery } from './discovery';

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
  const agent = await readAgentAt(editorFiles, log.uri.toString());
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
  const named = { ...draft, name: name.trim() };
  const addition = accepted(await saveChatAsTest(editorFiles, destination, agent, named));
  await revealAddition(destination, addition);
  return { uri: destination.uri, name: addition.added[0]?.name?.value ?? named.name };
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
