import * as vscode from 'vscode';
import { messageOf } from '../core/runtime/interruption';
import { asPlainText } from './foreign-text';
import { fileNameOf, folderOf } from './workspace-files';

interface Export {
  /** What is saved, as in a title. */
  readonly noun: string;
  /** It takes the place of `agent.json` in the proposed name. */
  readonly ending: string;
  readonly text: string;
}

/** Asks where to save something that was made from an agent. It tells of its own failures. */
export async function saveBeside(agent: vscode.Uri, { noun, ending, text }: Export): Promise<void> {
  const name = `${fileNameOf(agent).replace(/(\.agent)?\.json$/i, '')}.${ending}`;
  const folder = folderOf(agent);
  const defaultUri = folder && vscode.Uri.joinPath(folder, name);
  const target = await vscode.window.showSaveDialog({ title: `Save ${noun}`, defaultUri });
  if (!target) {
    return;
  }
  try {
    await vscode.workspace.fs.writeFile(target, Buffer.from(text));
  } catch (error) {
    void vscode.window.showErrorMessage(
      asPlainText(`The ${noun.toLowerCase()} was not saved. ${messageOf(error)}`),
    );
  }
}
