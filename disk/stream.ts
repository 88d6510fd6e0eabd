import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { attempt } from './errors';

const CHUNK_BYTES = 1 << 16;

/** PowerShell saves what a command prints as UTF-16. */
const ENCODINGS_BY_MARK = new Map([
  [0xfffe, 'utf-16le'],
  [0xfeff, 'utf-16be'],
]);

/** A byte that is not text becomes U+FFFD, and so spoils one word of a log, not the whole file. */
export async function* streamText(path: string): AsyncGenerator<string> {
  const file = await attempt('open', path, () => openSync(path, 'r'));
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const read = async (): Promise<Buffer> => {
    // The read itself blocks, so this is when an editor draws, and hears of Stop.
    await nextTurn();
    return attempt('open', path, () => buffer.subarray(0, readSync(file, buffer)));
  };
  try {
    let bytes = await read();
    const mark = bytes.length < 2 ? 0 : bytes.readUInt16BE();
    const decoder = new TextDecoder(ENCODINGS_BY_MARK.get(mark) ?? 'utf-8');
    for (; bytes.length > 0; bytes = await read()) {
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder.decode();
  } finally {
    closeSync(file);
  }
}
