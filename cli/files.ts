import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { readAgentFile, soundAgentOf, type AgentFile } from '../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../core/dialects/detect';
import type { Agent } from '../core/model/agent';
import { MAX_LENGTH } from '../core/syntax/json-tree';
import { UsageError } from './failure';
import { secrets } from './terminal';

const CHUNK_BYTES = 1 << 16;
/** More than any telling word takes, so that none is lost between two chunks. */
const OVERLAP = 64;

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
    const text = utf8.decode(read());
    secrets.learn(text);
    return text;
  } catch (error) {
    throw new FileError(name, describeFileError(error));
  }
}

/** Looks for an agent's telling words in a file of any size and encoding. */
export function mayHoldAgentAt(path: string): boolean {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    let text = '';
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
      // The words are ASCII, which UTF-16 only pads with zeros.
      text = text.slice(-OVERLAP) + chunk.toString('latin1', 0, size).replaceAll('\0', '');
      if (mayHoldAgent(text)) {
        return true;
      }
    }
    return false;
  } finally {
    closeSync(file);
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
  // The library's own write does not notice when a full disk takes only a part of the text.
  writeFileAtomic.sync(path, '', { tmpfileCreated: (draft) => writeFileSync(draft, text) });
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

export function describeFileError(error: unknown, action: 'open' | 'write' = 'open'): string {
  if (error instanceof FileError) {
    return error.reason;
  }
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
    return 'The file is not UTF-8. Save it with that encoding.';
  }
  const description = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return description ? `Cannot ${action} the file: ${description}.` : message;
}
