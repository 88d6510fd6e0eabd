import { readFile, stat } from 'node:fs/promises';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { MAX_LENGTH } from '../core/syntax/json-tree';
import type { Server } from './server';

export interface WorkspaceFile {
  /** For an open file, as the client spells it. */
  readonly uri: string;
  /** Differs whenever the text may. */
  readonly stamp: string;
  /** Nothing for a file that is gone, unreadable, too large or not UTF-8. */
  readonly read: () => Promise<TextDocument | undefined>;
}

// It drops a byte order mark, as editors do before they count columns.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/**
 * The files below the workspace's folders whose names match `pattern`, such as `*.json`, outside
 * node_modules and hidden folders. An open file counts as it stands, saved or not.
 */
export async function findWorkspaceFiles(
  server: Server,
  pattern: string,
): Promise<WorkspaceFile[]> {
  const { glob } = await import('tinyglobby');
  const searches = (await folderPaths(server)).map((cwd) =>
    glob(`**/${pattern}`, {
      cwd,
      absolute: true,
      ignore: ['**/node_modules/**'],
      caseSensitiveMatch: false,
    }),
  );
  // One folder may lie inside another.
  const paths = new Set((await Promise.all(searches)).flat().sort());
  // Clients differ in what they escape.
  const opened = new Map(server.documents.uris().map((uri) => [URI.parse(uri).toString(), uri]));
  return Promise.all(
    [...paths].map(async (path) => {
      const uri = opened.get(URI.file(path).toString());
      const text = uri === undefined ? undefined : server.documents.textOf(uri);
      return uri !== undefined && text !== undefined ? openFile(uri, text) : closedFile(path);
    }),
  );
}

/** Asked for each time, since folders come and go. */
async function folderPaths({ connection, client, folders }: Server): Promise<string[]> {
  const current = client.workspace?.workspaceFolders
    ? await connection.workspace.getWorkspaceFolders().catch(() => undefined)
    : undefined;
  return (current?.map(({ uri }) => uri) ?? folders)
    .map((uri) => URI.parse(uri))
    .filter(({ scheme }) => scheme === 'file')
    .map(({ fsPath }) => fsPath);
}

function openFile(uri: string, text: string): WorkspaceFile {
  return {
    uri,
    stamp: text,
    read: () => Promise.resolve(TextDocument.create(uri, 'json', 0, text)),
  };
}

async function closedFile(path: string): Promise<WorkspaceFile> {
  const uri = URI.file(path).toString();
  const stats = await stat(path).catch(() => undefined);
  const read = async () => {
    if (!stats?.isFile() || stats.size > MAX_LENGTH) {
      return undefined;
    }
    return readFile(path)
      .then((bytes) => TextDocument.create(uri, 'json', 0, utf8.decode(bytes)))
      .catch(() => undefined);
  };
  return { uri, stamp: stats ? `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}` : '', read };
}
