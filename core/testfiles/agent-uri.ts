import { URI, Utils } from 'vscode-uri';

/** Where a test file's `agent` leads. Either kind of slash works on every system. */
export function agentUriOf(testUri: URI, written: string): URI {
  const path = written.replaceAll('\\', '/');
  return /^(\/|[a-z]:\/)/i.test(path)
    ? testUri.with({ path: URI.file(path).path })
    : Utils.resolvePath(testUri, '..', path);
}
