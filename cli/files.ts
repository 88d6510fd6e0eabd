import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { globSync } from 'tinyglobby';
import writeFileAtomic from 'write-file-atomic';
import { readAgentFile, soundAgentOf, type AgentFile } from '../core/dialects/agent-file';
import { isAgentFileName } from '../core/dialects/detect';
import type { Agent } from '../core/model/agent';
import { MAX_LENGTH } from '../core/syntax/json-tree';
import { UsageError } from './failure';

export interface FoundFile {
  readonly path: string;
  /** Whether the person named the file itself, rather than a folder that holds it. */
  readonly isNamed: boolean;
}

// The byte order mark stays in the text, so that a file which we write back keeps it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A usage error that is about one file. */
export class FileError extends UsageError {
  constructor(
    path: string,
    readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
  }
}

export function readText(path: string): string {
  return decodeText(path, () => {
    if (statSync(path).size > MAX_LENGTH) {
      throw new Error('The file is larger than 16 MB, so it was not read.');
    }
    return readFileSync(path);
  });
}

/** Whatever goes wrong in reading or decoding is reported under `name`. */
export function decodeText(name: string, read: () => Uint8Array): string {
  try {
    return utf8.decode(read());
  } catch (error) {
    throw new FileError(name, describeFileError(error));
  }
}

/** Writes all of the text, or leaves the file as it was. */
export function replaceFile(path: string, text: string): void {
  if (existsSync(path)) {
    if (!statSync(path).isFile()) {
      throw new Error('It is not a regular file.');
    }
    // A rename needs no leave to write the file itself, so a read-only one would be replaced.
    accessSync(path, constants.W_OK);
  }
  writeFileAtomic.sync(path, text);
}

export function readAgentFileAt(path: string): AgentFile {
  return readAgentFile(readText(path), { declared: isAgentFileName(path) });
}

/** The agent in the file, or a usage error that says why there is none to work with. */
export function readAgentAt(path: string): Agent {
  const agent = soundAgentOf(readAgentFileAt(path));
  if ('reason' in agent) {
    throw new FileError(path, agent.reason);
  }
  return agent;
}

/** Each path that is no folder, and the files that match `pattern` below each folder. */
export function findFiles(paths: readonly string[], pattern: string): FoundFile[] {
  const found = new Map<string, FoundFile>();
  for (const path of paths) {
    if (!isFolder(path)) {
      found.set(resolve(path), { path, isNamed: true });
      continue;
    }
    const matches = globSync(`**/${pattern}`, {
      cwd: path,
      ignore: ['**/node_modules/**'],
      caseSensitiveMatch: false,
    });
    for (const match of matches.sort().map((each) => join(path, each))) {
      found.set(resolve(match), found.get(resolve(match)) ?? { path: match, isNamed: false });
    }
  }
  return [...found.values()];
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function describeFileError(error: unknown): string {
  if (error instanceof FileError) {
    return error.reason;
  }
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
    return 'The file is not UTF-8. Save it with that encoding.';
  }
  const description = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return description ? `Cannot open the file: ${description}.` : message;
}
