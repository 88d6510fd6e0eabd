import * as vscode from 'vscode';
import {
  LanguageClient,
  State,
  TransportKind,
  type Disposable,
  type Location,
  type NotificationType,
  type Position,
  type RequestType,
} from 'vscode-languageclient/node';
import { CONFIG_FILE_NAME } from '../../core/config/config';
import { LANGUAGE_ID, type InitializationOptions } from '../../server/protocol/initialization';
import { PROMPT_SCHEME, SHOW_REFERENCES_COMMAND } from '../../server/protocol/prompts';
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
    vscode.commands.registerCommand(SHOW_REFERENCES_COMMAND, server.showReferences.bind(server)),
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
      clientSuggestsAgain: true,
      clientHasLensCommands: true,
    };
    this.client = new LanguageClient(
      'agentJson',
      'Agent JSON',
      { module, transport: TransportKind.ipc },
      {
        documentSelector: [
          { language: LANGUAGE_ID },
          { language: 'json' },
          { scheme: PROMPT_SCHEME },
        ],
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

  async notify<Params>(type: NotificationType<Params>, params: Params): Promise<void> {
    await this.start();
    await this.client.sendNotification(type.method, params);
  }

  /** Also fires when the server comes back after a crash, having forgotten what it was told. */
  onDidStart(listener: () => void): Disposable {
    return this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        listener();
      }
    });
  }

  /** The editor's own command takes none of the protocol's plain values. */
  async showReferences(uri: string, position: Position, locations: Location[]): Promise<void> {
    const convert = this.client.protocol2CodeConverter;
    await vscode.commands.executeCommand(
      'editor.action.showReferences',
      convert.asUri(uri),
      convert.asPosition(position),
      await convert.asReferences(locations),
    );
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) {
      await this.client.stop();
    }
  }
}
