import * as vscode from 'vscode';
import {
  LanguageClient,
  State,
  TransportKind,
  WorkspaceSymbolRequest,
  type Disposable,
  type Location,
  type NotificationType,
  type Position,
  type RequestType,
} from 'vscode-languageclient/node';
import { CONFIG_FILE_NAME } from '../../core/config/config';
import { AGENT_FILE_SUFFIX } from '../../core/dialects/detect';
import { messageOf } from '../../core/runtime/interruption';
import { isTestFileName } from '../../core/testfiles/file-names';
import { LANGUAGE_ID, type InitializationOptions } from '../../server/protocol/initialization';
import { PROMPT_SCHEME, SHOW_REFERENCES_COMMAND } from '../../server/protocol/prompts';
import { mayBeAgentDocument } from '../agent-documents';
import { asPlainText } from '../foreign-text';
import { fileNameOf, hasFileOnDisk } from '../workspace-files';
import { CrashHandler, RESTART_COMMAND } from './crashes';

const JSON_EXTENSION = 'vscode.json-language-features';

/** The server starts with the first document that may hold an agent, our config or tests. */
export function register(context: vscode.ExtensionContext): LanguageServer {
  const server = new LanguageServer(context.asAbsolutePath('dist/server.js'));
  const startFor = (document: vscode.TextDocument): void => {
    const name = fileNameOf(document.uri);
    const isCompanion = name === CONFIG_FILE_NAME || isTestFileName(name);
    if (!server.isWanted && (isCompanion || mayBeAgentDocument(document))) {
      void server.start();
    }
  };
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidChangeTextDocument(({ document }) => startFor(document)),
    vscode.commands.registerCommand(SHOW_REFERENCES_COMMAND, server.showReferences.bind(server)),
    vscode.commands.registerCommand(RESTART_COMMAND, () => server.restart()),
    vscode.languages.registerWorkspaceSymbolProvider({
      provideWorkspaceSymbols: (query) => server.symbolsBeforeStart(query),
    }),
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
      clientSavesFixedFiles: true,
      clientConverts: true,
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
        errorHandler: new CrashHandler(() => this.client.outputChannel.show()),
        middleware: {
          // The editor shows a refusal, which quotes names from the file, in a notification.
          async provideRenameEdits(document, position, newName, token, next) {
            try {
              return await next(document, position, newName, token);
            } catch (error) {
              throw error instanceof vscode.CancellationError
                ? error
                : new Error(asPlainText(messageOf(error)), { cause: error });
            }
          },
        },
      },
    );
  }

  get isWanted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<void> {
    // The built-in service reports our files' syntax errors, but wakes only for its own languages.
    void vscode.extensions.getExtension(JSON_EXTENSION)?.activate();
    // After a crash the client starts anew by itself, and that is then the start to wait for.
    const isAlive = this.client.state === State.Starting || this.client.isRunning();
    if (isAlive || !this.starting) {
      this.starting = this.client.start();
    }
    return this.starting;
  }

  async restart(): Promise<void> {
    await this.stop();
    this.starting = undefined;
    await this.start();
  }

  /**
   * Lets Go to Symbol in Workspace start the server, if the workspace has an agent. Once the
   * server runs, the language client answers instead.
   */
  async symbolsBeforeStart(query: string): Promise<vscode.SymbolInformation[] | undefined> {
    if (this.client.isRunning() || !(await hasFileOnDisk(`**/*${AGENT_FILE_SUFFIX}`))) {
      return undefined;
    }
    await this.start();
    const symbols = await this.client.sendRequest(WorkspaceSymbolRequest.type, { query });
    return this.client.protocol2CodeConverter.asSymbolInformations(symbols);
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
