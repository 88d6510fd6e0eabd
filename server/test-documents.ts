import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { testsOfAgent } from '../core/api/tests-of-agent';
import { readAgentFile } from '../core/dialects/agent-file';
import type { Agent } from '../core/model/agent';
import { symbolNamed } from '../core/symbols/identity';
import type { AgentSymbol } from '../core/symbols/symbol';
import type { Refusal } from '../core/syntax/refusal';
import { agentUriOf } from '../core/testfiles/agent-uri';
import { isTestFileName, TEST_FILE_SUFFIX } from '../core/testfiles/file-names';
import { readTestFile } from '../core/testfiles/read-test-file';
import type { TestFile } from '../core/testfiles/test-file';
import { testNameAt, type TestName } from '../core/testfiles/test-names';
import type { TextDocumentPositionParams } from './lsp';
import { PositionedText } from './positioned-text';
import { ServedDocument } from './served-document';
import { fileAt, findWorkspaceFiles, workspaceFiles, type Workspace } from './workspace-files';

/** One version of a test file, open or not. */
export class TestDocument extends PositionedText {
  readonly agentUri: URI | undefined;

  constructor(
    document: TextDocument,
    readonly file: TestFile = readTestFile(document.getText()),
  ) {
    super(document);
    this.agentUri = agentUriOf(URI.parse(this.uri), this.file);
  }
}

/** A name in a test file, and the agent in which to look it up. */
export interface TestCursor {
  readonly tests: TestDocument;
  readonly name: TestName;
  readonly target: AgentSymbol;
  readonly document: ServedDocument;
  readonly agent: Agent;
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
    const name = testNameAt(tests.file, agent, tests.offsetAt(params.position));
    return name && { tests, name, target: symbolNamed(agent, name), document, agent };
  }

  /** The URIs of the test files that are open, in the workspace or beside the agent. */
  async around(agentUri: string): Promise<string[]> {
    const pattern = `*${TEST_FILE_SUFFIX}`;
    const found = await findWorkspaceFiles(this.server, pattern, URI.parse(agentUri));
    return [...this.allOpen(), ...found].map(({ uri }) => uri);
  }

  async of(agentUri: string): Promise<TestDocument[]> {
    const files = workspaceFiles(this.server);
    const { tests } = await testsOfAgent(files, agentUri, await this.around(agentUri));
    return tests.map(
      ({ path, file }) =>
        new TestDocument(TextDocument.create(path, 'json', 0, file.tree.text), file),
    );
  }
}
