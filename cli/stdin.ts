import { buffer } from 'node:stream/consumers';
import type { Files } from '../core/api/files';
import { attempt } from '../disk/errors';
import { decodeText } from '../disk/reading';
import { files, withSecretsLearnt } from './files';
import { printProblem } from './terminal';

export const STDIN = '-';

export const AGENT_ARGUMENT = `the agent file, or ${STDIN} for stdin`;

let piped: Promise<string> | undefined;

/** The disk, on which stdin stands in for the file `name`. */
export function filesWithStdin(name = STDIN): Files {
  return {
    ...files,
    kindOf: (path) => (path === name ? Promise.resolve('file') : files.kindOf(path)),
    read: (path) => (path === name ? (piped ??= readStdin(name)) : files.read(path)),
    async *stream(path) {
      // A job may read its logs twice, so they are kept. Reports quote none of their secrets.
      yield* path === name ? [await (piped ??= stdinText(name, 'the logs'))] : files.stream(path);
    },
  };
}

export function readStdin(name: string, what = 'the agent'): Promise<string> {
  return stdinText(name, what).then(withSecretsLearnt);
}

function stdinText(name: string, what: string): Promise<string> {
  if (process.stdin.isTTY) {
    printProblem(`Reading ${what} from the terminal. Ctrl+D ends it.`);
  }
  return attempt('open', name, () => buffer(process.stdin).then(decodeText));
}
