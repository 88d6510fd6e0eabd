import * as vscode from 'vscode';
import { AgentSource } from '../agent-source';
import { LivePanels } from '../live-panels/panels';
import { fileNameOf } from '../workspace-files';
import { GraphPanel, type GraphServices } from './panel';
import type { PageState } from './protocol';

export const VIEW_TYPE = 'agentJson.graph';

/** The open graphs: at most one for each file. */
export class GraphPanels extends LivePanels<GraphPanel, vscode.Uri, PageState> {
  constructor(private readonly services: GraphServices) {
    super(services.server);
  }

  /** A graph also follows the cursor. */
  override follow(): vscode.Disposable {
    const { window } = vscode;
    const markAll = (): void => this.panels.forEach((panel) => panel.mark());
    return vscode.Disposable.from(
      super.follow(),
      window.onDidChangeTextEditorSelection(({ textEditor }) =>
        this.find(textEditor.document.uri)?.mark(),
      ),
      this.services.followers.onDidChange(({ source }) => this.find(source.uri)?.mark()),
      window.onDidChangeVisibleTextEditors(markAll),
      window.onDidChangeActiveTextEditor(markAll),
    );
  }

  protected isAbout({ source }: GraphPanel, uri: vscode.Uri): boolean {
    return source.is(uri);
  }

  protected subjectIn({ uri }: PageState): vscode.Uri {
    return vscode.Uri.parse(uri);
  }

  protected createTab(uri: vscode.Uri): vscode.WebviewPanel {
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    return vscode.window.createWebviewPanel(VIEW_TYPE, `Graph: ${fileNameOf(uri)}`, where);
  }

  protected createPanel(tab: vscode.WebviewPanel, uri: vscode.Uri): GraphPanel {
    return new GraphPanel(tab, new AgentSource(uri), this.services);
  }
}
