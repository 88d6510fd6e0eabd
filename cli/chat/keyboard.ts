import { openSync } from 'node:fs';
import { ReadStream } from 'node:tty';
import { UsageError } from '../failure';

const TERMINAL = process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty';

/** The terminal itself, for a chat whose stdin has brought the agent. */
export function openKeyboard(): ReadStream {
  try {
    return new ReadStream(openSync(TERMINAL, 'r+'));
  } catch {
    throw new UsageError(
      "With the agent on stdin, the caller's lines need a terminal. To pipe them, give the agent as a file, such as <(node build.js).",
    );
  }
}
