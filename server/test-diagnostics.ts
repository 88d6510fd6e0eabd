import { unwatchFile, watchFile } from 'node:fs';
import { URI } from 'vscode-uri';
import { checkTestFile } from '../core/features/tests/check';
import type { Finding } from '../core/rules/rule';
import { siftByBaseline } from './checks';
import type { Server } from './server';
import type { TestDocument } from './test-documents';

/** The pause in typing after which the tests of the agent are checked again. */
const SETTLE_MS = 200;

const POLL_MS = 1000;

export async function findingsInTest(
  server: Server,
  tests: TestDocument,
): Promise<readonly Finding[]> {
  const findings = await allFindingsInTest(server, tests);
  return (await siftByBaseline(server, tests.uri, { tree: tests.file.tree }, findings)).reported;
}

export async function allFindingsInTest(server: Server, tests: TestDocument): Promise<Finding[]> {
  const { config, isIgnored } = server.configs.of(tests.uri);
  if (isIgnored) {
    return [];
  }
  const agent = await server.tests.agentOf(tests);
  return checkTestFile(tests.file, {
    agentFile: agent && 'file' in agent ? agent.file : agent,
    inputs: tests.agentUri && server.configs.of(tests.agentUri.toString()).config.inputs,
    levels: config.rules,
    isSchemaChecked: server.options.clientReportsSyntax,
    isAgentChecked: agent && 'file' in agent && server.documents.get(agent.uri) !== undefined,
  });
}

/** Fires when the agent of an open test file has changed, in the editor or on disk. */
export function onTestedAgentChange({ documents, tests }: Server, listener: () => void): void {
  let timer: NodeJS.Timeout | undefined;
  const soon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(listener, SETTLE_MS).unref();
  };
  // Not every client watches files, and an agent may lie outside its folders or not exist yet.
  let watched = new Set<string>();
  const follow = (uri: string): void => {
    const agents = tests.allOpen().flatMap(({ agentUri }) => agentUri ?? []);
    const changed = URI.parse(uri).toString();
    if (agents.some((agent) => agent.toString() === changed)) {
      soon();
    }
    const onDisk = agents.filter(({ scheme, path }) => scheme === 'file' && !path.includes('\0'));
    const paths = new Set(onDisk.map(({ fsPath }) => fsPath));
    for (const path of [...watched].filter((each) => !paths.has(each))) {
      unwatchFile(path, soon);
    }
    for (const path of [...paths].filter((each) => !watched.has(each))) {
      watchFile(path, { interval: POLL_MS, persistent: false }, soon);
    }
    watched = paths;
  };
  documents.onChange(follow);
  documents.onClose(follow);
}
