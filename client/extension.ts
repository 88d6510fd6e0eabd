import type * as vscode from 'vscode';
import * as chat from './chat';
import * as compare from './compare';
import * as detectedFiles from './detected-files';
import * as graph from './graph';
import * as languageServer from './language-server';
import * as menuContext from './menu-context';
import * as models from './models';
import * as newAgent from './new-agent';
import * as refactors from './refactors';
import * as tokenStatus from './token-status';

let server: languageServer.LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = languageServer.register(context);
  detectedFiles.register(context);
  compare.register(context);
  newAgent.register(context);
  refactors.register(context, server);
  tokenStatus.register(context, server);
  menuContext.register(context);
  const chats = chat.register(context, models.register(context));
  graph.register(context, server, chats);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
