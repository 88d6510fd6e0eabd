import {
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { URI } from 'vscode-uri';
import type { Entry, FileKind, ReadableFiles } from '../core/api/files';
import { MAX_LENGTH } from '../core/syntax/json-tree';
import { attempt } from './errors';

const CHUNK_BYTES = 1 << 16;
/** More than any word takes, so that none is lost between two chunks. */
const OVERLAP = 64;

// The byte order mark stays in the text, so that a file which we write back keeps it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * Paths are the system's own, and relative ones start at the current folder. The calls block: in a
 * folder of small files, a trip to Node's thread pool for each would take most of the time.
 */
export const readableDisk: ReadableFiles = {
  resolve: (folder, way) => (isAbsolute(way) ? way : join(folder, way)),
  uriOf: (path) => URI.file(resolve(path)),
  pathOf: ({ fsPath }) => relative('.', fsPath) || '.',
  kindOf: (path) => statsOf(path).then((found) => found && kindOf(found)),
  read: (path) => attempt('open', path, () => readText(path)),
  scan: (path, hasWords) => attempt('open', path, () => scan(path, hasWords)),
  list: (folder) =>
    attempt('open', folder, () => readdirSync(folder, { withFileTypes: true }).map(entryOf)),
  realUriOf: (path) =>
    attempt('open', path, () => realpathSync.native(path))
      .catch(() => path)
      .then(readableDisk.uriOf),
};

export function decodeText(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** Nothing for a path that is missing or out of reach. */
export function statsOf(path: string): Promise<Stats | undefined> {
  // The server asks for many a config that is not there, and an error for each is slow.
  const stat = () => statSync(path, { throwIfNoEntry: false });
  return attempt('open', path, stat).catch(() => undefined);
}

function readText(path: string): string {
  if (statSync(path).size > MAX_LENGTH) {
    throw new Error('The file is larger than 16 MB, so it was not read.');
  }
  return decodeText(readFileSync(path));
}

function scan(path: string, hasWords: (text: string) => boolean): boolean {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    let text = '';
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
      // UTF-16 only pads ASCII with zeros.
      text = text.slice(-OVERLAP) + chunk.toString('latin1', 0, size).replaceAll('\0', '');
      if (hasWords(text)) {
        return true;
      }
    }
    return false;
  } finally {
    closeSync(file);
  }
}

function entryOf(entry: Dirent): Entry {
  return { name: entry.name, kind: entry.isSymbolicLink() ? 'link' : kindOf(entry) };
}

function kindOf(found: Dirent | Stats): FileKind {
  if (found.isDirectory()) {
    return 'folder';
  }
  return found.isFile() ? 'file' : 'other';
}
