import * as vscode from 'vscode';
import { mayBeAgentDocument } from './agent-documents';

/**
 * Fires when a file or a folder is renamed, and when an untitled agent becomes a file. For that
 * the editor saves a copy and closes the original, and no event links the two.
 */
export function onDidMoveFiles(
  listener: (event: vscode.FileRenameEvent) => void,
): vscode.Disposable {
  const { workspace } = vscode;
  const copies = new WeakMap<vscode.TextDocument, vscode.Uri>();
  return vscode.Disposable.from(
    workspace.onDidRenameFiles(listener),
    workspace.onDidSaveTextDocument((saved) => {
      const original = workspace.textDocuments.find(
        (each) => each.isUntitled && mayBeAgentDocument(each) && readAlike(each, saved),
      );
      if (original) {
        copies.set(original, saved.uri);
      }
    }),
    workspace.onDidCloseTextDocument((document) => {
      const newUri = copies.get(document);
      // A change of language fires this event too.
      if (newUri && document.isClosed) {
        listener({ files: [{ oldUri: document.uri, newUri }] });
      }
    }),
  );
}

/** Where a file or a folder is now, if it has moved, alone or with a folder above it. */
export function afterRename(
  uri: vscode.Uri,
  { files }: vscode.FileRenameEvent,
): vscode.Uri | undefined {
  const renamed = files.find(({ oldUri }) => isWithin(uri, oldUri));
  return renamed?.newUri.with({
    path: renamed.newUri.path + uri.path.slice(renamed.oldUri.path.length),
  });
}

export function isWithin(uri: vscode.Uri, fileOrFolder: vscode.Uri): boolean {
  return `${uri.toString()}/`.startsWith(`${fileOrFolder.toString()}/`);
}

/** Saving may have formatted the copy. */
function readAlike(one: vscode.TextDocument, other: vscode.TextDocument): boolean {
  return one.getText().replace(/\s+/g, '') === other.getText().replace(/\s+/g, '');
}
