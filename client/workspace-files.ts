import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { replaceFile } from '../disk/files';

/** A file as the person sees it: unsaved edits count. Nothing if there is no such file. */
export async function readText(uri: vscode.Uri): Promise<string | undefined> {
  const unsaved = unsavedDocument(uri);
  if (unsaved) {
    return unsaved.getText();
  }
  const bytes = await readBytes(uri);
  return bytes && new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}

/** Replaces what `readText` gave. A file with unsaved edits gets one more, and stays unsaved. */
export async function writeText(uri: vscode.Uri, text: string): Promise<void> {
  const unsaved = unsavedDocument(uri);
  if (unsaved) {
    const edit = new vscode.WorkspaceEdit();
    edit.replace(uri, new vscode.Range(0, 0, unsaved.lineCount, 0), text);
    await applyEdit(edit);
    return;
  }
  const old = await readBytes(uri);
  // Reading has replaced each byte that is not UTF-8, and writing would lose it for good.
  if (old && !isUtf8(old)) {
    throw new Error(`${fileNameOf(uri)} is not UTF-8. Save it as UTF-8, and try again.`);
  }
  if (uri.scheme === 'file') {
    // The editor's own write and rename both leave a moment in which the file is not whole.
    replaceFile(uri.fsPath, text);
  } else {
    await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  }
}

export async function applyEdit(edit: vscode.WorkspaceEdit): Promise<void> {
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new Error('The editor did not accept the change. Is the file read-only?');
  }
}

/** Only folders on disk count: in a virtual one that has no search, a search never ends. */
export async function hasFileOnDisk(pattern: string): Promise<boolean> {
  const searches = (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map((folder) => new vscode.RelativePattern(folder, pattern))
    .map(async (inFolder) => vscode.workspace.findFiles(inFolder, '**/node_modules/**', 1));
  return (await Promise.all(searches)).flat().length > 0;
}

/** An untitled document has no file to miss. */
export async function isMissing(uri: vscode.Uri): Promise<boolean> {
  if (uri.scheme === 'untitled') {
    return false;
  }
  return vscode.workspace.fs.stat(uri).then(() => false, isNotFound);
}

export function fileNameOf(uri: vscode.Uri): string {
  return posix.basename(uri.path);
}

/** A path of `editorFiles`, as people know it. */
export function relativePathOf(path: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(path));
}

/** Where a file dialog starts. An untitled document is in no folder. */
export function folderOf(uri: vscode.Uri): vscode.Uri | undefined {
  return uri.scheme === 'untitled' ? undefined : vscode.Uri.joinPath(uri, '..');
}

/** As text, a URI has its drive letter in lower case, however it was spelled. */
export function isSameFile(one: vscode.Uri, other: vscode.Uri | undefined): boolean {
  return one.toString() === other?.toString();
}

export function openDocumentAt(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((each) => !each.isClosed && isSameFile(uri, each.uri));
}

export function openIfPossible(uri: vscode.Uri): Thenable<vscode.TextDocument | undefined> {
  return vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
}

async function readBytes(uri: vscode.Uri): Promise<Uint8Array | undefined> {
  try {
    return await vscode.workspace.fs.readFile(uri);
  } catch (error) {
    if (isNotFound(error)) {
      return undefined;
    }
    throw error;
  }
}

function isNotFound(error: unknown): boolean {
  return error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
}

function unsavedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const document = openDocumentAt(uri);
  return document?.isDirty ? document : undefined;
}
