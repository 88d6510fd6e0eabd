import type * as vscode from 'vscode';
import * as detectedFiles from './detected-files';
import * as languageServer from './language-server';
import * as models from './models';
import * as newAgent from './new-agent';
import * as tokenStatus from './token-status';

let server: languageServer.LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = languageServer.register(context);
  detectedFiles.register(context);
  newAgent.register(context);
  tokenStatus.register(context, server);
  models.register(context);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
