import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { FileError, type ReadableFiles } from '../core/api/files';
import { URI_PATHS } from '../core/api/uri-paths';
import { MAX_LENGTH } from '../core/syntax/json-tree';
import { readableDisk, statsOf } from '../disk/reading';
import type { Documents } from './documents';
import type { ClientCapabilities, Connection } from './lsp';

export interface Workspace {
  readonly connection: Connection;
  readonly documents: Documents;
  readonly client: ClientCapabilities;
  /** The URIs of the workspace's folders at start-up. */
  readonly folders: readonly string[];
}

type OpenFiles = Pick<Workspace, 'documents'>;

export interface WorkspaceFile {
  /** For an open file, as the client spells it. */
  readonly uri: string;
  readonly exists: boolean;
  /** Differs whenever the text may. */
  readonly stamp: string;
  /** Nothing for a file that is gone, unreadable, too large or not UTF-8. */
  readonly read: () => Promise<TextDocument | undefined>;
}

// It drops a byte order mark, as editors do before they count columns.
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Paths are URIs. The server writes nothing: it sends edits. */
export function workspaceFiles(server: OpenFiles): ReadableFiles {
  const read = async (path: string): Promise<string> => {
    const file = await fileAt(server, URI.parse(path));
    const document = await file.read();
    if (!document) {
      const reason = file.exists ? 'It cannot be read as UTF-8 text.' : 'There is no such file.';
      throw new FileError(path, reason);
    }
    return document.getText();
  };
  const onDisk = (path: string): string | undefined => {
    const { scheme, fsPath } = URI.parse(path);
    return scheme === 'file' ? fsPath : undefined;
  };
  return {
    ...URI_PATHS,
    read,
    scan: (path, hasWords) => read(path).then(hasWords),
    async kindOf(path) {
      const fsPath = onDisk(path);
      if (openUris(server).has(URI.parse(path).toString())) {
        return 'file';
      }
      return fsPath === undefined ? undefined : readableDisk.kindOf(fsPath);
    },
    async list(folder) {
      const fsPath = onDisk(folder);
      return fsPath === undefined ? [] : readableDisk.list(fsPath);
    },
    async realUriOf(path) {
      const fsPath = onDisk(path);
      return fsPath === undefined ? URI.parse(path) : readableDisk.realUriOf(fsPath);
    },
  };
}

/**
 * The files below the workspace's folders whose names match `pattern`, such as `*.json`, outside
 * node_modules and hidden folders, and those next to the file `beside`, wherever it is.
 */
export async function findWorkspaceFiles(
  server: Workspace,
  pattern: string,
  beside?: URI,
): Promise<WorkspaceFile[]> {
  const searches = (await folderPaths(server)).map((folder) => search(folder, `**/${pattern}`));
  if (beside?.scheme === 'file') {
    searches.push(search(dirname(beside.fsPath), pattern));
  }
  // One folder may lie inside another.
  const paths = new Set((await Promise.all(searches)).flat().sort());
  const opened = openUris(server);
  return Promise.all([...paths].map((path) => fileAt(server, URI.file(path), opened)));
}

/** An open file counts as it stands, saved or not. */
export async function fileAt(
  server: OpenFiles,
  uri: URI,
  opened = openUris(server),
): Promise<WorkspaceFile> {
  const spelled = opened.get(uri.toString());
  const text = spelled === undefined ? undefined : server.documents.textOf(spelled);
  return spelled !== undefined && text !== undefined ? openFile(spelled, text) : closedFile(uri);
}

/** Clients differ in what they escape, so this leads from our spelling of a URI to theirs. */
export function openUris({ documents }: OpenFiles): ReadonlyMap<string, string> {
  return new Map(documents.uris().map((uri) => [URI.parse(uri).toString(), uri]));
}

/** Asked for each time, since folders come and go. */
export async function folderPaths({ connection, client, folders }: Workspace): Promise<string[]> {
  const current = client.workspace?.workspaceFolders
    ? await connection.workspace.getWorkspaceFolders().catch(() => undefined)
    : undefined;
  return (current?.map(({ uri }) => uri) ?? folders)
    .map((uri) => URI.parse(uri))
    .filter(({ scheme }) => scheme === 'file')
    .map(({ fsPath }) => fsPath);
}

async function search(cwd: string, pattern: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const ignore = ['**/node_modules/**'];
  return glob(pattern, { cwd, ignore, absolute: true, caseSensitiveMatch: false });
}

function openFile(uri: string, text: string): WorkspaceFile {
  return {
    uri,
    exists: true,
    stamp: text,
    read: () => Promise.resolve(TextDocument.create(uri, 'json', 0, text)),
  };
}

async function closedFile(location: URI): Promise<WorkspaceFile> {
  const [uri, path] = [location.toString(), location.fsPath];
  const stats = location.scheme === 'file' ? await statsOf(path) : undefined;
  const read = async () => {
    if (!stats?.isFile() || stats.size > MAX_LENGTH) {
      return undefined;
    }
    return readFile(path)
      .then((bytes) => TextDocument.create(uri, 'json', 0, utf8.decode(bytes)))
      .catch(() => undefined);
  };
  const stamp = stats ? `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}` : '';
  return { uri, exists: stats?.isFile() === true, stamp, read };
}
