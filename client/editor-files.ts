import * as vscode from 'vscode';
import { URI } from 'vscode-uri';
import { FileError, reasonOf, type FileKind, type Files } from '../core/api/files';
import { turnsByPath } from '../core/api/turns';
import { URI_PATHS } from '../core/api/uri-paths';
import { diskFiles } from '../disk/files';
import { openDocumentAt, readText, writeText } from './workspace-files';

const inTurn = turnsByPath();

/** Files as the person sees them, unsaved edits included. A path is `uri.toString()`. */
export const editorFiles: Files = {
  ...URI_PATHS,
  async kindOf(path) {
    const uri = vscode.Uri.parse(path);
    if (openDocumentAt(uri)?.isDirty) {
      return 'file';
    }
    return vscode.workspace.fs.stat(uri).then(
      ({ type }) => kindOf(type),
      () => undefined,
    );
  },
  read: (path) =>
    attempt(path, async (uri) => {
      const text = await readText(uri);
      if (text === undefined) {
        throw new Error('There is no such file.');
      }
      return text;
    }),
  scan: (path, hasWords) => editorFiles.read(path).then(hasWords),
  async *stream(path) {
    const uri = vscode.Uri.parse(path);
    if (uri.scheme === 'file' && !openDocumentAt(uri)?.isDirty) {
      yield* diskFiles.stream(uri.fsPath);
    } else {
      yield await editorFiles.read(path);
    }
  },
  list: (folder) =>
    attempt(folder, async (uri) =>
      (await vscode.workspace.fs.readDirectory(uri)).map(([name, type]) => ({
        name,
        kind: type & vscode.FileType.SymbolicLink ? 'link' : kindOf(type),
      })),
    ),
  write: (path, text) => attempt(path, (uri) => writeText(uri, text)),
  makeFolder: (path) => attempt(path, async (uri) => vscode.workspace.fs.createDirectory(uri)),
  withLock(path, work) {
    const { scheme, fsPath } = URI.parse(path);
    return scheme === 'file' ? diskFiles.withLock(fsPath, work) : inTurn(path, work);
  },
  async realUriOf(path) {
    const uri = URI.parse(path);
    return uri.scheme === 'file' ? diskFiles.realUriOf(uri.fsPath) : uri;
  },
};

function kindOf(type: vscode.FileType): FileKind {
  if (type & vscode.FileType.Directory) {
    return 'folder';
  }
  return type & vscode.FileType.File ? 'file' : 'other';
}

async function attempt<Result>(
  path: string,
  work: (uri: vscode.Uri) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(vscode.Uri.parse(path));
  } catch (error) {
    throw new FileError(path, reasonOf(error));
  }
}
