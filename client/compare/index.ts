import * as vscode from 'vscode';
import { agentFileFor } from '../current-agent';
import type { LanguageServer } from '../language-server';
import { folderOf } from '../workspace-files';
import { ReviewPanels, VIEW_TYPE } from './panels';

/** Compares an agent with its last commit or with another file, in the review view. */
export function register(
  { extensionUri, subscriptions }: vscode.ExtensionContext,
  server: LanguageServer,
): ReviewPanels {
  const panels = new ReviewPanels({ extensionUri, server });
  const { registerCommand } = vscode.commands;
  subscriptions.push(
    panels.follow(),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, panels),
    registerCommand('agentJson.compareWithHead', (given: unknown) => {
      const uri = agentFileFor(given);
      if (uri) {
        panels.open({ uri });
      }
    }),
    registerCommand('agentJson.compareWithFile', async (given: unknown, givenOld: unknown) => {
      const uri = agentFileFor(given);
      const old = givenOld instanceof vscode.Uri ? givenOld : uri && (await pickFileBeside(uri));
      if (uri && old) {
        panels.open({ uri, old });
      }
    }),
  );
  return panels;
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
