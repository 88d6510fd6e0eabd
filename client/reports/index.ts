import * as vscode from 'vscode';
import { SecretMask } from '../../core/features/output/secret-mask';
import { trackPanel } from '../current-agent';
import { saveBeside } from '../save-beside';
import { loadPage, tabIcon } from '../webview-page';
import { fileNameOf } from '../workspace-files';
import type { Report } from './protocol';

/** Tabs for Markdown that is in no file. The editor's own preview cannot save or restore that. */
export interface Reports {
  /** The secrets in the agent's text are masked. */
  show(kind: string, markdown: string, agent: { uri: vscode.Uri; text: string }): void;
}

const VIEW_TYPE = 'agentJson.report';

export function register({ extensionUri, subscriptions }: vscode.ExtensionContext): Reports {
  const tabs = new Map<vscode.WebviewPanel, Report>();
  const fill = (tab: vscode.WebviewPanel, report: Report): void => {
    const page = loadPage<never>(tab.webview, {
      extensionUri,
      name: 'report',
      onReady: () => void tab.webview.postMessage(report),
      onIntent: () => undefined,
    });
    tab.iconPath = tabIcon(extensionUri, 'report');
    tabs.set(tab, report);
    tab.onDidDispose(() => {
      tabs.delete(tab);
      page.dispose();
    });
    trackPanel(tab, { uri: vscode.Uri.parse(report.agentUri) });
  };

  subscriptions.push(
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(tab, saved: Report | undefined) {
        if (saved?.version === 1) {
          fill(tab, saved);
        } else {
          tab.dispose();
        }
        return Promise.resolve();
      },
    }),
    vscode.commands.registerCommand('agentJson.saveReport', async () => {
      const report = [...tabs].find(([tab]) => tab.active)?.[1];
      await (report && save(report));
    }),
  );
  return {
    show(kind, markdown, { uri, text }) {
      const secrets = new SecretMask();
      secrets.learn(text);
      const tab = vscode.window.createWebviewPanel(
        VIEW_TYPE,
        `${kind}: ${fileNameOf(uri)}`,
        vscode.ViewColumn.Active,
        { enableFindWidget: true, retainContextWhenHidden: true },
      );
      fill(tab, { version: 1, kind, agentUri: uri.toString(), markdown: secrets.apply(markdown) });
    },
  };
}

function save({ kind, agentUri, markdown }: Report): Promise<void> {
  const ending = `${kind.toLowerCase()}.md`;
  return saveBeside(vscode.Uri.parse(agentUri), { noun: 'Report', ending, text: markdown });
}
