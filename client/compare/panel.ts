import * as vscode from 'vscode';
import { afterEdit } from '../../core/features/graph/sources';
import type { Link, Review } from '../../core/features/review/review';
import type { LinkedReview } from '../../core/features/review/review-files';
import { messageOf } from '../../core/runtime/interruption';
import type { Refusal } from '../../core/syntax/refusal';
import { ReviewRequest } from '../../server/protocol/review';
import { cannotOpen, type AgentSource } from '../agent-source';
import { rangeIn, showDocument } from '../editors';
import type { LanguageServer } from '../language-server';
import { loadPage } from '../webview-page';
import type { Baseline } from './baseline';
import type { Content, Intent } from './protocol';

export interface PanelServices {
  readonly extensionUri: vscode.Uri;
  readonly server: LanguageServer;
}

interface Problem extends Refusal {
  /** Whether the last review is worth keeping on screen, as it is while an edit is half typed. */
  readonly mayPass?: boolean;
}

/** Comparing waits for a pause in typing. */
const PAUSE_MS = 300;

/** One comparison. All that it shows is kept here, so its page can be reloaded at any moment. */
export class ReviewPanel {
  #review: Review | undefined;
  #problem: string | undefined;
  #links: readonly Link[] = [];
  #timer: NodeJS.Timeout | undefined;
  #requests = 0;
  #isDisposed = false;

  constructor(
    readonly webviewPanel: vscode.WebviewPanel,
    readonly source: AgentSource,
    readonly baseline: Baseline,
    private readonly services: PanelServices,
  ) {
    const page = loadPage<Intent>(webviewPanel.webview, {
      extensionUri: services.extensionUri,
      name: 'review',
      onReady: () => {
        this.#show();
        void this.#refresh();
      },
      onIntent: (intent) => void this.#handle(intent),
    });
    const watcher = baseline.watch?.(() => this.refreshSoon());
    webviewPanel.onDidChangeViewState(() => this.refreshSoon());
    webviewPanel.onDidDispose(() => {
      this.#isDisposed = true;
      clearTimeout(this.#timer);
      watcher?.dispose();
      page.dispose();
    });
    this.#show();
  }

  get sources(): AgentSource[] {
    return this.baseline.file ? [this.source, this.baseline.file] : [this.source];
  }

  refreshSoon(): void {
    clearTimeout(this.#timer);
    if (!this.#isDisposed && this.webviewPanel.visible) {
      this.#timer = setTimeout(() => void this.#refresh(), PAUSE_MS);
    }
  }

  followEdits({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const changes = this.source.is(document.uri) ? contentChanges : [];
    for (const { rangeOffset: start, rangeLength, text } of changes) {
      this.#links = afterEdit(this.#links, { span: { start, end: start + rangeLength }, text });
    }
    this.refreshSoon();
  }

  async #handle(intent: Intent): Promise<void> {
    if (intent.type === 'compare-with-file') {
      await vscode.commands.executeCommand('agentJson.compareWithFile', this.source.uri);
      return;
    }
    await this.source.reopenIfClosed();
    const { document } = this.source;
    if (document) {
      const link = intent.type === 'reveal' && this.#links.find(({ id }) => id === intent.id);
      await showDocument(document, {
        selection: link ? rangeIn(document, link.target) : undefined,
        preserveFocus: intent.type === 'reveal' && !intent.takesFocus,
      });
    }
  }

  async #refresh(): Promise<void> {
    const request = ++this.#requests;
    await this.source.reopenIfClosed();
    const version = this.source.document?.version;
    const result = await this.#ask();
    if (this.#isDisposed || request !== this.#requests) {
      return;
    }
    if (version !== this.source.document?.version) {
      this.refreshSoon();
      return;
    }
    this.#problem = 'reason' in result ? result.reason : undefined;
    if ('review' in result) {
      this.#review = result.review;
      this.#links = result.links;
    } else if (!result.mayPass) {
      this.#review = undefined;
    }
    this.#show();
  }

  async #ask(): Promise<LinkedReview | Problem> {
    const { document, uri } = this.source;
    const oldText = document ? await this.baseline.read() : cannotOpen(uri);
    if (typeof oldText !== 'string') {
      return oldText;
    }
    try {
      const params = { uri: uri.toString(), oldText };
      const result = await this.services.server.request(ReviewRequest, params);
      if ('review' in result) {
        return result;
      }
      const { side, reason } = result;
      return {
        reason: `${this.#labels()[side]} cannot be compared. ${reason}`,
        mayPass: side === 'after',
      };
    } catch (error) {
      return { reason: `The language server could not compare the files. ${messageOf(error)}` };
    }
  }

  #labels(): Content['labels'] {
    const { file } = this.baseline;
    const sharesName = file?.fileName === this.source.fileName;
    const labelOf = ({ uri, fileName }: AgentSource): string =>
      sharesName ? vscode.workspace.asRelativePath(uri) : fileName;
    return { before: file ? labelOf(file) : 'HEAD', after: labelOf(this.source) };
  }

  #show(): void {
    const { source, baseline, webviewPanel } = this;
    const content: Content = {
      state: { version: 1, uri: source.uri.toString(), oldUri: baseline.file?.uri.toString() },
      labels: this.#labels(),
      isUnsaved: this.sources.some(({ document }) => document?.isDirty),
      review: this.#review,
      problem: this.#problem,
    };
    webviewPanel.title = `${baseline.file?.fileName ?? 'HEAD'} ↔ ${source.fileName}`;
    void webviewPanel.webview.postMessage(content);
  }
}
