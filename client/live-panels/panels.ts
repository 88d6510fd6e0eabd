import * as vscode from 'vscode';
import { onDidMoveFiles } from '../file-moves';
import type { LanguageServer } from '../language-server';
import type { LivePanel } from './panel';

/** The open panels of one kind: at most one for each subject. */
export abstract class LivePanels<
  Panel extends LivePanel,
  Subject,
  Saved extends { readonly version: 1 },
> implements vscode.WebviewPanelSerializer<Saved | undefined> {
  protected readonly panels = new Set<Panel>();

  constructor(private readonly server: LanguageServer) {}

  find(subject: Subject): Panel | undefined {
    return [...this.panels].find((panel) => this.isAbout(panel, subject));
  }

  open(subject: Subject): void {
    const existing = this.find(subject);
    if (existing) {
      existing.webviewPanel.reveal();
    } else {
      this.#adopt(this.createTab(subject), subject);
    }
  }

  deserializeWebviewPanel(tab: vscode.WebviewPanel, saved: Saved | undefined): Promise<void> {
    if (saved?.version === 1) {
      const subject = this.subjectIn(saved);
      // A hidden tab is revived only once it is shown, and by then there may be a newer one.
      this.find(subject)?.webviewPanel.dispose();
      this.#adopt(tab, subject);
    } else {
      tab.dispose();
    }
    return Promise.resolve();
  }

  /** Keeps each panel in step with its files. */
  follow(): vscode.Disposable {
    const { languages, workspace } = vscode;
    const refresh = (uri: vscode.Uri): void =>
      this.#following(uri).forEach((panel) => panel.refreshSoon());
    return vscode.Disposable.from(
      workspace.onDidChangeTextDocument((event) =>
        this.#following(event.document.uri).forEach((panel) => panel.followEdits(event)),
      ),
      // A closed document is no longer kept up to date, so its panel opens it again.
      workspace.onDidCloseTextDocument(({ uri }) => refresh(uri)),
      workspace.onDidOpenTextDocument(({ uri }) => refresh(uri)),
      onDidMoveFiles((event) => this.panels.forEach((panel) => void followRename(panel, event))),
      // Findings also change with the config file.
      languages.onDidChangeDiagnostics(({ uris }) => uris.forEach(refresh)),
      this.server.onDidStart(() => this.panels.forEach((panel) => panel.refreshSoon())),
    );
  }

  protected abstract isAbout(panel: Panel, subject: Subject): boolean;

  protected abstract subjectIn(saved: Saved): Subject;

  protected abstract createTab(subject: Subject): vscode.WebviewPanel;

  protected abstract createPanel(tab: vscode.WebviewPanel, subject: Subject): Panel;

  #following(uri: vscode.Uri): Panel[] {
    return [...this.panels].filter(({ sources }) => sources.some((source) => source.is(uri)));
  }

  #adopt(tab: vscode.WebviewPanel, subject: Subject): void {
    const panel = this.createPanel(tab, subject);
    this.panels.add(panel);
    tab.onDidDispose(() => this.panels.delete(panel));
  }
}

async function followRename(panel: LivePanel, event: vscode.FileRenameEvent): Promise<void> {
  await Promise.all(panel.sources.map((source) => source.followRename(event)));
  panel.refreshSoon();
}
