import { URI, Utils } from 'vscode-uri';
import type { TestFile } from './test-file';

/** Where a test file's `agent` leads, if it has one. Either kind of slash works on every system. */
export function agentUriOf(testUri: URI, { agent }: TestFile): URI | undefined {
  const path = agent?.value.replaceAll('\\', '/');
  if (!path?.trim()) {
    return undefined;
  }
  return /^(\/|[a-z]:\/)/i.test(path)
    ? testUri.with({ path: URI.file(path).path })
    : Utils.resolvePath(testUri, '..', path);
}
