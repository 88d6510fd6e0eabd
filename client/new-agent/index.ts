import * as vscode from 'vscode';
import { STARTERS } from '../../core/edits/starters';
import { LANGUAGE_ID } from '../../server/protocol/initialization';
import { askToPick } from '../ask';

export function register(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    vscode.commands.registerCommand('agentJson.newAgentFile', newAgentFile),
  );
}

async function newAgentFile(): Promise<void> {
  const choice = await askToPick(
    STARTERS.map(({ title, summary, note, body }) => ({
      label: title,
      description: summary,
      detail: note,
      body,
    })),
    { title: 'New Agent File', placeHolder: 'Select the platform and the kind of agent' },
  );
  if (choice) {
    const content = `${JSON.stringify(choice.body, null, 2)}\n`;
    await vscode.window.showTextDocument(
      await vscode.workspace.openTextDocument({ language: LANGUAGE_ID, content }),
    );
  }
}
