import type * as vscode from 'vscode';
import * as assistant from './assistant';
import * as calls from './calls';
import * as chat from './chat';
import * as compare from './compare';
import * as convert from './convert';
import * as currentAgent from './current-agent';
import * as detectedFiles from './detected-files';
import * as graph from './graph';
import * as languageServer from './language-server';
import * as modelView from './model-view';
import * as models from './models';
import * as newAgent from './new-agent';
import * as platform from './platform';
import * as promptEditor from './prompt-editor';
import * as refactors from './refactors';
import * as reports from './reports';
import * as settingsFixes from './settings-fixes';
import * as tests from './tests';
import * as tokenStatus from './token-status';

let server: languageServer.LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  server = languageServer.register(context);
  assistant.register(context);
  currentAgent.register(context);
  detectedFiles.register(context);
  const reviews = compare.register(context, server);
  convert.register(context, server);
  newAgent.register(context);
  refactors.register(context, server);
  const followers = promptEditor.register(context, server);
  modelView.register(context, server, followers);
  settingsFixes.register(context);
  tokenStatus.register(context, server);
  const modelService = models.register(context);
  const chats = chat.register(context, server, modelService);
  const graphs = graph.register(context, server, followers, chats);
  tests.register(context, modelService, chats, graphs);
  const reportTabs = reports.register(context);
  const callsView = calls.register(context, modelService, chats, graphs, reportTabs);
  platform.register(context, reviews, callsView);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
