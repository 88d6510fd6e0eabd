import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { Files } from '../core/api/files';
import { attempt } from './errors';
import { withLock } from './lock';
import { readableDisk } from './reading';
import { streamText } from './stream';

export const diskFiles: Files = {
  ...readableDisk,
  stream: streamText,
  write: (path, text) => attempt('write', path, () => replaceFile(path, text)),
  makeFolder: (path) => attempt('write', path, () => void mkdirSync(path, { recursive: true })),
  withLock,
};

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
