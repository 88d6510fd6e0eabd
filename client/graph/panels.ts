import * as vscode from 'vscode';
import { AgentSource } from '../agent-source';
import { trackPanel } from '../current-agent';
import { onDidMoveFiles } from '../file-moves';
import { tabIcon } from '../webview-page';
import { GraphPanel, type PanelServices } from './panel';
import type { PageState } from './protocol';

export const VIEW_TYPE = 'agentJson.graph';

/** The open graphs: at most one for each file. */
export class GraphPanels implements vscode.WebviewPanelSerializer<PageState | undefined> {
  readonly #panels = new Set<GraphPanel>();

  constructor(private readonly services: PanelServices) {}

  find(uri: vscode.Uri): GraphPanel | undefined {
    return [...this.#panels].find(({ source }) => source.is(uri));
  }

  open(uri: vscode.Uri): void {
    const existing = this.find(uri);
    if (existing) {
      existing.webviewPanel.reveal();
      return;
    }
    const source = new AgentSource(uri);
    const title = `Graph: ${source.fileName}`;
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.#adopt(vscode.window.createWebviewPanel(VIEW_TYPE, title, where), source);
  }

  deserializeWebviewPanel(webviewPanel: vscode.WebviewPanel, state: PageState | undefined) {
    const uri = state?.version === 1 ? vscode.Uri.parse(state.uri) : undefined;
    // A hidden tab is revived only once it is shown, and by then its file may have a newer one.
    if (uri) {
      this.find(uri)?.webviewPanel.dispose();
      this.#adopt(webviewPanel, new AgentSource(uri));
    } else {
      webviewPanel.dispose();
    }
    return Promise.resolve();
  }

  /** Keeps each graph in step with its file. */
  follow(): vscode.Disposable {
    const { languages, window, workspace } = vscode;
    const markAll = (): void => this.#panels.forEach((panel) => panel.mark());
    return vscode.Disposable.from(
      workspace.onDidChangeTextDocument(({ document, contentChanges }) =>
        this.find(document.uri)?.followEdits(contentChanges),
      ),
      // A closed document is no longer kept up to date, so its graph opens it again.
      workspace.onDidCloseTextDocument(({ uri }) => this.find(uri)?.refreshSoon()),
      workspace.onDidOpenTextDocument(({ uri }) => this.find(uri)?.refreshSoon()),
      onDidMoveFiles((event) => this.#followRename(event)),
      // Findings also change with the config file.
      languages.onDidChangeDiagnostics(({ uris }) =>
        uris.forEach((uri) => this.find(uri)?.refreshSoon()),
      ),
      window.onDidChangeTextEditorSelection(({ textEditor }) =>
        this.find(textEditor.document.uri)?.mark(),
      ),
      this.services.server.onDidStart(() => this.#panels.forEach((panel) => panel.refreshSoon())),
      this.services.followers.onDidChange(({ source }) => this.find(source.uri)?.mark()),
      window.onDidChangeVisibleTextEditors(markAll),
      window.onDidChangeActiveTextEditor(markAll),
    );
  }

  #followRename(event: vscode.FileRenameEvent): void {
    for (const panel of this.#panels) {
      void panel.source
        .followRename(event)
        .then((hasMoved) => (hasMoved ? panel.refreshSoon() : undefined));
    }
  }

  #adopt(webviewPanel: vscode.WebviewPanel, source: AgentSource): void {
    webviewPanel.iconPath = tabIcon(this.services.extensionUri, 'graph');
    trackPanel(webviewPanel, source);
    const panel = new GraphPanel(webviewPanel, source, this.services);
    this.#panels.add(panel);
    webviewPanel.onDidDispose(() => this.#panels.delete(panel));
  }
}
