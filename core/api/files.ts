import type { URI } from 'vscode-uri';

/**
 * All that the jobs in this folder know of files. A path is whatever the host calls a file: as it
 * was typed on the command line, or a URI in an editor. Only `Paths` takes one apart.
 */
export interface Files extends ReadableFiles {
  /** The text of a file of any size, in pieces. It may be UTF-16. Throws a `FileError`. */
  readonly stream: (path: string) => AsyncIterable<string>;
  /** Writes all of the text, or leaves the file as it was and rejects with a `FileError`. */
  readonly write: (path: string, text: string) => Promise<void>;
  /** With the folders above it. One that exists is fine. Rejects with a `FileError`. */
  readonly makeFolder: (path: string) => Promise<void>;
  /** Keeps out all others who ask for this file's lock, in any process. An agent's is taken first. */
  readonly withLock: <Result>(path: string, work: () => Promise<Result>) => Promise<Result>;
}

export interface ReadableFiles extends Paths {
  /** Links are followed. Nothing if the path leads nowhere. */
  readonly kindOf: (path: string) => Promise<FileKind | undefined>;
  /** With unsaved edits. `write` can put it back unchanged. Rejects with a `FileError`. */
  readonly read: (path: string) => Promise<string>;
  /** Looks for ASCII words in a file of any size and encoding. Rejects with a `FileError`. */
  readonly scan: (path: string, hasWords: (text: string) => boolean) => Promise<boolean>;
  /** Rejects with a `FileError`. */
  readonly list: (folder: string) => Promise<Entry[]>;
  /** The same for all ways to one file, through links too. */
  readonly realUriOf: (path: string) => Promise<URI>;
}

export interface Paths {
  /** Where a relative or an absolute path leads from a folder. `resolve(path, '..')` is its folder. */
  readonly resolve: (folder: string, way: string) => string;
  readonly uriOf: (path: string) => URI;
  readonly pathOf: (uri: URI) => string;
}

export type FileKind = 'file' | 'folder' | 'other';

export interface Entry {
  readonly name: string;
  readonly kind: FileKind | 'link';
}

/** A file that cannot be read, written or used. The reason is a sentence for people. */
export class FileError extends Error {
  constructor(
    readonly path: string,
    readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
  }
}

/** What went wrong, without the file's name. */
export function reasonOf(error: unknown): string {
  if (error instanceof FileError) {
    return error.reason;
  }
  return error instanceof Error ? error.message : String(error);
}

export async function readIfPresent(
  files: ReadableFiles,
  path: string,
): Promise<string | undefined> {
  return (await files.kindOf(path)) ? files.read(path) : undefined;
}

/** Makes the folder if need be, and gives the names in it. */
export async function openFolder(files: Files, folder: string): Promise<string[]> {
  await files.makeFolder(folder);
  return (await files.list(folder)).map(({ name }) => name).sort();
}
