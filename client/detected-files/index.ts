import * as vscode from 'vscode';
import { LANGUAGE_ID } from '../../server/protocol/initialization';
import { isDetectedAgent } from '../current-agent';
import { asPlainText } from '../foreign-text';
import { fileNameOf } from '../workspace-files';
import { showLineBreaksOnSwitch } from './line-breaks';

const SETTING = 'agentJson.openDetectedFiles';

type Preference = 'ask' | 'always' | 'never';

/** Offers the language, with its wrapping and colours, for agents in files named `*.json`. */
export function register(context: vscode.ExtensionContext): void {
  // Once for each opening, so that a file which the person switches back stays that way.
  const seen = new Set<string>();
  let question: Promise<void> | undefined;

  const consider = async (editor: vscode.TextEditor | undefined): Promise<void> => {
    const document = editor?.document;
    if (!document || seen.has(document.uri.toString()) || !isDetectedAgent(document)) {
      return;
    }
    seen.add(document.uri.toString());
    if (preference() === 'ask') {
      await (question ??= ask(document));
    }
    if (preference() === 'always' && !document.isClosed) {
      await vscode.languages.setTextDocumentLanguage(document, LANGUAGE_ID);
    }
  };

  context.subscriptions.push(
    showLineBreaksOnSwitch(),
    vscode.window.onDidChangeActiveTextEditor(consider),
    vscode.workspace.onDidCloseTextDocument((document) => {
      // A change of language fires this event too.
      if (document.isClosed) {
        seen.delete(document.uri.toString());
      }
    }),
  );
  void consider(vscode.window.activeTextEditor);
}

function preference(): Preference {
  return vscode.workspace.getConfiguration().get<Preference>(SETTING, 'ask');
}

async function ask(document: vscode.TextDocument): Promise<void> {
  const choices: { title: string; preference: Preference }[] = [
    { title: 'Open as Agent JSON', preference: 'always' },
    { title: 'Keep as JSON', preference: 'never' },
  ];
  const name = asPlainText(fileNameOf(document.uri));
  const choice = await vscode.window.showInformationMessage(
    `${name} holds a voice agent. Open such files as Agent JSON, with prompts wrapped and coloured?`,
    ...choices,
  );
  if (choice) {
    await vscode.workspace
      .getConfiguration()
      .update(SETTING, choice.preference, vscode.ConfigurationTarget.Global);
  }
}
