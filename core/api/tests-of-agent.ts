import { Utils, type URI } from 'vscode-uri';
import { isIntact } from '../syntax/json-tree';
import { agentUriOf } from '../testfiles/agent-uri';
import { testFileNameFor } from '../testfiles/file-names';
import { readTestFile } from '../testfiles/read-test-file';
import type { TestFile } from '../testfiles/test-file';
import type { ReadableFiles } from './files';

export interface FoundTests {
  readonly path: string;
  readonly file: TestFile;
}

export interface TestsOfAgent {
  readonly tests: readonly FoundTests[];
  /** Test files that cannot be read, and whose names say that they are the agent's. */
  readonly unreadable: readonly string[];
}

/** Those of the test files that are the agent's. One that is given under two paths goes by the first. */
export async function testsOfAgent(
  files: ReadableFiles,
  agentPath: string,
  testPaths: readonly string[],
): Promise<TestsOfAgent> {
  const identityOf = async (path: string) => (await files.realUriOf(path)).toString();
  const agent = files.uriOf(agentPath);
  const tests = new Map<string, FoundTests>();
  const unreadable: string[] = [];
  for (const path of new Set(testPaths)) {
    const uri = files.uriOf(path);
    const file = await files.read(path).then(readTestFile, () => undefined);
    if (!file && isNamedAfter(uri, agent)) {
      unreadable.push(path);
    } else if (file && (await isTestOf(files, { path, file }, agentPath))) {
      const identity = await identityOf(path);
      tests.set(identity, tests.get(identity) ?? { path, file });
    }
  }
  const inOrder = [...tests.values()].sort((one, other) => (one.path < other.path ? -1 : 1));
  return { tests: inOrder, unreadable };
}

export async function isTestOf(
  files: ReadableFiles,
  { path, file }: FoundTests,
  agentPath: string,
): Promise<boolean> {
  const uri = files.uriOf(path);
  const named = agentUriOf(uri, file);
  if (!named) {
    return mayTest(uri, file, files.uriOf(agentPath));
  }
  const [one, other] = await Promise.all([files.pathOf(named), agentPath].map(files.realUriOf));
  return one?.toString() === other?.toString();
}

/** A syntax error can hide `agent` from the parser. A copy in version control is no test file. */
function mayTest(uri: URI, { tree }: TestFile, agent: URI): boolean {
  const isHinted = isNamedAfter(uri, agent) || tree.text.includes(Utils.basename(agent));
  return !isIntact(tree) && isHinted && uri.scheme === agent.scheme;
}

function isNamedAfter(test: URI, agent: URI): boolean {
  return Utils.basename(test) === testFileNameFor(Utils.basename(agent));
}
