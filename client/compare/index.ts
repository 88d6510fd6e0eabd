import * as vscode from 'vscode';
import { readableText } from '../../core/features/diff/readable-text';
import { readAgentDocument } from '../agent-documents';
import { agentFileFor } from '../current-agent';
import { asPlainText } from '../foreign-text';
import { fileNameOf, folderOf } from '../workspace-files';
import { uriAtHead } from './git';

const SCHEME = 'agent-outline';

/** Compares two agents as readable text in the editor's own diff view. */
export function register(context: vscode.ExtensionContext): void {
  const changes = new vscode.EventEmitter<vscode.Uri>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changes.event,
    async provideTextDocumentContent(uri) {
      return readableText(
        readAgentDocument(await vscode.workspace.openTextDocument(vscode.Uri.parse(uri.query))),
      );
    },
  };
  context.subscriptions.push(
    changes,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, provider),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme !== SCHEME) {
        changes.fire(outlineUri(document.uri));
      }
    }),
    vscode.commands.registerCommand('agentJson.compareWithHead', compareWithHead),
    vscode.commands.registerCommand('agentJson.compareWithFile', compareWithFile),
  );
}

async function compareWithHead(given?: unknown): Promise<void> {
  const uri = agentFileFor(given);
  const old = uri && (await uriAtHead(uri));
  if (!uri || !old) {
    return;
  }
  if ('reason' in old) {
    void vscode.window.showWarningMessage(asPlainText(old.reason));
  } else {
    await showDiff(old, uri, `${fileNameOf(uri)} (HEAD ↔ Now)`);
  }
}

async function compareWithFile(given?: unknown, givenOld?: unknown): Promise<void> {
  const uri = agentFileFor(given);
  const old = givenOld instanceof vscode.Uri ? givenOld : uri && (await pickFileBeside(uri));
  if (uri && old) {
    await showDiff(old, uri, `${fileNameOf(old)} ↔ ${fileNameOf(uri)}`);
  }
}

async function pickFileBeside(uri: vscode.Uri): Promise<vscode.Uri | undefined> {
  const picked = await vscode.window.showOpenDialog({
    title: 'Compare with File',
    openLabel: 'Compare',
    defaultUri: folderOf(uri),
    filters: { JSON: ['json'] },
  });
  return picked?.[0];
}

async function showDiff(old: vscode.Uri, current: vscode.Uri, title: string): Promise<void> {
  await vscode.commands.executeCommand('vscode.diff', outlineUri(old), outlineUri(current), title);
}

/** It names its source, so the view also comes back after a reload. */
function outlineUri(source: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({
    scheme: SCHEME,
    path: `/${fileNameOf(source)}.txt`,
    query: source.toString(),
  });
}
