import * as vscode from 'vscode';
import { SAVE_FILE_COMMAND } from '../server/protocol/settings';

/** An edit leaves a file unsaved, and the command line would then disagree with the editor. */
export function register(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    vscode.commands.registerCommand(SAVE_FILE_COMMAND, async (uri: string) => {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
      await document.save();
    }),
  );
}
