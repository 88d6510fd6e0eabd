import { setFlagsFromString } from 'node:v8';
import { name, version } from '../package.json';
import { Configs } from './configs';
import { DiskChanges } from './disk-changes';
import { Documents } from './documents';
import * as codeActions from './features/code-actions';
import * as codeLens from './features/code-lens';
import * as completion from './features/completion';
import * as convert from './features/convert';
import * as diagnostics from './features/diagnostics';
import * as graph from './features/graph';
import * as guarantees from './features/guarantees';
import * as hover from './features/hover';
import * as modelView from './features/model-view';
import * as navigation from './features/navigation';
import * as outline from './features/outline';
import * as promptTabs from './features/prompt-tabs';
import * as rename from './features/rename';
import * as review from './features/review';
import * as semanticTokens from './features/semantic-tokens';
import * as tokens from './features/tokens';
import * as workspaceSymbols from './features/workspace-symbols';
import { Guarantees } from './guarantees';
import {
  createConnection,
  TextDocumentSyncKind,
  type InitializeParams,
  type ServerCapabilities,
} from './lsp';
import type { InitializationOptions } from './protocol/initialization';
import type { Feature, Server } from './server';
import { TestDocuments } from './test-documents';

const FEATURES: readonly Feature[] = [
  codeActions,
  codeLens,
  completion,
  convert,
  diagnostics,
  graph,
  guarantees,
  hover,
  modelView,
  navigation,
  outline,
  promptTabs,
  rename,
  review,
  semanticTokens,
  tokens,
  workspaceSymbols,
];

/** Serves the transport that the process's arguments name, such as `--stdio`. */
export function startServer(): void {
  // V8 lets a heap grow to four times what is in use, and each keystroke leaves a file's text behind.
  // The flag is read at each collection, so it works however the editor has started the process.
  setFlagsFromString('--heap-growing-percent=40');
  // Inlining is half of the optimizer's work, and code this varied gains little by it.
  setFlagsFromString('--no-turbo-inlining');
  // Otherwise a pattern is compiled twice, and slowly the first time: to bytecode, for one match.
  setFlagsFromString('--no-regexp-tier-up');
  const connection = createConnection();
  const documents = new Documents(connection);

  connection.onInitialize((params) => {
    const disk = new DiskChanges(connection, params.capabilities);
    const configs = new Configs(documents, disk);
    const base = {
      connection,
      documents,
      configs,
      client: params.capabilities,
      options: (params.initializationOptions ?? {}) as InitializationOptions,
      folders: foldersOf(params),
    };
    const server: Server = {
      ...base,
      tests: new TestDocuments(base),
      guarantees: new Guarantees(base, disk),
    };
    const capabilities: ServerCapabilities = {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      workspace: { workspaceFolders: { supported: true } },
    };
    for (const feature of FEATURES) {
      Object.assign(capabilities, feature.register(server));
    }
    return { capabilities, serverInfo: { name, version } };
  });
  connection.listen();
}

function foldersOf(params: InitializeParams): string[] {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Some clients send nothing else.
  const { workspaceFolders, rootUri } = params;
  return workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
}
