import * as vscode from 'vscode';

/** How long to wait for the editor to notice a change on disk. */
const PATIENCE_MS = 5000;

/** Saves a document as it stands, whatever is set to happen on save. */
export async function saveUnformatted(document: vscode.TextDocument): Promise<void> {
  const isActive = (): boolean => document === vscode.window.activeTextEditor?.document;
  if (isActive()) {
    await vscode.commands.executeCommand('workbench.action.files.saveWithoutFormatting');
    return;
  }
  // That command serves only the active editor, and `onWillSaveTextDocument` may run before a
  // formatter or after it. So whatever a save has changed is taken back on disk.
  const text = document.getText();
  // The editor does not by itself watch a hidden file outside the workspace.
  const folder = vscode.Uri.joinPath(document.uri, '..');
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
  try {
    const isAltered = (await document.save()) && document.getText() !== text;
    // If the file has become active meanwhile, the change may be someone's typing.
    if (isAltered && !isActive() && !document.isDirty) {
      await restore(document, text);
    }
  } finally {
    watcher.dispose();
  }
}

async function restore(document: vscode.TextDocument, text: string): Promise<void> {
  const saved = Buffer.from(await vscode.workspace.fs.readFile(document.uri)).toString();
  const mark = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
  // Otherwise the file is not UTF-8, or is no longer what was just saved.
  if (saved === mark + document.getText()) {
    const reloaded = nextChange(document);
    await vscode.workspace.fs.writeFile(document.uri, Buffer.from(mark + text));
    await reloaded;
  }
}

function nextChange(document: vscode.TextDocument): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      listener.dispose();
      resolve();
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    const listener = vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === document && event.contentChanges.length > 0) {
        finish();
      }
    });
  });
}
