import { Utils, type URI } from 'vscode-uri';
import { resolveUri } from '../syntax/resolve-uri';
import type { TestFile } from './test-file';

/** Where a test file's `agent` leads, if it has one. Either kind of slash works on every system. */
export function agentUriOf(testUri: URI, { agent }: TestFile): URI | undefined {
  const path = agent?.value.replaceAll('\\', '/');
  return path?.trim() ? resolveUri(Utils.resolvePath(testUri, '..'), path) : undefined;
}
