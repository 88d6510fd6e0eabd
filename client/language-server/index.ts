import * as vscode from 'vscode';
import { LanguageClient, TransportKind, type RequestType } from 'vscode-languageclient/node';
import { CONFIG_FILE_NAME } from '../../core/config/config';
import { LANGUAGE_ID, type InitializationOptions } from '../../server/protocol/initialization';
import { mayBeAgentDocument } from '../agent-documents';

const JSON_EXTENSION = 'vscode.json-language-features';

/** The server starts with the first document that may hold an agent, or is our config. */
export function register(context: vscode.ExtensionContext): LanguageServer {
  const server = new LanguageServer(context.asAbsolutePath('dist/server.js'));
  const startFor = (document: vscode.TextDocument): void => {
    const isConfig = document.uri.path.endsWith(`/${CONFIG_FILE_NAME}`);
    if (!server.isWanted && (isConfig || mayBeAgentDocument(document))) {
      void server.start();
    }
  };
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeTextDocument(({ document }) => startFor(document)),
  );
  vscode.workspace.textDocuments.forEach(startFor);
  return server;
}

export class LanguageServer {
  private readonly client: LanguageClient;
  private starting: Promise<void> | undefined;

  constructor(module: string) {
    const initializationOptions: InitializationOptions = {
      clientReportsSyntax: vscode.extensions.getExtension(JSON_EXTENSION) !== undefined,
      clientSelectsBlanks: true,
    };
    this.client = new LanguageClient(
      'agentJson',
      'Agent JSON',
      { module, transport: TransportKind.ipc },
      {
        documentSelector: [{ language: LANGUAGE_ID }, { language: 'json' }],
        initializationOptions,
      },
    );
  }

  get isWanted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<void> {
    // The built-in service reports our files' syntax errors, but wakes only for its own languages.
    void vscode.extensions.getExtension(JSON_EXTENSION)?.activate();
    this.starting ??= this.client.start();
    return this.starting;
  }

  async request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
  ): Promise<Result> {
    await this.start();
    return this.client.sendRequest<Result>(type.method, params);
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) {
      await this.client.stop();
    }
  }
}
