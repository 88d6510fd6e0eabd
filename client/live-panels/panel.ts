import type * as vscode from 'vscode';
import type { TextEdit } from '../../core/syntax/text-edit';
import type { AgentSource } from '../agent-source';
import { trackPanel } from '../current-agent';
import type { LanguageServer } from '../language-server';
import { loadPage, tabIcon } from '../webview-page';

export interface PanelServices {
  readonly extensionUri: vscode.Uri;
  readonly server: LanguageServer;
}

interface PanelOptions {
  readonly extensionUri: vscode.Uri;
  /** The name of its page, and of its tab's icon. */
  readonly name: string;
  /** How long a pause in typing a refresh waits for. */
  readonly pauseMs: number;
}

/**
 * A panel that shows what the server says of a file's unsaved text. All that it shows is kept on
 * this side, so its page can be reloaded at any moment.
 */
export abstract class LivePanel<Answer = unknown, Intent = unknown> {
  readonly #pauseMs: number;
  #timer: NodeJS.Timeout | undefined;
  #requests = 0;
  #isDisposed = false;

  constructor(
    readonly webviewPanel: vscode.WebviewPanel,
    readonly source: AgentSource,
    { extensionUri, name, pauseMs }: PanelOptions,
  ) {
    this.#pauseMs = pauseMs;
    webviewPanel.iconPath = tabIcon(extensionUri, name);
    trackPanel(webviewPanel, source);
    const page = loadPage<Intent>(webviewPanel.webview, {
      extensionUri,
      name,
      onReady: () => {
        this.show();
        void this.refresh();
      },
      onIntent: (intent) => void this.handle(intent),
    });
    webviewPanel.onDidChangeViewState(() => this.refreshSoon());
    webviewPanel.onDidDispose(() => {
      this.#isDisposed = true;
      clearTimeout(this.#timer);
      page.dispose();
    });
  }

  /** The files whose changes it follows. */
  get sources(): AgentSource[] {
    return [this.source];
  }

  refreshSoon(): void {
    clearTimeout(this.#timer);
    // A hidden page is gone, and asks for everything when it is back.
    if (!this.#isDisposed && this.webviewPanel.visible) {
      this.#timer = setTimeout(() => void this.refresh(), this.#pauseMs);
    }
  }

  followEdits({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const changes = this.source.is(document.uri) ? contentChanges : [];
    for (const { rangeOffset: start, rangeLength, text } of changes) {
      this.movePlaces({ span: { start, end: start + rangeLength }, text });
    }
    this.refreshSoon();
  }

  protected async refresh(): Promise<void> {
    const request = ++this.#requests;
    await this.source.reopenIfClosed();
    const version = this.source.document?.version;
    const answer = await this.ask();
    if (this.#isDisposed || request !== this.#requests) {
      return;
    }
    if (version === this.source.document?.version) {
      this.keep(answer);
      this.show();
    } else {
      this.refreshSoon();
    }
  }

  protected abstract ask(): Promise<Answer>;

  /** Is given only an answer about the file's present text. */
  protected abstract keep(answer: Answer): void;

  /** Keeps the places of the last answer true of the file until the next one comes. */
  protected abstract movePlaces(edit: TextEdit): void;

  /** Posts everything to the page. */
  protected abstract show(): void;

  protected abstract handle(intent: Intent): Promise<void>;
}
