import * as vscode from 'vscode';
import { AgentSource } from '../agent-source';
import { trackPanel } from '../current-agent';
import { onDidMoveFiles } from '../file-moves';
import { tabIcon } from '../webview-page';
import { headOf, otherFile } from './baseline';
import { ReviewPanel, type PanelServices } from './panel';
import type { PageState } from './protocol';

export const VIEW_TYPE = 'agentJson.review';

/** The open reviews: at most one for each pair of versions. Without `old`, the older is HEAD. */
export class ReviewPanels implements vscode.WebviewPanelSerializer<PageState | undefined> {
  readonly #panels = new Set<ReviewPanel>();

  constructor(private readonly services: PanelServices) {}

  open(uri: vscode.Uri, old?: vscode.Uri): void {
    const existing = this.#find(uri, old);
    if (existing) {
      existing.webviewPanel.reveal();
      return;
    }
    const { window, ViewColumn } = vscode;
    // It opens beside the file, so that following a link does not cover it.
    const isFromPanel =
      window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
    const column = isFromPanel ? ViewColumn.Active : ViewColumn.Beside;
    const options = { enableFindWidget: true };
    this.#adopt(window.createWebviewPanel(VIEW_TYPE, 'Review', column, options), uri, old);
  }

  deserializeWebviewPanel(webviewPanel: vscode.WebviewPanel, state: PageState | undefined) {
    if (state?.version === 1) {
      const uri = vscode.Uri.parse(state.uri);
      const old = state.oldUri === undefined ? undefined : vscode.Uri.parse(state.oldUri);
      // A hidden tab is revived only once it is shown, and by then there may be a newer one.
      this.#find(uri, old)?.webviewPanel.dispose();
      this.#adopt(webviewPanel, uri, old);
    } else {
      webviewPanel.dispose();
    }
    return Promise.resolve();
  }

  /** Keeps each review in step with its files. */
  follow(): vscode.Disposable {
    const { languages, workspace } = vscode;
    const refresh = (uri: vscode.Uri): void =>
      this.#about(uri).forEach((panel) => panel.refreshSoon());
    return vscode.Disposable.from(
      workspace.onDidChangeTextDocument((event) =>
        this.#about(event.document.uri).forEach((panel) => panel.followEdits(event)),
      ),
      // A closed document is no longer kept up to date, so its review opens it again.
      workspace.onDidCloseTextDocument(({ uri }) => refresh(uri)),
      workspace.onDidOpenTextDocument(({ uri }) => refresh(uri)),
      onDidMoveFiles((event) => this.#followRename(event)),
      // Findings also change with the config file.
      languages.onDidChangeDiagnostics(({ uris }) => uris.forEach(refresh)),
      this.services.server.onDidStart(() => this.#panels.forEach((panel) => panel.refreshSoon())),
    );
  }

  #find(uri: vscode.Uri, old: vscode.Uri | undefined): ReviewPanel | undefined {
    return [...this.#panels].find(
      ({ source, baseline: { file } }) => source.is(uri) && (old ? file?.is(old) : !file),
    );
  }

  #about(uri: vscode.Uri): ReviewPanel[] {
    return [...this.#panels].filter(({ sources }) => sources.some((source) => source.is(uri)));
  }

  #followRename(event: vscode.FileRenameEvent): void {
    for (const panel of this.#panels) {
      const moves = panel.sources.map((source) => source.followRename(event));
      void Promise.all(moves).then(() => panel.refreshSoon());
    }
  }

  #adopt(webviewPanel: vscode.WebviewPanel, uri: vscode.Uri, old: vscode.Uri | undefined): void {
    const source = new AgentSource(uri);
    const baseline = old ? otherFile(new AgentSource(old)) : headOf(source);
    webviewPanel.iconPath = tabIcon(this.services.extensionUri, 'review');
    trackPanel(webviewPanel, source);
    const panel = new ReviewPanel(webviewPanel, source, baseline, this.services);
    this.#panels.add(panel);
    webviewPanel.onDidDispose(() => this.#panels.delete(panel));
  }
}
