import { realpath } from 'node:fs/promises';
import type { TextDocumentPositionParams } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI, Utils } from 'vscode-uri';
import { readAgentFile } from '../core/dialects/agent-file';
import type { Agent } from '../core/model/agent';
import { isIntact } from '../core/syntax/json-tree';
import type { Refusal } from '../core/syntax/refusal';
import { agentUriOf } from '../core/testfiles/agent-uri';
import { isTestFileName, TEST_FILE_SUFFIX, testFileNameFor } from '../core/testfiles/file-names';
import { readTestFile } from '../core/testfiles/read-test-file';
import type { TestFile } from '../core/testfiles/test-file';
import { testNameAt, type TestName } from '../core/testfiles/test-names';
import { PositionedText } from './positioned-text';
import { ServedDocument } from './served-document';
import { fileAt, findWorkspaceFiles, type Workspace, type WorkspaceFile } from './workspace-files';

/** One version of a test file, open or not. */
export class TestDocument extends PositionedText {
  readonly file: TestFile;
  readonly agentUri: URI | undefined;

  constructor(document: TextDocument) {
    super(document);
    this.file = readTestFile(document.getText());
    this.agentUri = agentUriOf(URI.parse(this.uri), this.file);
  }
}

/** A name in a test file, and the agent in which to look it up. */
export interface TestCursor {
  readonly tests: TestDocument;
  readonly target: TestName;
  readonly document: ServedDocument;
  readonly agent: Agent;
}

export interface TestsOfAgent {
  readonly tests: TestDocument[];
  /** The URIs of test files that cannot be read, and whose names say that they are the agent's. */
  readonly unreadable: string[];
}

/** Test files, and the agents that they test. Either counts as it stands, saved or not. */
export class TestDocuments {
  private readonly open = new Map<string, TestDocument>();
  /** By the URI of an open test file, so that a keystroke there does not read the agent again. */
  private readonly closedAgents = new Map<string, { stamp: string; document: ServedDocument }>();

  constructor(private readonly server: Workspace) {
    server.documents.onChange((uri) => this.open.delete(uri));
    server.documents.onClose((uri) => {
      this.open.delete(uri);
      this.closedAgents.delete(uri);
    });
  }

  /** Nothing unless the document is open, and a test file. */
  get(uri: string): TestDocument | undefined {
    const text = isTestFileName(URI.parse(uri).path)
      ? this.server.documents.textOf(uri)
      : undefined;
    if (text !== undefined && !this.open.has(uri)) {
      this.open.set(uri, new TestDocument(TextDocument.create(uri, 'json', 0, text)));
    }
    return this.open.get(uri);
  }

  allOpen(): TestDocument[] {
    return this.server.documents.uris().flatMap((uri) => this.get(uri) ?? []);
  }

  /** Nothing if the test file names no agent, or one that is neither open nor on a disk. */
  async agentOf({ uri, agentUri }: TestDocument): Promise<ServedDocument | Refusal | undefined> {
    const file = agentUri && (await fileAt(this.server, agentUri));
    if (!file || (!file.exists && agentUri.scheme !== 'file')) {
      return undefined;
    }
    const known = this.closedAgents.get(uri);
    const isKnown = known?.document.uri === file.uri && known.stamp === file.stamp;
    const served = this.server.documents.get(file.uri) ?? (isKnown ? known.document : undefined);
    if (served) {
      return served;
    }
    const text = await file.read();
    if (!text) {
      return {
        reason: file.exists ? 'It cannot be read as UTF-8 text.' : 'There is no such file.',
      };
    }
    const document = new ServedDocument(text, readAgentFile(text.getText()));
    this.closedAgents.set(uri, { stamp: file.stamp, document });
    return document;
  }

  async cursorAt(params: TextDocumentPositionParams): Promise<TestCursor | undefined> {
    const tests = this.get(params.textDocument.uri);
    const document = tests && (await this.agentOf(tests));
    if (!document || 'reason' in document || !document.file.agent) {
      return undefined;
    }
    const { agent } = document.file;
    const target = testNameAt(tests.file, agent, tests.offsetAt(params.position));
    return target && { tests, target, document, agent };
  }

  /** Among the test files that are open, in the workspace or beside the agent. */
  async of(agentUri: string): Promise<TestsOfAgent> {
    const agent = URI.parse(agentUri);
    const files = await findWorkspaceFiles(this.server, `*${TEST_FILE_SUFFIX}`, agent);
    const candidates = this.allOpen();
    const unreadable: WorkspaceFile[] = [];
    for (const file of files.filter(({ uri }) => !this.get(uri))) {
      const text = await file.read();
      if (text) {
        candidates.push(new TestDocument(text));
      } else {
        unreadable.push(file);
      }
    }
    const identity = await identityOf(agent);
    // A file that is found under two names must be edited once.
    const tests = new Map<string, TestDocument>();
    for (const candidate of candidates.reverse()) {
      const leadsHere = candidate.agentUri && (await identityOf(candidate.agentUri)) === identity;
      if (leadsHere ?? mayTest(candidate, agent)) {
        tests.set(await identityOf(URI.parse(candidate.uri)), candidate);
      }
    }
    return {
      tests: [...tests.values()].sort((one, other) => (one.uri < other.uri ? -1 : 1)),
      unreadable: unreadable.map(({ uri }) => uri).filter((uri) => isNamedAfter(uri, agent)),
    };
  }
}

/** A syntax error can hide `agent` from the parser. A copy in version control is no test file. */
function mayTest({ uri, file: { tree } }: TestDocument, agent: URI): boolean {
  const isHinted = isNamedAfter(uri, agent) || tree.text.includes(Utils.basename(agent));
  return !isIntact(tree) && isHinted && URI.parse(uri).scheme === agent.scheme;
}

function isNamedAfter(testUri: string, agent: URI): boolean {
  return Utils.basename(URI.parse(testUri)) === testFileNameFor(Utils.basename(agent));
}

/** The same for all spellings of one file's path, through links and in any letter case. */
async function identityOf(uri: URI): Promise<string> {
  return uri.scheme === 'file' ? realpath(uri.fsPath).catch(() => uri.fsPath) : uri.toString();
}
